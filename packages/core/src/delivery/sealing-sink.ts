import { writeFailed } from "../base/errors.ts";
import { type Head, newStoreId, runChain } from "../format/chains.ts";
import type { StoreHeads } from "../format/checkpoint.ts";
import type { Key } from "../format/keys.ts";
import { lineOf } from "../format/line.ts";
import { extendChain } from "../format/seal.ts";
import { type Sink, textAppenders } from "../ports/sink.ts";
import type { Batch, Committed } from "../ports/store.ts";
import { type Draft, splitDraft } from "../record/draft.ts";
import { escapeUnsafe } from "../record/ndjson.ts";
import type { AuditRecord } from "../record/record.ts";
import type { Destination } from "./destination.ts";

export function isSealed(draft: Draft): boolean {
  return draft.startsWith("\t");
}

function linesOf(sealed: Draft[]): string[] {
  return sealed.map((draft) => draft.slice(1));
}

function recordsOf(lines: string[]): AuditRecord[] {
  return lines.map((line) => JSON.parse(line));
}

/** Gives a write-only sink a chain of its own for this run of the process. */
export class SealingSink implements Destination {
  readonly commitNow: Destination["commitNow"];
  readonly #sink: Sink;
  readonly #instance: string;
  readonly #key: Key | undefined;
  #run: { storeId: string; head: Head } | undefined;
  #acknowledged: Head | undefined;

  constructor(sink: Sink, instance: string, key: Key | undefined) {
    this.#sink = sink;
    this.#instance = instance;
    this.#key = key;
    this.commitNow =
      sink.appendSync &&
      ((batches) => sink.appendSync?.(recordsOf(batches.flatMap(({ drafts }) => linesOf(drafts)))) ?? false);
  }

  async commit({ drafts }: Batch, { signal }: { signal: AbortSignal }): Promise<Committed> {
    const lines = linesOf(drafts);
    try {
      if (lines.length > 0) await this.#append(lines, signal);
    } catch (cause) {
      // Its message is left out, as it may hold a credential. The cause has it.
      const { name = "error", code } = Object(cause);
      const kind = typeof code === "string" ? `${name} ${code}` : name;
      throw writeFailed(`The audit sink's append() failed (${kind}).`, { cause });
    }
    if (!signal.aborted) this.#acknowledge(recordsOf(lines.slice(-1))[0]);
    return { answers: [], warnings: [] };
  }

  /**
   * A sealed record's line replaces its draft in the list, after a tab. A retry, or a later process that finds
   * the list in the journal, then offers the very same record and cannot fork the chain.
   */
  prepare(drafts: Draft[]): boolean {
    if (drafts.every(isSealed)) return false;
    drafts.forEach((draft, index) => {
      if (!isSealed(draft))
        drafts[index] = `\t${lineOf(extendChain(this.#head(), splitDraft(draft), this.#key))}`;
    });
    return true;
  }

  heads(): StoreHeads {
    const heads = this.#acknowledged ? [this.#acknowledged] : [];
    return { store_id: this.#run?.storeId ?? "", heads };
  }

  #append(lines: string[], signal: AbortSignal): Promise<void> {
    const appendText = textAppenders.get(this.#sink.append);
    return appendText
      ? appendText(escapeUnsafe(`${lines.join("\n")}\n`))
      : this.#sink.append(recordsOf(lines), signal);
  }

  #acknowledge(last: AuditRecord | undefined): void {
    if (!last?.hash || last.chain !== this.#run?.head.chain || last.seq <= (this.#acknowledged?.seq ?? 0))
      return;
    this.#acknowledged = { chain: last.chain, seq: last.seq, hash: last.hash };
  }

  #head(): Head {
    if (!this.#run) {
      const storeId = newStoreId();
      this.#run = { storeId, head: { chain: runChain(this.#instance, storeId), seq: 0, hash: storeId } };
    }
    return this.#run.head;
  }
}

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

function isSealed(draft: Draft): boolean {
  return draft.startsWith("\t");
}

function recordsOf(lines: string[]): AuditRecord[] {
  return lines.map((line) => JSON.parse(line));
}

/** Gives a write-only sink a chain of its own for this run of the process. */
export class SealingSink implements Destination {
  readonly #sink: Sink;
  readonly #instance: string;
  readonly #key: Key | undefined;
  #run: { storeId: string; head: Head } | undefined;
  #acknowledged: Head | undefined;

  constructor(sink: Sink, instance: string, key: Key | undefined) {
    this.#sink = sink;
    this.#instance = instance;
    this.#key = key;
  }

  async commit({ drafts }: Batch, { signal }: { signal: AbortSignal }): Promise<Committed> {
    const lines = this.#seal(drafts);
    const head = this.#run && { ...this.#run.head };
    try {
      if (lines.length > 0) await this.#append(lines, signal);
    } catch (cause) {
      // Its message is left out, as it may hold a credential. The cause has it.
      const { name = "error", code } = Object(cause);
      const kind = typeof code === "string" ? `${name} ${code}` : name;
      throw writeFailed(`The audit sink's append() failed (${kind}).`, { cause });
    }
    if (!signal.aborted) this.#acknowledged = head;
    return { answers: [], warnings: [] };
  }

  prepare(drafts: Draft[]): boolean {
    if (drafts.every(isSealed)) return false;
    this.#seal(drafts);
    return true;
  }

  commitNow(batches: Batch[]): boolean {
    if (batches.length === 0) return true;
    return this.#sink.appendSync?.(recordsOf(batches.flatMap(({ drafts }) => this.#seal(drafts)))) ?? false;
  }

  heads(): StoreHeads {
    const heads = this.#key && this.#acknowledged ? [this.#acknowledged] : [];
    return { store_id: this.#run?.storeId ?? "", heads };
  }

  #append(lines: string[], signal: AbortSignal): Promise<void> {
    const appendText = textAppenders.get(this.#sink.append);
    return appendText
      ? appendText(escapeUnsafe(`${lines.join("\n")}\n`))
      : this.#sink.append(recordsOf(lines), signal);
  }

  /**
   * A sealed record's line replaces its draft in the list, after a tab. A retry, or a later process that finds
   * the list in the spool, then offers the very same record and cannot fork the chain.
   */
  #seal(drafts: Draft[]): string[] {
    return drafts.map((draft, index) => {
      if (!isSealed(draft))
        drafts[index] = `\t${lineOf(extendChain(this.#head(), splitDraft(draft), this.#key))}`;
      return (drafts[index] as string).slice(1);
    });
  }

  #head(): Head {
    if (!this.#run) {
      const storeId = newStoreId();
      this.#run = { storeId, head: { chain: runChain(this.#instance, storeId), seq: 0, hash: storeId } };
    }
    return this.#run.head;
  }
}

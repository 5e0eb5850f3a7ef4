import type { Destination } from "../delivery/destination.ts";
import { writeFailed } from "../errors.ts";
import { type Draft, splitDraft } from "../record/draft.ts";
import type { AuditRecord } from "../record/record.ts";
import { type Head, newStoreId, runChain } from "../seal/chains.ts";
import type { StoreHeads } from "../seal/checkpoint.ts";
import { toRecord } from "../seal/entry.ts";
import type { Key } from "../seal/keys.ts";
import { extendChain } from "../seal/seal.ts";
import type { Batch, Committed } from "../stores/store.ts";
import type { Sink } from "./sink.ts";

function isSealed(draft: Draft): boolean {
  return draft.startsWith("\t");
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
    const records = this.#seal(drafts);
    const head = this.#run && { ...this.#run.head };
    try {
      if (records.length > 0) await this.#sink.append(records, signal);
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
    return this.#sink.appendSync?.(batches.flatMap(({ drafts }) => this.#seal(drafts))) ?? false;
  }

  heads(): StoreHeads {
    const heads = this.#key && this.#acknowledged ? [this.#acknowledged] : [];
    return { store_id: this.#run?.storeId ?? "", heads };
  }

  /**
   * A sealed record replaces its draft in the list, after a tab. A retry, or a later process that finds
   * the list in the spool, then offers the very same record and cannot fork the chain.
   */
  #seal(drafts: Draft[]): AuditRecord[] {
    return drafts.map((draft, index) => {
      if (isSealed(draft)) return JSON.parse(draft);
      const record = toRecord(extendChain(this.#head(), splitDraft(draft), this.#key));
      drafts[index] = `\t${JSON.stringify(record)}`;
      return record;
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

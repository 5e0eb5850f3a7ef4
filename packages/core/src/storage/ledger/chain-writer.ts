import { initFailed } from "../../base/errors.ts";
import { chainInstance, type Head } from "../../format/chains.ts";
import type { Keyring } from "../../format/keys.ts";
import { extendChain } from "../../format/seal.ts";
import { type OpenedDraft, openDraft, systemDraft } from "../../record/draft.ts";
import type { SystemFacts } from "../../record/record.ts";
import type { ChainRow, Guesses, StoreMeta, Transaction } from "../sql/database.ts";
import { type Row, toRow } from "../sql/row.ts";
import { findHeadFault, isAccountedFor, readLastEntry, readVouchers, type Vouchers } from "./head.ts";

export interface WriteContext {
  transaction: Transaction;
  meta: StoreMeta;
  keys: Keyring;
  warnings: string[];
  /** Present if the transaction takes it that nobody else has written, and has the database confirm that. */
  guesses: Guesses | undefined;
}

/** A chain as this process left it. */
export interface SeenChain {
  head: Head;
  row: ChainRow;
}

/** Extends one chain inside one transaction, and holds its lock until the transaction ends. */
export class ChainWriter {
  readonly head: Head;
  /** The head is the one that this process last saw, so nobody else has written since. */
  isUndisturbed: boolean = false;
  anchors: number;
  /** What was appended, for the transaction to insert. */
  readonly rows: Row[] = [];
  readonly #context: WriteContext;
  #stored: ChainRow;
  readonly #vouchers: Vouchers;

  private constructor(context: WriteContext, stored: ChainRow, head: Head) {
    this.#context = context;
    this.#stored = stored;
    this.#vouchers = readVouchers(stored.vouchers);
    this.anchors = stored.anchors;
    this.head = head;
  }

  /** Never vouches for a rewrite: a head that fails its checks is followed by an `audit.break`. */
  static async lock(context: WriteContext, chain: string, left: SeenChain | undefined): Promise<ChainWriter> {
    const { transaction, meta, keys, guesses } = context;
    if (guesses && left && left.head.seq > 0) return ChainWriter.#resume(context, guesses, left);
    const seen = left?.head;
    const [stored, last] = await Promise.all([
      transaction.lockChain(chain),
      readLastEntry(transaction, chain),
    ]);
    const head = { chain, seq: last?.seq ?? 0, hash: last?.hash ?? meta.store_id };
    const writer = new ChainWriter(context, stored, head);
    writer.isUndisturbed = seen?.seq === head.seq && seen.hash === head.hash;
    if (writer.isUndisturbed || !meta.sealed) return writer;

    const fault = last && findHeadFault(last, writer.#vouchers, keys);
    if (fault?.reason === "unknown_key" && !seen && !keys.all.some(({ id }) => id in writer.#vouchers)) {
      throw initFailed(`The key is wrong for this store: its last record ${fault.message}.`, {
        reason: "unknown_key",
      });
    }
    if (fault) writer.#recordBreak(`the last record ${fault.message}`, head.seq);
    else if (seen && seen.seq > 0 && !(await isAccountedFor(transaction, seen, keys))) {
      writer.#recordBreak("a record that this process had seen was removed or replaced", seen.seq);
    }
    return writer;
  }

  static #resume(context: WriteContext, guesses: Guesses, { head, row }: SeenChain): ChainWriter {
    const { transaction, meta } = context;
    guesses.lockChain(head.chain, row);
    guesses.holds(
      `(SELECT seq = ? AND coalesce(hash, ?) = ? FROM ${transaction.tables.entries}
        WHERE chain = ? ORDER BY seq DESC LIMIT 1)`,
      [head.seq, meta.store_id, head.hash, head.chain],
    );
    const writer = new ChainWriter(context, row, { ...head });
    writer.isUndisturbed = true;
    return writer;
  }

  get seen(): SeenChain {
    return { head: this.head, row: this.#stored };
  }

  /** The row may still be changed until the transaction saves it. */
  append({ parts, indexed }: OpenedDraft): Row {
    const { meta, keys } = this.#context;
    const row = toRow(extendChain(this.head, parts, meta.sealed ? keys.current : undefined), indexed);
    this.rows.push(row);
    return row;
  }

  appendSystem<Action extends keyof SystemFacts>(action: Action, facts: SystemFacts[Action]): void {
    this.append(openDraft(systemDraft(chainInstance(this.head.chain), action, facts)));
  }

  async saveChainRow(): Promise<void> {
    if (this.rows.length === 0) return;
    const { transaction, keys } = this.#context;
    // With one key the head's own mac says it all, and the row only has to list that key.
    const needsVouchers = keys.all.length > 1 || !(keys.current.id in this.#vouchers);
    if (!needsVouchers && this.anchors === this.#stored.anchors) return;
    for (const key of keys.all) this.#vouchers[key.id] = key.recordMac(this.head.hash);
    this.#stored = { vouchers: JSON.stringify(this.#vouchers), anchors: this.anchors };
    await transaction.all(
      `UPDATE ${transaction.tables.chains} SET vouchers = ?, anchors = ? WHERE chain = ?`,
      [this.#stored.vouchers, this.anchors, this.head.chain],
    );
  }

  #recordBreak(reason: string, seq: number): void {
    this.appendSystem("audit.break", { reason, seq });
    this.#context.warnings.push(
      `The chain ${this.head.chain} was changed at record ${seq}: ${reason}. Recording goes on after an ` +
        "audit.break. Run `sealtrail verify`.",
    );
  }
}

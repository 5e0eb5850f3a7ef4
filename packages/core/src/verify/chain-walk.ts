import { chainType, type Head } from "../format/chains.ts";
import type { Keyring } from "../format/keys.ts";
import type { Findings } from "./findings.ts";
import { History, type Standing } from "./history.ts";
import type { Inspected } from "./inspect.ts";
import { type Link, Links } from "./links.ts";
import type { ChainReport } from "./report.ts";

/** More than any batch, which is what a write-only sink may be offered again. */
const REPEAT_WINDOW = 4096;

export interface WalkContext {
  findings: Findings;
  keys: Keyring | undefined;
  /** None of the records should be missing. */
  complete: boolean;
  /** By chain, from a checkpoint whose signature holds. */
  signedHeads: ReadonlyMap<string, Head> | undefined;
  /** If a chain that starts from `storeId` does not belong here: what says so. */
  contradictionOf(chain: string, storeId: string | null): string | undefined;
}

/** Checks one chain, a record at a time. */
export class ChainWalk {
  readonly history: History;
  /** Records that are newer than the checkpoint, or all of them without one. */
  uncovered: number = 0;
  readonly #context: WalkContext;
  readonly #chain: string;
  readonly #signed: Head | undefined;
  readonly #links: Links;
  /** In a selection, an audit.erased may come before the records that it names. */
  readonly #unread: Parameters<History["read"]>[] = [];
  readonly #recentHashes: (string | null)[] | undefined;
  #lowest: number = Number.POSITIVE_INFINITY;
  #highest: number = 0;
  #hasSeals: boolean = false;
  #matchesCheckpoint: boolean | undefined;

  constructor(context: WalkContext, chain: string) {
    this.#context = context;
    this.#chain = chain;
    this.#signed = context.signedHeads?.get(chain);
    this.#links = new Links(chain, context.findings);
    this.history = new History(chain, context.findings);
    this.#recentHashes = context.complete && chainType(chain) === "run" ? [] : undefined;
  }

  add(record: Inspected): void {
    const { findings, complete } = this.#context;
    const { seq, fault, skipped } = record;
    if (!fault && this.#isRepeat(record)) return;
    if (fault) findings.add(this.#chain, seq, fault.reason, fault.message);
    if (seq > (this.#signed?.seq ?? 0)) this.uncovered += 1 + skipped;
    this.#hasSeals ||= record.hash !== null;
    this.#lowest = Math.min(this.#lowest, seq);
    this.#highest = Math.max(this.#highest, seq);

    // An unknown key is reported once, and not again as a forgery of all that it sealed.
    const isSound = !fault || fault.reason === "unknown_key";
    if (complete && seq >= 1) {
      if (skipped > 0) this.#links.extend(record);
      else this.#links.add(isSound ? record : { seq });
      if (isSound || fault.reason === "bad_mac") this.#compareWithCheckpoint(record);
    }
    if (isSound) for (const part of record.absent ?? []) this.history.noteAbsent(seq, part);
    if (record.system) this.#readSystem(seq, record.system, this.#standing(seq, isSound));
    if (!fault && record.edit) findings.add(this.#chain, seq, "edited_column", record.edit);
  }

  /** Call it once every record has been added. */
  catchUp(): void {
    for (const record of this.#unread.splice(0).sort(([a], [b]) => a - b)) this.history.read(...record);
  }

  finish(): ChainReport {
    this.catchUp();
    const { findings, keys, complete } = this.#context;
    const chain = this.#chain;
    const report = { chain, first_seq: 0, last_seq: 0, intact_through: 0, vouched_through: 0 };
    const ends = this.#links.finish();
    if (ends && this.#isForeign(ends.start)) {
      return { ...report, first_seq: ends.start.seq, last_seq: ends.end.seq };
    }
    if (ends) this.history.reportPrefix(ends.start);
    this.history.reportErasures();
    if (!complete) return { ...report, first_seq: this.#lowest, last_seq: this.#highest };

    report.first_seq = ends?.start.seq ?? 0;
    report.last_seq = ends?.end.seq ?? 0;
    if (this.#signed) this.#reportAgainstCheckpoint(this.#signed.seq, report.last_seq);
    // The change may lie at any record before the one where it showed.
    if (this.#matchesCheckpoint === false || (this.history.hasBreak && !keys)) return report;
    const intact = Math.min(report.last_seq, findings.firstAtFault(chain) - 1);
    report.intact_through = intact < report.first_seq ? 0 : intact;
    const signedSeq = this.#signed?.seq ?? 0;
    if (this.#matchesCheckpoint && report.intact_through >= signedSeq) report.vouched_through = signedSeq;
    return report;
  }

  #readSystem(...record: Parameters<History["read"]>): void {
    if (this.#context.complete) this.history.read(...record);
    else this.#unread.push(record);
  }

  #standing(seq: number, isSound: boolean): Standing {
    const { keys, signedHeads } = this.#context;
    // A chain with no seals, or with neither key nor checkpoint, fails as a whole and not once more for each erasure.
    if (!isSound) return this.#hasSeals ? "forged" : "vouched";
    return keys || !signedHeads || seq <= (this.#signed?.seq ?? 0) ? "vouched" : "unvouched";
  }

  #isRepeat({ seq, hash }: Inspected): boolean {
    if (!this.#recentHashes) return false;
    if (this.#recentHashes[seq % REPEAT_WINDOW] === hash) return true;
    this.#recentHashes[seq % REPEAT_WINDOW] = hash;
    return false;
  }

  #isForeign(first: Link): boolean {
    const storeId = first.seq === 1 ? first.prev_hash : this.history.storeId;
    const contradiction = storeId !== undefined && this.#context.contradictionOf(this.#chain, storeId);
    if (contradiction) {
      const what = `starts a chain that was sealed in another store than ${contradiction}`;
      this.#context.findings.add(this.#chain, first.seq, "wrong_store", what);
    }
    return Boolean(contradiction);
  }

  /** The record after the signed one tells too, for when that one is pruned. */
  #compareWithCheckpoint({ seq, hash, prev_hash }: Inspected): void {
    const signed = this.#signed;
    if (seq === signed?.seq) this.#matchesCheckpoint ??= hash === signed.hash;
    else if (seq - 1 === signed?.seq && seq === this.#lowest) {
      this.#matchesCheckpoint ??= prev_hash === signed.hash;
    }
  }

  #reportAgainstCheckpoint(signedSeq: number, lastSeq: number): void {
    const { findings } = this.#context;
    const chain = this.#chain;
    if (lastSeq === 0) {
      const what = "is missing: the checkpoint has this chain, and none of it is here";
      findings.add(chain, 1, "chain_removed", what, signedSeq);
    } else if (signedSeq > lastSeq) {
      const what = "is missing, and the checkpoint has it: the end was cut off, or this is an older copy";
      findings.add(chain, lastSeq + 1, "cut_off", what, signedSeq);
    } else if (this.#matchesCheckpoint === false) {
      const what =
        "is not the one in the checkpoint: at or before it, the chain was rehashed, or rolled back and written again";
      findings.add(chain, signedSeq, "rolled_back", what);
    }
  }
}

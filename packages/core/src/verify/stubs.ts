import { createHash, type Hash } from "node:crypto";
import type { Stub } from "../format/entry.ts";
import { type ControlRecord, fromRuns } from "../record/control.ts";

export type RemovalRecord = Extract<ControlRecord, { action: "audit.removed" }>;

/** How far the stubs of one `audit.removed` have been seen. */
export interface StubProgress {
  record: RemovalRecord;
  /** Its first so many numbers had stubs. */
  taken: number;
  /** Set once all had: the digest of their hashes. */
  digest?: string;
}

interface Waiting {
  progress: StubProgress;
  seqs: Iterator<number>;
  hasher?: Hash;
}

/** Feeds a chain's stubs to the removals that name them. It holds a stub only while its removal is not there. */
export class Stubs {
  readonly removals: StubProgress[] = [];
  /** By `seq`, the hashes of the stubs that no removal has taken. */
  readonly untaken: Map<number, string> = new Map();
  /** By the `seq` that each needs next. */
  readonly #waiting: Map<number, Waiting> = new Map();

  addRemoval(record: RemovalRecord): void {
    const progress = { record, taken: 0 };
    this.removals.push(progress);
    this.#advance({ progress, seqs: fromRuns(record.system.seqs) });
  }

  add({ seq, hash }: Stub): void {
    const waiting = this.#waiting.get(seq);
    if (!waiting) return void this.untaken.set(seq, hash);
    this.#waiting.delete(seq);
    take(waiting, hash);
    this.#advance(waiting);
  }

  #advance(waiting: Waiting): void {
    for (let next = waiting.seqs.next(); !next.done; next = waiting.seqs.next()) {
      const hash = this.untaken.get(next.value);
      if (hash === undefined) return void this.#waiting.set(next.value, waiting);
      this.untaken.delete(next.value);
      take(waiting, hash);
    }
    waiting.progress.digest = waiting.hasher?.digest("hex");
  }
}

function take(waiting: Waiting, hash: string): void {
  waiting.hasher = (waiting.hasher ?? createHash("sha256")).update(hash);
  waiting.progress.taken++;
}

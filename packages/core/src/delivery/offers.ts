import type { AuditError } from "../base/errors.ts";
import { BatchLimit } from "../base/retry.ts";
import type { Draft } from "../record/draft.ts";
import type { Backlog, PendingBatch } from "./backlog.ts";
import { MAX_FILE_RECORDS } from "./journal/frames.ts";

/** A record is set aside when it is refused so many times in a row, just after another was accepted. */
const REFUSALS = 3;
/** A sink that was up is taken to be down when so many probes fail in a row. */
const PROBES = 3;
/** For so many pauses, no record may overtake another: most faults are over by then. */
const PAUSES_IN_ORDER = 3;

/** The records of one attempt. */
export interface Offer {
  drafts: Draft[];
  /** Absent for a probe with a record that was delivered before. */
  batch?: PendingBatch;
  /** Absent for a whole batch. */
  indexes?: number[];
}

/**
 * Chooses what to send next. An error does not tell an outage from a refused record, so a batch that keeps
 * failing is followed by a probe of one record. If the sink takes that, the batch is halved down to the culprit.
 */
export class Offers {
  readonly #backlog: Backlog;
  #limit: BatchLimit = new BatchLimit(MAX_FILE_RECORDS);
  #pauses: number = 0;
  #failedProbes: number = 0;
  #probe: Offer | undefined;
  /** A probe has been accepted since the last pause. */
  #isSinkUp: boolean = false;
  /** Counted from an accepted probe until the next success. */
  #refusals: number | undefined;
  #lastAccepted: Draft | undefined;

  constructor(backlog: Backlog) {
    this.#backlog = backlog;
  }

  /** Throws if the journal cannot be read for now. */
  next(batch: PendingBatch): Offer {
    if (this.#probe) return this.#probe;
    const drafts = this.#backlog.load(batch);
    if (!batch.left && drafts.length <= this.#limit.size) return { batch, drafts };
    return partOf(batch, leftOf(batch).slice(0, this.#limit.size));
  }

  accepted(offer: Offer): void {
    const wasProbe = offer === this.#probe;
    settle(offer);
    this.#lastAccepted = offer.drafts.at(-1) ?? this.#lastAccepted;
    this.#refusals = wasProbe ? 0 : undefined;
    this.#probe = undefined;
    if (wasProbe) this.#isSinkUp = true;
    else {
      this.#pauses = 0;
      this.#limit.grow();
    }
  }

  /** Says whether to go on at once. Otherwise it is taken for an outage, and delivery pauses. */
  failed(offer: Offer, error: AuditError): boolean {
    // An error with a reason is a known fault of the store, or a timeout.
    if (!error.reason && offer.drafts.length > 0 && this.#narrow(offer, error)) return true;
    this.#pauses++;
    this.#probe = this.#refusals = undefined;
    this.#isSinkUp = false;
    this.#limit = new BatchLimit(MAX_FILE_RECORDS);
    return false;
  }

  #narrow(offer: Offer, error: AuditError): boolean {
    const batch = this.#backlog.batches[0] as PendingBatch;
    const sent = offer.drafts.length;
    if (offer === this.#probe) {
      if (!this.#isSinkUp || ++this.#failedProbes >= PROBES) return false;
      this.#probe = this.#chooseProbe(batch, true);
      return this.#probe !== undefined;
    }
    this.#failedProbes = 0;
    if (sent > 1 && this.#isSinkUp) {
      this.#limit.halve(sent);
      this.#refusals = undefined;
    } else if (this.#refusals === undefined) {
      this.#probe = this.#chooseProbe(batch, sent === 1);
      return this.#probe !== undefined;
    } else if (++this.#refusals >= REFUSALS) {
      this.#backlog.setAside(batch, offer.indexes?.[0] ?? 0, error);
      this.#refusals = undefined;
      settle(offer);
    }
    return true;
  }

  #chooseProbe(batch: PendingBatch, isAlone: boolean): Offer | undefined {
    const left = leftOf(batch);
    const turn = this.#isSinkUp ? this.#failedProbes : this.#pauses - PAUSES_IN_ORDER;
    if (turn < 0) return this.#pauses > 0 && !isAlone ? partOf(batch, left.slice(0, 1)) : undefined;
    // The next record first. As that may be refused too, later turns try others, and one that was accepted.
    if (turn % 2 === 1 && this.#lastAccepted) return { drafts: [this.#lastAccepted] };
    const pick = (from: number[]): number[] => [
      from[turn === 0 ? 0 : Math.floor(Math.random() * from.length)] as number,
    ];
    const following = this.#backlog.batches[1];
    if (left.length > 1 && (turn % 4 !== 2 || !following)) return partOf(batch, pick(left.slice(1)));
    try {
      if (!following || this.#backlog.load(following).length === 0 || leftOf(following).length === 0)
        return undefined;
      return partOf(following, pick(leftOf(following)));
    } catch {
      // The journal's fault is reported when that batch's turn comes.
      return undefined;
    }
  }
}

function leftOf(batch: PendingBatch): number[] {
  return batch.left ?? [...batch.drafts.keys()];
}

export function undeliveredOf(batch: PendingBatch): Draft[] {
  return partOf(batch, leftOf(batch)).drafts;
}

function partOf(batch: PendingBatch, indexes: number[]): Offer {
  return { batch, indexes, drafts: indexes.map((index) => batch.drafts[index] as Draft) };
}

function settle({ batch, indexes }: Offer): void {
  const settled = new Set(indexes);
  if (batch) batch.left = indexes ? leftOf(batch).filter((index) => !settled.has(index)) : [];
}

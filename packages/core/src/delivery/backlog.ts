import { type Draft, systemDraft } from "../record/draft.ts";
import type { Segment } from "../spool/run.ts";
import type { Spool } from "../spool/spool.ts";

const PARCEL_RECORDS = 1000;
const PARCEL_BYTES = 2 * 1024 * 1024;

export interface QueueBounds {
  maxRecords: number;
  maxBytes: number;
}

/** Records that are committed together, and retried together. */
export interface Parcel {
  /** Parcels are numbered in the order in which they are delivered. */
  readonly serial: number;
  /** Empty while the records are only in the spool. */
  drafts: Draft[];
  /** What it counts for against the memory queue's bounds. Nothing, once it is spooled. */
  records: number;
  bytes: number;
  /** Its place among the records that this process accepted. Absent if another process spooled it. */
  readonly from?: number;
  /** It has been offered to a destination before. */
  resent: boolean;
  segment?: Segment;
}

export interface BacklogSettings {
  instance: string;
  bounds: QueueBounds;
  spool: Spool | undefined;
  onDropped(records: number, reason: string): void;
}

/** The records that wait to be stored, oldest first: in memory up to a bound, and in the spool. */
export class Backlog {
  records: number = 0;
  bytes: number = 0;
  /** The parcel that holds the latest gap record. */
  gapSerial: number = 0;
  readonly #settings: BacklogSettings;
  readonly #parcels: Parcel[] = [];
  /** The last parcel, while it still takes records. */
  #open: Parcel | undefined;
  #spoolRefused: boolean = false;
  #keptDraft: Draft | undefined;
  #serial: number = 0;
  #accepted: number = 0;
  #gap: { dropped: number; from: number; to: number } | undefined;

  constructor(settings: BacklogSettings) {
    this.#settings = settings;
  }

  get isEmpty(): boolean {
    return this.#parcels.length === 0;
  }

  /** The oldest parcel will not grow, so nothing is gained by waiting. */
  get hasClosedParcel(): boolean {
    return !this.isEmpty && this.#parcels[0] !== this.#open;
  }

  get hasOpenParcel(): boolean {
    return this.#open !== undefined;
  }

  /** Memory is half full, and the spool is worth a try. */
  get shouldSpill(): boolean {
    const { maxRecords, maxBytes } = this.#settings.bounds;
    return !this.#spoolRefused && (this.records * 2 >= maxRecords || this.bytes * 2 >= maxBytes);
  }

  get lastSerial(): number {
    return this.#serial;
  }

  get spooled(): number {
    return this.#parcels.reduce((sum, { segment }) => sum + (segment?.records ?? 0), 0);
  }

  /** Gives the serial of the record's parcel, or `undefined` if the queue is full and it was dropped. */
  add(draft: Draft): number | undefined {
    const { maxRecords, maxBytes } = this.#settings.bounds;
    if (this.records < maxRecords && this.bytes + draft.length <= maxBytes) return this.force(draft);
    const now = Date.now();
    this.#gap = { dropped: (this.#gap?.dropped ?? 0) + 1, from: this.#gap?.from ?? now, to: now };
    this.#settings.onDropped(1, "the queue is full. Raise the `queue` option, or look at the store");
    return undefined;
  }

  /** Past the bounds, for the trail's own few records. */
  force(draft: Draft): number {
    const parcel = this.openParcel();
    parcel.drafts.push(draft);
    parcel.records++;
    parcel.bytes += draft.length;
    this.records++;
    this.bytes += draft.length;
    this.#accepted++;
    if (parcel.records >= PARCEL_RECORDS || parcel.bytes >= PARCEL_BYTES) this.#open = undefined;
    return parcel.serial;
  }

  /** A parcel that has not been sent yet. An empty one still makes a commit happen. */
  openParcel(): Parcel {
    this.#open ??= this.#push({ from: this.#accepted, resent: false });
    return this.#open;
  }

  /** Writes the drops since the last gap record into the trail, and says whether there were any. */
  recordGap(): boolean {
    if (!this.#gap) return false;
    const { dropped, from, to } = this.#gap;
    this.#gap = undefined;
    const when = { from: new Date(from).toISOString(), to: new Date(to).toISOString() };
    this.gapSerial = this.force(
      systemDraft(this.#settings.instance, "audit.gap", { reason: "queue_full", dropped, ...when }),
    );
    return true;
  }

  /** The parcel to send next, with its records loaded. It stays until `remove` is called. */
  oldest(): Parcel | undefined {
    const [parcel] = this.#parcels;
    if (parcel === this.#open) this.#open = undefined;
    if (parcel?.segment && parcel.drafts.length === 0) parcel.drafts = this.#readSpooled(parcel.segment);
    return parcel;
  }

  remove(parcel: Parcel): void {
    this.#parcels.splice(this.#parcels.indexOf(parcel), 1);
    this.#uncount(parcel);
    if (this.isEmpty) this.#spoolRefused = false;
    if (parcel.segment) this.#settings.spool?.remove(parcel.segment);
  }

  inMemoryOnly(): Parcel[] {
    this.#open = undefined;
    return this.#parcels.filter(({ segment }) => !segment);
  }

  /** Moves to the spool whatever fits. With `force` everything does. */
  spill(force: boolean = false): void {
    for (const parcel of this.inMemoryOnly()) {
      const { from = 0, drafts } = parcel;
      if (drafts.length === 0) continue;
      parcel.segment = this.#settings.spool?.write({ from, to: from + drafts.length }, drafts, force);
      this.#spoolRefused = !parcel.segment;
      if (this.#spoolRefused) return;
      this.#uncount(parcel);
      // The oldest is being tried, and keeps its records at hand.
      if (parcel !== this.#parcels[0]) parcel.drafts = [];
    }
  }

  /** An attempt on a write-only sink seals the oldest parcel, and the spool must then hold that form. */
  keepAttempted(): void {
    const [parcel] = this.#parcels;
    const first = parcel?.drafts[0];
    if (!parcel?.segment || !first || first === this.#keptDraft) return;
    this.#keptDraft = first;
    this.#settings.spool?.rewrite(parcel.segment, parcel.drafts);
  }

  /** Takes on what other processes left in the spool, and says whether there was any. */
  adopt(): boolean {
    const segments = this.#settings.spool?.tend() ?? [];
    for (const segment of segments) {
      this.#open = undefined;
      this.#push({ resent: true, segment });
    }
    return segments.length > 0;
  }

  #push(facts: Pick<Parcel, "from" | "resent" | "segment">): Parcel {
    const parcel = { serial: ++this.#serial, drafts: [], records: 0, bytes: 0, ...facts };
    this.#parcels.push(parcel);
    return parcel;
  }

  #uncount(parcel: Parcel): void {
    this.records -= parcel.records;
    this.bytes -= parcel.bytes;
    parcel.records = parcel.bytes = 0;
  }

  #readSpooled(segment: Segment): Draft[] {
    try {
      return segment.read();
    } catch {
      const { records: dropped, since: from } = segment;
      this.#settings.onDropped(dropped ?? 0, "a part of the spool is damaged or missing");
      const to = new Date().toISOString();
      return [
        systemDraft(this.#settings.instance, "audit.gap", { reason: "spool_damaged", dropped, from, to }),
      ];
    }
  }
}

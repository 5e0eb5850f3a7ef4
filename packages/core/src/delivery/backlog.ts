import { type Draft, systemDraft } from "../record/draft.ts";
import type { Segment } from "./spool/run.ts";
import type { Spool } from "./spool/spool.ts";

const PARCEL_RECORDS = 1000;
const PARCEL_BYTES = 2 * 1024 * 1024;

const LOSSES = {
  queue_full: "the queue is full. Raise the `queue` option, or look at the store",
  spool_full: "the spool is full. Raise spool.maxBytes, or look at the store",
  spool_damaged: "a part of the spool is damaged or missing",
} as const;

/** Records that are committed together, and retried together. */
export interface Parcel {
  /** Parcels are numbered in the order in which they are delivered. */
  readonly serial: number;
  readonly since: number;
  /** Empty while the records are only in the spool. */
  drafts: Draft[];
  /** Those of the drafts that are the trail's own. They count for nothing and are never dropped. */
  readonly system: Draft[];
  /** What it counts for against the memory queue's bounds. Nothing, once it is spooled. */
  records: number;
  bytes: number;
  /** It has been offered to a destination before. */
  resent: boolean;
  segment: Segment | undefined;
}

export interface BacklogSettings {
  instance: string;
  bounds: { maxRecords: number; maxBytes: number };
  spool: Spool | undefined;
  onDropped(records: number, reason: string): void;
}

/** The records that wait to be stored, oldest first: in memory up to a bound, and in the spool. */
export class Backlog {
  records: number = 0;
  lastSerial: number = 0;
  /** The parcel that holds the latest gap record. */
  gapSerial: number = 0;
  readonly #settings: BacklogSettings;
  readonly #parcels: Parcel[] = [];
  /** The last parcel, while it still takes records. */
  #open: Parcel | undefined;
  #bytes: number = 0;
  #spoolRefused: boolean = false;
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
    return !this.#spoolRefused && (this.records * 2 >= maxRecords || this.#bytes * 2 >= maxBytes);
  }

  get spooled(): number {
    return this.#parcels.reduce((sum, { segment }) => sum + (segment?.records ?? 0), 0);
  }

  /** Gives the serial of the record's parcel, or `undefined` if the queue is full and it was dropped. */
  add(draft: Draft): number | undefined {
    const { maxRecords, maxBytes } = this.#settings.bounds;
    // An empty queue takes a record of any size, so a drop is always followed by a commit and its gap record.
    if (this.records > 0 && (this.records >= maxRecords || this.#bytes + draft.length > maxBytes)) {
      const now = Date.now();
      this.#gap = { dropped: (this.#gap?.dropped ?? 0) + 1, from: this.#gap?.from ?? now, to: now };
      this.#settings.onDropped(1, LOSSES.queue_full);
      return undefined;
    }
    const parcel = this.openParcel();
    parcel.drafts.push(draft);
    parcel.records++;
    parcel.bytes += draft.length;
    this.records++;
    this.#bytes += draft.length;
    if (parcel.records >= PARCEL_RECORDS || parcel.bytes >= PARCEL_BYTES) this.#open = undefined;
    return parcel.serial;
  }

  addSystem(draft: Draft): number {
    const parcel = this.openParcel();
    parcel.drafts.push(draft);
    parcel.system.push(draft);
    return parcel.serial;
  }

  /** A parcel that has not been sent yet. An empty one still makes a commit happen. */
  openParcel(): Parcel {
    this.#open ??= this.#push(undefined);
    return this.#open;
  }

  /** Writes the drops since the last gap record into the trail, and says whether there were any. */
  recordGap(): boolean {
    if (!this.#gap) return false;
    const { dropped, from, to } = this.#gap;
    this.#gap = undefined;
    this.gapSerial = this.addSystem(this.#gapDraft("queue_full", dropped, from, to));
    return true;
  }

  /** The parcel to send next. It stays until `remove` is called. */
  oldest(): Parcel | undefined {
    if (this.#parcels[0] === this.#open) this.#open = undefined;
    return this.#parcels[0];
  }

  /** The parcel's records, or the gap record that stands for them. Throws if it is worth another try. */
  load(parcel: Parcel): Draft[] {
    const { segment } = parcel;
    if (!segment || parcel.drafts.length > 0) return parcel.drafts;
    const drafts = segment.read();
    if (!drafts) this.#settings.onDropped(segment.records ?? 0, LOSSES[segment.loss]);
    parcel.drafts = drafts ?? [this.#gapDraft(segment.loss, segment.records, segment.since)];
    return parcel.drafts;
  }

  remove(parcel: Parcel): void {
    this.#parcels.splice(this.#parcels.indexOf(parcel), 1);
    this.#uncount(parcel);
    if (parcel.segment) this.#settings.spool?.remove(parcel.segment);
    if (parcel.segment || this.isEmpty) this.#spoolRefused = false;
  }

  inMemoryOnly(): Parcel[] {
    return this.#parcels.filter(({ segment, drafts }) => !segment && drafts.length > 0);
  }

  /** Moves to the spool whatever fits. With `force` everything does. */
  spill(force: boolean = false): void {
    for (const parcel of this.inMemoryOnly()) {
      parcel.segment = this.#settings.spool?.write(parcel.drafts, force);
      this.#spoolRefused = !parcel.segment;
      if (this.#spoolRefused) return;
      if (parcel === this.#open) this.#open = undefined;
      this.#uncount(parcel);
      // The oldest is being tried, and keeps its records at hand.
      if (parcel !== this.#parcels[0]) parcel.drafts = [];
    }
  }

  /** Empties memory for good: into the spool, with a gap record for what does not fit. Gives how many. */
  giveUp(): number {
    this.spill();
    const lost = this.records;
    const left = this.inMemoryOnly();
    this.#open = undefined;
    for (const parcel of left) this.remove(parcel);
    if (!left[0] || !this.#settings.spool) return lost;
    for (const draft of left.flatMap(({ system }) => system)) this.addSystem(draft);
    if (lost > 0) this.addSystem(this.#gapDraft("spool_full", lost, left[0].since));
    this.spill(true);
    return lost;
  }

  /** Takes on what other processes left in the spool, and says whether there was any. */
  adopt(): boolean {
    const segments = this.#settings.spool?.tend() ?? [];
    for (const segment of segments) {
      this.#open = undefined;
      this.#push(segment);
    }
    return segments.length > 0;
  }

  #push(segment: Segment | undefined): Parcel {
    const parcel = {
      serial: ++this.lastSerial,
      since: Date.now(),
      drafts: [],
      system: [],
      records: 0,
      bytes: 0,
      resent: segment !== undefined,
      segment,
    };
    this.#parcels.push(parcel);
    return parcel;
  }

  #uncount(parcel: Parcel): void {
    this.records -= parcel.records;
    this.#bytes -= parcel.bytes;
    parcel.records = parcel.bytes = 0;
  }

  #gapDraft(
    reason: keyof typeof LOSSES,
    dropped: number | undefined,
    from: number,
    to: number = Date.now(),
  ): Draft {
    const when = { from: new Date(from).toISOString(), to: new Date(to).toISOString() };
    return systemDraft(this.#settings.instance, "audit.gap", { reason, dropped, ...when });
  }
}

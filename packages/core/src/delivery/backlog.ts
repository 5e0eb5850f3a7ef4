import { type AuditError, writeFailed } from "../base/errors.ts";
import type { Draft } from "../record/draft.ts";
import type { AuditRecord } from "../record/record.ts";
import type { Destination } from "./destination.ts";
import { gapDraft, LOSSES } from "./gaps.ts";
import { MAX_FILE_RECORDS } from "./journal/frames.ts";
import type { JournalFile } from "./journal/journal.ts";
import type { Spool } from "./journal/spool.ts";

const BATCH_BYTES = 2 * 1024 * 1024;
/** So many of the oldest batches keep their records in memory. Later ones are read back from the journal. */
const CACHED_BATCHES = 4;

/** Records that share a journal file and, unless the sink refuses them, a commit. */
export class PendingBatch {
  /** Batches are numbered in the order in which they are delivered. */
  readonly serial: number;
  /** Empty while the records are only in the journal. */
  drafts: Draft[] = [];
  bytes: number = 0;
  file: JournalFile | undefined;
  /** How many records it has, without the trail's own. */
  records: number = 0;
  /** The part that is in memory alone, from the draft `from` on. `dropped` is what its gap records tell of. */
  unwritten = { from: 0, records: 0, bytes: 0, dropped: 0 };
  /** It has been offered to a destination before. */
  resent: boolean = false;
  /** The indexes of the drafts that are not delivered yet, once it is sent in parts. */
  left: number[] | undefined;
  /** Why a draft, by its index, or the whole batch will never be stored. */
  errors: Map<number | "all", AuditError> | undefined;

  constructor(serial: number) {
    this.serial = serial;
  }
}

export interface BacklogSettings {
  instance: string;
  bounds: { maxRecords: number; maxBytes: number };
  destination: Destination;
  /** Fewer than a journal's file can hold, if the destination gains nothing from more. */
  batchRecords?: number;
  spool: Spool | undefined;
  onDropped(records: number, reason: string): void;
  onSetAside(error: AuditError): void;
}

/** The records that wait to be stored, oldest first: in the journal, or in memory up to a bound. */
export class Backlog {
  readonly batches: PendingBatch[] = [];
  /** How many records are in memory alone. */
  queued: number = 0;
  /** How many records are in the journal. */
  spooled: number = 0;
  /** How many of the records that were added here will never be stored. */
  failed: number = 0;
  lastSerial: number = 0;
  /** The last batch that delivery added by itself: a gap record, or a journal that was taken over. */
  lateSerial: number = 0;
  readonly #settings: BacklogSettings;
  /** The batches with a part that is not in the journal. */
  #unwritten: PendingBatch[] = [];
  /** The last batch, while it still takes records. */
  #open: PendingBatch | undefined;
  #queuedBytes: number = 0;
  #gap: { dropped: number; from: number; to: number } | undefined;

  constructor(settings: BacklogSettings) {
    this.#settings = settings;
  }

  /** The oldest batch will not grow, so nothing is gained by waiting. */
  get hasClosedBatch(): boolean {
    return this.batches.length > 0 && this.batches[0] !== this.#open;
  }

  get hasOpenBatch(): boolean {
    return this.#open !== undefined;
  }

  /** Gives the record's batch, or `undefined` if there is no room and it was dropped. */
  add(draft: Draft): PendingBatch | undefined {
    if (this.#isFullFor(draft)) this.#write();
    if (this.#isFullFor(draft)) {
      const now = Date.now();
      this.#gap = { dropped: (this.#gap?.dropped ?? 0) + 1, from: this.#gap?.from ?? now, to: now };
      this.failed++;
      this.#settings.onDropped(1, LOSSES.queue_full);
      return undefined;
    }
    const batch = this.addSystem(draft);
    batch.records++;
    batch.unwritten.records++;
    batch.unwritten.bytes += draft.length;
    this.queued++;
    this.#queuedBytes += draft.length;
    return batch;
  }

  /** For the trail's own records, which count towards no bound and are never dropped. */
  addSystem(draft: Draft): PendingBatch {
    const batch = this.openBatch();
    if (this.#unwritten.at(-1) !== batch) this.#unwritten.push(batch);
    batch.drafts.push(draft);
    batch.bytes += draft.length;
    return batch;
  }

  /** A batch that has not been sent yet. An empty one still makes a commit happen. */
  openBatch(): PendingBatch {
    const open = this.#open;
    const { batchRecords = MAX_FILE_RECORDS, bounds } = this.#settings;
    const maxRecords = Math.min(batchRecords, bounds.maxRecords);
    if (
      open &&
      open.records < maxRecords &&
      open.drafts.length < MAX_FILE_RECORDS &&
      open.bytes < BATCH_BYTES
    )
      return open;
    this.#open = undefined;
    // A long synchronous loop never reaches the end of its turn.
    if (open) this.#write();
    if (open) this.#evict(open);
    this.#open = this.#push();
    return this.#open;
  }

  /** Writes to the journal what is in memory alone, and counts there what does not fit. */
  writeJournal(): void {
    const { spool } = this.#settings;
    if (!spool) return;
    this.#write();
    let lost = this.queued + (this.#gap?.dropped ?? 0);
    for (const { unwritten } of this.#unwritten) lost += unwritten.dropped;
    spool.noteUnwritten(lost);
  }

  /** Writes the drops since the last gap record into the trail, and says whether there were any. */
  recordGap(): boolean {
    if (!this.#gap) return false;
    const { dropped, from, to } = this.#gap;
    this.#gap = undefined;
    this.#addGap(
      gapDraft(this.#settings.instance, { reason: "queue_full", dropped }, from, to),
    ).unwritten.dropped += dropped;
    return true;
  }

  /** Closes a batch, and gives its records in the form in which they are sent. Throws if it is worth another try. */
  load(batch: PendingBatch): Draft[] {
    const { instance, destination, spool, onDropped } = this.#settings;
    if (batch === this.#open) this.#open = undefined;
    this.#write();
    const { file } = batch;
    const read = file && batch.drafts.length === 0 ? file.journal.read(file, instance) : undefined;
    if (read) batch.drafts = read.drafts;
    if (read?.lost) {
      const { reason, records } = read.lost;
      batch.errors = new Map([
        ["all", writeFailed(`The record may be lost: ${LOSSES[reason]}.`, { reason })],
      ]);
      if (batch.bytes > 0) this.failed += records;
      onDropped(records, LOSSES[reason]);
    }
    // Before the sink sees them, so that after a crash the next process offers the very same records.
    const isChanged = destination.prepare?.(batch.drafts) || read?.lost;
    if (isChanged && file && !this.#unwritten.includes(batch)) spool?.replace(file, batch.drafts);
    return batch.drafts;
  }

  /** For the oldest batch, once it is delivered. */
  remove(batch: PendingBatch): void {
    this.batches.shift();
    if (this.#unwritten[0] === batch) this.#unwritten.shift();
    this.#markWritten(batch);
    this.spooled -= batch.records;
    batch.drafts = [];
    if (batch.file) this.#settings.spool?.remove(batch.file);
  }

  /** Takes a record that the sink refuses out of the way of the others. */
  setAside(batch: PendingBatch, index: number, cause: AuditError): void {
    const { instance, spool, onDropped, onSetAside } = this.#settings;
    const draft = batch.drafts[index] as Draft;
    const { id, kind, chain, seq, hash }: AuditRecord = JSON.parse(draft.trim().split("\t")[0] as string);
    const error = writeFailed(`The sink refuses the record ${id}, and takes others. ${cause.message}`, {
      reason: "refused",
      cause: cause.cause ?? cause,
    });
    batch.errors = (batch.errors ?? new Map()).set(index, error);
    if (spool?.setAside(draft)) onSetAside(error);
    else onDropped(1, LOSSES.refused);
    // A sink that refuses gap records must not be sent one for each.
    if (kind === "system") return;
    if (batch.bytes > 0) this.failed++;
    this.#addGap(gapDraft(instance, { reason: "refused", dropped: 1, chain, seq, hash }, Date.now()));
  }

  /** Takes over the journals that other processes left, and says whether there were any. */
  adopt(): boolean {
    const files = this.#settings.spool?.scan() ?? [];
    for (const file of files) {
      const batch = Object.assign(this.#push(), {
        file,
        resent: true,
        records: file.loss ? 0 : file.records,
      });
      this.#open = undefined;
      this.spooled += batch.records;
      this.lateSerial = batch.serial;
    }
    return files.length > 0;
  }

  /** Leaves the journal to the next process, and gives how many records were in memory alone. */
  release(): number {
    this.writeJournal();
    this.#settings.spool?.release();
    const lost = this.queued;
    this.failed += lost;
    this.batches.length = this.#unwritten.length = this.queued = this.#queuedBytes = 0;
    this.#open = undefined;
    return lost;
  }

  /** An empty queue takes a record of any size, so a drop is always followed by a commit and its gap record. */
  #isFullFor(draft: Draft): boolean {
    const { maxRecords, maxBytes } = this.#settings.bounds;
    return this.queued > 0 && (this.queued >= maxRecords || this.#queuedBytes + draft.length > maxBytes);
  }

  #write(): void {
    const { spool } = this.#settings;
    for (let batch = this.#unwritten[0]; spool && batch; batch = this.#unwritten[0]) {
      const { drafts, unwritten } = batch;
      if (!spool.write(batch, () => drafts.slice(unwritten.from), unwritten.bytes)) return;
      this.#unwritten.shift();
      this.#markWritten(batch);
      this.#evict(batch);
    }
  }

  #markWritten(batch: PendingBatch): void {
    const { records, bytes } = batch.unwritten;
    this.queued -= records;
    this.#queuedBytes -= bytes;
    this.spooled += records;
    batch.unwritten = { from: batch.drafts.length, records: 0, bytes: 0, dropped: 0 };
  }

  #evict(batch: PendingBatch): void {
    const isWritten = batch.unwritten.from === batch.drafts.length;
    const position = batch.serial - (this.batches[0] as PendingBatch).serial;
    if (isWritten && batch !== this.#open && position >= CACHED_BATCHES) batch.drafts = [];
  }

  #addGap(draft: Draft): PendingBatch {
    const batch = this.addSystem(draft);
    this.lateSerial = batch.serial;
    return batch;
  }

  #push(): PendingBatch {
    const batch = new PendingBatch(++this.lastSerial);
    this.batches.push(batch);
    return batch;
  }
}

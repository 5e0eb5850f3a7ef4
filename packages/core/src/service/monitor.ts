import type { AuditError, AuditErrorCode } from "../base/errors.ts";
import type { Warnings } from "../base/warnings.ts";
import type { Instruments } from "../metrics/instruments.ts";
import type { OutboxHealth } from "../ports/outbox.ts";
import type { Committed } from "../ports/store.ts";

const NEARLY_FULL = 0.8;
/** Long enough for any poll of `health()` to see it. */
const DROPPING_FOR_MS = 300_000;
const CLOCK_TOLERANCE_MS = 2000;

export interface Health {
  /** False while commits fail, for five minutes after a record is dropped, once the gate is full, and after `close`. */
  ok: boolean;
  status: "starting" | "ok" | "failing" | "dropping" | "full" | "closed";
  /** Why commits fail. */
  error?: { code: AuditErrorCode; reason?: string; message: string };
  /** Records that wait in memory alone. */
  queued: number;
  /** Records that wait in this service's journal. */
  spooled: number;
  /** Records in the folder's journals that no running service will deliver. Absent if there are none. */
  unclaimed?: number;
  /** Records that a sink refused, and that are set aside in the folder. Absent if there are none. */
  refused?: number;
  /** Absent until the outbox is named in the options, or an event has gone through it. */
  outbox?: OutboxHealth;
  /** Records that this service has lost since it was created. */
  dropped: number;
  /** Absent on a sink that cannot hold executions. `used` is as of this process's last look. */
  gate?: { capacity: number; used: number };
  /** The last time that the system clock was set back. Records stay in their true order by `seq`. */
  clock_stepped_back?: { at: string; by_ms: number };
}

/** Turns what delivery reports into log lines, metrics and the figures of `health()`. */
export class Monitor {
  dropped: number = 0;
  anchors: number = 0;
  hasCommitted: boolean = false;
  clockStep: Health["clock_stepped_back"];
  readonly #warnings: Warnings;
  readonly #instruments: Instruments;
  readonly #capacity: number;
  #isFailing: boolean = false;
  #droppedAt: number = Number.NEGATIVE_INFINITY;
  #clockOffset: number = Date.now() - performance.now();

  constructor(warnings: Warnings, instruments: Instruments, capacity: number) {
    this.#warnings = warnings;
    this.#instruments = instruments;
    this.#capacity = capacity;
  }

  get isDropping(): boolean {
    return performance.now() - this.#droppedAt < DROPPING_FOR_MS;
  }

  readonly onCommitted = ({ anchors = this.anchors, warnings }: Committed): void => {
    const { warn } = this.#warnings;
    if (this.#isFailing) {
      this.#warnings.forget();
      warn("The audit store works again.");
    }
    this.#instruments.follow();
    this.#watchClock();
    this.#isFailing = false;
    this.hasCommitted = true;
    this.anchors = anchors;
    for (const warning of warnings) warn(warning);
    if (anchors >= this.#capacity * NEARLY_FULL) {
      const percent = Math.min(Math.floor((anchors * 20) / this.#capacity) * 5, 100);
      warn(
        `The gate has used ${percent}% of its ${this.#capacity} executions. Raise gate.capacity before it is full.`,
      );
    }
  };

  readonly onFailed = ({ code, message }: AuditError): void => {
    this.#isFailing = true;
    // One fault can show first on a write and then on each reopening, under two codes.
    this.#warnings.warn(`${message} Records wait and are retried. (${code})`, message);
  };

  readonly onDropped = (records: number, reason: string): void => {
    this.dropped += records;
    this.#droppedAt = performance.now();
    this.#instruments.recordsDropped(records);
    this.#warnings.warn(`Audit records are being dropped: ${reason}.`);
  };

  readonly onSetAside = ({ message }: AuditError): void => {
    this.#warnings.warn(`${message} It is set aside. See \`sealtrail replay\`.`, "set aside");
  };

  #watchClock(): void {
    const offset = Date.now() - performance.now();
    const by_ms = Math.round(this.#clockOffset - offset);
    this.#clockOffset = offset;
    if (by_ms <= CLOCK_TOLERANCE_MS) return;
    this.clockStep = { at: new Date().toISOString(), by_ms };
    this.#warnings.warn(
      `The system clock stepped back by ${by_ms} ms. Times and ids may be out of order; seq is not.`,
    );
  }
}

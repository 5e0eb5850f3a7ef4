import { type AuditError, invalidInput } from "../base/errors.ts";
import type { Keyring } from "../format/keys.ts";
import type { Draft, Indexed } from "../record/draft.ts";
import type { ErasablePart } from "../record/record.ts";
import type { StoreReader } from "./reader.ts";

/** SQL for a setting that the server clears when its transaction ends, or its savepoint is rolled back. */
export const MARKS = "current_setting('sealtrail.marks', true)";
/** SQL for a text that differs between databases. */
export const SERVER = "concat(current_database(), ' ', extract(epoch FROM pg_postmaster_start_time()))";

/** The app's transaction, whichever client it is of. */
export interface AppTransaction {
  /** Queues a statement with `$1`, `$2` and so on before it returns, and gives its rows. */
  query(text: string, values: string[]): Promise<unknown[]>;
  /** Whether a statement that is queued now either runs inside a transaction or fails. */
  isCertain: boolean;
  /** For a client whose commit can overtake a statement that was queued before it. */
  holdCommit?(work: Promise<unknown>): void;
}

/** A transaction, as its server can be asked how it ended. */
export interface Origin {
  server: string;
  xid: string;
}

/** Tells the transaction of a call from a later one on the same connection. */
export interface Marked {
  mark: string;
  /** Present if the outbox had yet to connect, so that the caller may go on before the row is written. */
  origin?: Promise<Origin | undefined>;
  isAwaited(): boolean;
}

export function noTransaction(what: string, cause?: unknown): AuditError {
  return invalidInput(`Invalid log options. tx: ${what}.`, { cause, reason: "no_transaction" });
}

/** The rows of every instance, as of this process's last look. */
export interface OutboxHealth {
  /** Committed events that are not sealed yet. */
  waiting: number;
  /** Since the oldest of them was logged. 0 if none waits. */
  oldest_ms: number;
  /** Rows that failed their check, and are never sealed. */
  refused: number;
}

/** The store that an outbox belongs to. */
export interface OutboxOwner {
  reader: StoreReader;
  keys(): Keyring;
}

export interface OutboxSettings extends OutboxOwner {
  instance: string;
  /** Stores those of the drafts that the store lacks, and gives the store's id. With none, it only opens the store. */
  commit(drafts: Draft[]): Promise<string>;
  warn(message: string): void;
  /** It can no longer be told whether the transaction of an event that was held has committed. */
  onLost(draft: Draft): void;
}

/** Events wait here from the app's commit until some process has sealed them. */
export interface Outbox {
  /** Once connected, it hands its statement to `tx` before it returns, so that a commit cannot overtake it. */
  add(draft: Draft, tx: AppTransaction, marked?: Marked): Promise<void>;
  readonly isConnected: boolean;
  /** Seals this instance's rows that were committed before the call. */
  seal(): Promise<void>;
  /** The database is awake anyway, so an outbox that is not polled may look whether it has come into use. */
  onStoreCommitted(): void;
  /** Gives up the events that are held until their transactions end. */
  abandon(): Draft[];
  /** Absent while no row was ever added or seen. */
  health(): OutboxHealth | undefined;
  /** Why the last attempt to seal failed, if the outbox is in use. */
  readonly failure: AuditError | undefined;
  close(): Promise<void>;
}

/** Where an outbox is. */
export interface OutboxSource {
  /** Must neither block nor throw. It seals in the background until it is closed. */
  openOutbox(settings: OutboxSettings): Outbox;
  /** How many committed rows, of any instance, wait to be sealed with this key. */
  countWaiting(owner: OutboxOwner, keyId: string): Promise<number>;
  /** Erases parts of the waiting rows of every instance. `left` counts those under a key that is not known here. */
  erase(
    owner: OutboxOwner,
    partsToErase: (record: Indexed) => readonly ErasablePart[],
  ): Promise<{ left: number }>;
}

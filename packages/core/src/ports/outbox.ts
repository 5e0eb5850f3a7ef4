import type { AuditError } from "../base/errors.ts";
import type { Keyring } from "../format/keys.ts";
import type { Draft, Indexed } from "../record/draft.ts";
import type { ErasablePart } from "../record/record.ts";
import type { StoreReader } from "./reader.ts";

export const DEFAULT_SCHEMA = "sealtrail";
/** The SQLSTATE of a statement that names another store's `ownerColumn`. */
export const UNDEFINED_COLUMN = "42703";

export function outboxTableIn(schema: string): string {
  return `"${schema.replaceAll('"', '""')}".audit_outbox`;
}

/** The name in a store's state that says it has answered at this address. */
export function addressStateName(address: string): string {
  return `address/${address}`;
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
  /** Where this service looks for its store. A row that is written before the store has answered carries it. */
  address: string;
  /** Stores those of the drafts that the store lacks, and gives the store's id. With none, it only opens the store. */
  commit(drafts: Draft[]): Promise<string>;
  warn(message: string): void;
}

/** Events wait here from the app's commit until some process has sealed them. */
export interface Outbox {
  /** Known once the table has proved to be this store's. */
  readonly storeId: string | undefined;
  /** Says that the app writes rows, and gives the store's id. If need be it connects, and creates the table. */
  use(): Promise<string>;
  /** Seals this instance's rows that were committed before the call. */
  seal(): Promise<void>;
  /** The database is awake anyway, so an outbox that is not polled may look whether it has come into use. */
  onStoreCommitted(): void;
  /** Absent while no row was ever added or seen. */
  health(): OutboxHealth | undefined;
  /** Why the last attempt to seal failed, if the outbox is in use. */
  readonly failure: AuditError | undefined;
  close(): Promise<void>;
}

/** Where an outbox is. */
export interface OutboxSource {
  readonly schema: string;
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

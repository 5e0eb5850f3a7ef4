// For Sealtrail's own command, portal and test helpers. It may change in any release.

export { withDeadline } from "./base/clock.ts";
export { initFailed, invalidInput, messageOf, notAvailable, writeFailed } from "./base/errors.ts";
export { hasMethod, parseInput } from "./base/input.ts";
export { Mutex } from "./base/mutex.ts";
export { auditFolder } from "./base/private-files.ts";
export { Semaphore } from "./base/semaphore.ts";
export * from "./base/time-syntax.ts";
export {
  countWaiting,
  eraseFromJournals,
  type PartsToErase,
  withoutParts,
} from "./delivery/journal/abandoned.ts";
export { replayJournals } from "./delivery/journal/replay.ts";
export { chainInstance, newStoreId } from "./format/chains.ts";
export { readRecord } from "./format/entry.ts";
export type { Key } from "./format/keys.ts";
export { decryptRow, encryptRow, type OutboxRow, ownerColumn } from "./format/outbox-row.ts";
export { keySource } from "./format/secrets.ts";
export * from "./forward/index.ts";
export type { Selection } from "./ports/filter.ts";
export { targetsOf } from "./ports/matching.ts";
export * from "./ports/outbox.ts";
export { type PostgresAddress, parsePostgresAddress, URL_FORM } from "./ports/postgres-address.ts";
export * from "./ports/reader.ts";
export type { Batch, Committed, Store, StoreSettings } from "./ports/store.ts";
export { type Draft, toDraft } from "./record/draft.ts";
export { newStamp, timeOfId } from "./record/id.ts";
export { DEFAULT_KINDS, FORMAT_VERSION, KINDS, OUTCOMES } from "./record/record.ts";
export { partsOf } from "./service/create.ts";
export { waitForInFlight } from "./service/in-flight.ts";
export { tooSlow } from "./storage/sql/matches.ts";
export { BEING_MIGRATED, type OnProgress } from "./storage/sql/migration.ts";
export { SqlReader } from "./storage/sql/reader.ts";
export { transferStore } from "./storage/sql/transfer.ts";
export { newSecret } from "./storage/sqlite/key-file.ts";
export { migrateFile, readFile as readSqliteFile } from "./storage/sqlite/migrate.ts";
export { ThreadedReader } from "./storage/threaded-reader.ts";
export * from "./trail/evidence.ts";
export * from "./trail/lifecycle.ts";
export { scanPages } from "./trail/pages.ts";
export * from "./trail/scope.ts";
export { checkFilter, openTrail, type Trail } from "./trail/trail.ts";

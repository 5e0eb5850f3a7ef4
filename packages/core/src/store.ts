// For those who write a store.
export { initFailed, writeFailed } from "./base/errors.ts";
export { toEcs } from "./encode/ecs.ts";
export { toOcsf } from "./encode/ocsf.ts";
export type { Head } from "./format/chains.ts";
export { type ChainPage, type Entry, readRecord, type StoredEntry, type Stub } from "./format/entry.ts";
export type { ChainEnd, Change, Database, NewRecord, Progress, Tombstone } from "./ports/database.ts";
export type { Selection } from "./ports/filter.ts";
export { type Job, startJob } from "./ports/jobs.ts";
export { matches, withoutHidden } from "./ports/matching.ts";
export type * from "./ports/reader.ts";
export type { Store, StoreSettings } from "./ports/store.ts";
export { SqlDatabase } from "./storage/sql/database.ts";
export {
  type Append,
  CONFLICT,
  type ColumnType,
  type Dialect,
  type Insert,
  type Sql,
  type SqlDriver,
  type SqlValue,
  type Transaction,
  type Upgrade,
} from "./storage/sql/driver.ts";
export { KEY_COLUMNS } from "./storage/sql/row.ts";
export {
  columnsOf,
  LASTING_TABLES,
  NEW_TABLES,
  recordsView,
  sharedIndexes,
  type TableDefinition,
} from "./storage/sql/schema.ts";
export { createStore } from "./storage/store.ts";

// For those who write a store, or a tool that reads one.
export { initFailed, invalidInput, messageOf, writeFailed } from "./errors.ts";
export { type Forwarder, type ForwardHooks, startForwarding } from "./forward/forwarder.ts";
export { FORWARD_FORMATS, type ForwardFormat } from "./forward/options.ts";
export { hasMethod, parseInput } from "./input.ts";
export { type Draft, toDraft } from "./record/draft.ts";
export { newStamp } from "./record/id.ts";
export { toNdjson } from "./record/ndjson.ts";
export { FORMAT_VERSION, KINDS, OUTCOMES } from "./record/record.ts";
export { chainInstance, newStoreId } from "./seal/chains.ts";
export { keySource } from "./seal/secrets.ts";
export { partsOf } from "./service/create.ts";
export { waitForInFlight } from "./service/in-flight.ts";
export { toEcs } from "./siem/ecs.ts";
export { toOcsf } from "./siem/ocsf.ts";
export { auditFolder } from "./stores/folder.ts";
export type {
  ChainRow,
  ReadableDatabase,
  Snapshot,
  Sql,
  SqlValue,
  StoreMeta,
  Tables,
  Transaction,
  WritableDatabase,
} from "./stores/sql/database.ts";
export { GUESSED_WRONG } from "./stores/sql/database.ts";
export { COLUMNS, type Row } from "./stores/sql/row.ts";
export { readMeta } from "./stores/sql/scan.ts";
export { sqlStore } from "./stores/sql-store.ts";
export { newSecret } from "./stores/sqlite/key-file.ts";
export type { Batch, Committed, Store, StoreSettings } from "./stores/store.ts";
export type { ActivityCount } from "./trail/activity.ts";
export { LINE_FORMATS, type LineFormat } from "./trail/encode.ts";
export type { ChainExtent, TimeSpan, ValueCount } from "./trail/statistics.ts";
export { openTrail, type Trail } from "./trail/trail.ts";
export { verifyNdjson } from "./verification/verify-ndjson.ts";
export { verifyRecords } from "./verification/verify-records.ts";

// For Sealtrail's own command, portal and test helpers. It may change in any release.
export { initFailed, invalidInput, messageOf, writeFailed } from "./base/errors.ts";
export { hasMethod, parseInput } from "./base/input.ts";
export { auditFolder } from "./base/private-files.ts";
export { countWaiting, eraseFromJournals } from "./delivery/journal/abandoned.ts";
export { replayJournals } from "./delivery/journal/replay.ts";
export { toEcs } from "./encode/ecs.ts";
export { LINE_FORMATS, type LineFormat } from "./encode/lines.ts";
export { toOcsf } from "./encode/ocsf.ts";
export { chainInstance, newStoreId } from "./format/chains.ts";
export { keySource } from "./format/secrets.ts";
export { type Forwarder, type ForwardHooks, startForwarding } from "./forward/forwarder.ts";
export { FORWARD_FORMATS, type ForwardFormat } from "./forward/options.ts";
export type { Batch, Committed, Store, StoreSettings } from "./ports/store.ts";
export { type Draft, toDraft } from "./record/draft.ts";
export { newStamp } from "./record/id.ts";
export { toNdjson } from "./record/ndjson.ts";
export { FORMAT_VERSION, KINDS, OUTCOMES } from "./record/record.ts";
export { partsOf } from "./service/create.ts";
export { waitForInFlight } from "./service/in-flight.ts";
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
} from "./storage/sql/database.ts";
export { GUESSED_WRONG } from "./storage/sql/database.ts";
export { COLUMNS, type Row } from "./storage/sql/row.ts";
export { readMeta } from "./storage/sql/scan.ts";
export { sqlStore } from "./storage/sql-store.ts";
export { newSecret } from "./storage/sqlite/key-file.ts";
export type { ActivityCount } from "./trail/activity.ts";
export type { ChainExtent, TimeSpan, ValueCount } from "./trail/statistics.ts";
export { openTrail, type Trail } from "./trail/trail.ts";
export { verifyNdjson } from "./trail/verify-ndjson.ts";
export { verifyRecords } from "./trail/verify-records.ts";

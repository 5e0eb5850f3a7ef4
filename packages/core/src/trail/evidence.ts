// What the command and the portal need of verification, checkpoints and exports.
export { isInconclusive, type Verdict, verdictOf } from "../verify/report.ts";
export type { ToolOptions } from "../verify/verifier.ts";
export { acknowledge, planAcknowledgement, retireKey } from "./acknowledge.ts";
export { exportStream } from "./export.ts";
export { takeCheckpoint } from "./heads.ts";
export { placeFromEnvironment, withKept, withOwnCheckpoints } from "./kept-checkpoints.ts";
export { verifyNdjson, verifyRecords } from "./verify-records.ts";
export { readControl, verifyStore } from "./verify-store.ts";

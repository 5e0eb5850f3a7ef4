export { chainType } from "../format/chains.ts";
export { ERASABLE_PARTS, type ErasablePart } from "../record/record.ts";
export { eraseSubject, type JournalEraser } from "./erasure.ts";
export { findRemovals } from "./find-removals.ts";
export { hold, listHolds, release } from "./holds.ts";
export { purgeTenant } from "./purge.ts";
export type { Kept } from "./removal.ts";
export { type PruningPlan, planPruning, prune } from "./retention.ts";
export { exportSubject, refuseAmbiguous, streamSubject } from "./subject.ts";

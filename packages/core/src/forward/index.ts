// What the command and the portal need of forwarding, the feed and the encoders.
export { isBucket } from "../base/s3.ts";
export { toEcs } from "../encode/ecs.ts";
export { EXPORT_FORMATS, type ExportFormat, loadEncoder } from "../encode/formats.ts";
export { toOcsf } from "../encode/ocsf.ts";
export { escapeText, toNdjson } from "../record/ndjson.ts";
export { endPositions, readNext, subscribeTo } from "../trail/follow.ts";
export { forgetForwarder } from "../trail/forwarders.ts";
export { keepCheckpoint, readKeptCheckpoints } from "../trail/kept-checkpoints.ts";
export { readArchive } from "./archive.ts";
export { FORWARD_FORMATS, type ForwardFormat, RECEIVERS, type ReceiverName } from "./options.ts";
export { startForwarding } from "./start.ts";

export { AUDIT_PLUGIN_CODES, AuditError, type AuditErrorCode, type AuditStatus } from "./base/errors.ts";
export type { S3Credentials, S3Options } from "./base/s3.ts";
export type { Logger } from "./base/warnings.ts";
export type { Undelivered } from "./delivery/delivery.ts";
export { streamSink } from "./delivery/stream-sink.ts";
export type { ExportFormat } from "./encode/formats.ts";
export type { AuditActions, AuditEvent, ServiceEvent, TargetInput } from "./event/event.ts";
export type { LogOptions } from "./event/log-options.ts";
export type { PrincipalInput } from "./event/principal.ts";
export type { Checkpoint } from "./format/checkpoint.ts";
export type { Forwarder } from "./forward/forwarder.ts";
export type { ForwardOptions, Skip } from "./forward/options.ts";
export type { AnchorInput } from "./gate/inputs.ts";
export type { Executions } from "./gate/owner.ts";
export { decodeRecordRef, encodeRecordRef } from "./gate/record-ref.ts";
export type { RequestFields } from "./http/handler-context.ts";
export type { FinishedRequest } from "./policy/options.ts";
export type { Filter } from "./ports/filter.ts";
export type { Sink } from "./ports/sink.ts";
export type { StoreSink } from "./ports/store.ts";
export type {
  Access,
  AnchorResult,
  Attempt,
  DispatchContext,
  ExecuteInput,
  ExecuteResult,
  Execution,
  ExecutionRef,
  FinalAnswer,
  FinalObservation,
  LinkAnswer,
  PreparedAttempt,
  ResolveResult,
  SourceAudit,
  StepResult,
} from "./record/execution.ts";
export type { AuditRecord, Json, Kind, Outcome, Severity, Target, Via } from "./record/record.ts";
export { type MaskRule, maskObject } from "./redaction/mask.ts";
export { type RedactionRules, redactPayload } from "./redaction/payload.ts";
export type { CheckpointOptions } from "./service/checkpoint-options.ts";
export { type AuditContext, currentAudit } from "./service/context.ts";
export { createAuditService } from "./service/create.ts";
export type { Acknowledgement, ExportOptions } from "./service/evidence.ts";
export type { Health } from "./service/monitor.ts";
export type { AuditServiceOptions } from "./service/options.ts";
export type { RetentionOptions } from "./service/retention.ts";
export type { AuditService } from "./service/service.ts";
export type { TenantAudit } from "./service/tenant.ts";
export { type MemorySink, memorySink } from "./storage/sqlite/memory.ts";
export { type SqliteSinkOptions, sqliteSink } from "./storage/sqlite/sink.ts";
export type { Erasure, ErasureRequest } from "./trail/erasure.ts";
export type { Feed, FeedQuery } from "./trail/feed.ts";
export type { Hold, HoldRequest, ReleaseRequest } from "./trail/holds.ts";
export type { Purge, PurgeRequest } from "./trail/purge.ts";
export type { Page, Query } from "./trail/query.ts";
export type { Pruning } from "./trail/retention.ts";
export type { Grant } from "./trail/scope.ts";
export type { Subject, SubjectExport } from "./trail/subject.ts";
export type { Problem, Verification } from "./verify/report.ts";
export type { VerifyOptions } from "./verify/verifier.ts";

export type { Undelivered } from "./delivery/delivery.ts";
export { AUDIT_PLUGIN_CODES, AuditError, type AuditErrorCode, type AuditStatus } from "./errors.ts";
export type { AuditActions, AuditEvent, ServiceEvent } from "./event/event.ts";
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
} from "./execution/contract.ts";
export type { AnchorInput } from "./execution/inputs.ts";
export type { Executions } from "./execution/owner.ts";
export { decodeRecordRef, encodeRecordRef } from "./execution/record-ref.ts";
export type { Forwarder } from "./forward/forwarder.ts";
export type { ForwardOptions, Skip } from "./forward/options.ts";
export type { FinishedRequest } from "./policy/options.ts";
export type { AuditRecord, Json, Kind, Outcome, Severity, Target } from "./record/record.ts";
export { type MaskRule, maskObject } from "./redaction/mask.ts";
export { type RedactionRules, redactPayload } from "./redaction/payload.ts";
export { type AuditContext, currentAudit, type RequestFields } from "./request/context.ts";
export type { Checkpoint } from "./seal/checkpoint.ts";
export { createAuditService } from "./service/create.ts";
export type { Health } from "./service/monitor.ts";
export type { AuditServiceOptions, Logger } from "./service/options.ts";
export type { AuditService } from "./service/service.ts";
export type { Sink } from "./sinks/sink.ts";
export { streamSink } from "./sinks/stream.ts";
export { type MemorySink, memorySink } from "./stores/sqlite/memory.ts";
export { type SqliteSinkOptions, sqliteSink } from "./stores/sqlite/sink.ts";
export type { StoreSink } from "./stores/store.ts";
export type { Erasure } from "./trail/erasure.ts";
export type { Filter } from "./trail/filter.ts";
export type { Page, Query } from "./trail/query.ts";
export type { Pruning } from "./trail/retention.ts";
export type { Subject, SubjectExport } from "./trail/subject.ts";
export type { Problem, Verification } from "./verification/report.ts";
export type { VerifyOptions } from "./verification/verifier.ts";

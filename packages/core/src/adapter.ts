export { AUDIT_PLUGIN_CODES, AuditError } from "./base/errors.ts";
export type { AppCall } from "./http/app-call.ts";
export { FetchExchange, type FetchRuntime, fetchRuntime } from "./http/exchange/fetch-exchange.ts";
export type { Framework, Route } from "./http/framework.ts";
export { finishResponse, withAuditHeaders } from "./http/gate/fetch-response.ts";
export { type GateOptions, GatePolicy } from "./http/gate/gate-policy.ts";
export type { Refusal } from "./http/gate/headers.ts";
export { holdResponse, setAuditHeaders } from "./http/gate/held-response.ts";
export { HttpGate } from "./http/gate/http-gate.ts";
export { onServerListening } from "./http/listening.ts";
export type { OperationCall } from "./http/operations/operation.ts";
export {
  type EndStream,
  followIterable,
  type Library,
  OperationAuditor,
} from "./http/operations/operation-auditor.ts";

export { type AdapterOptions, type AuditHandle, Auditor } from "./service/auditor.ts";
export type { AuditContext, RequestAudit } from "./service/context.ts";

export { type PortalOptions, type PortalSettings, readPortalOptions } from "./service/portal-options.ts";

export type { AuditService } from "./service/service.ts";

export { AUDIT_PLUGIN_CODES, AuditError } from "./base/errors.ts";
export type { AppCall } from "./http/app-call.ts";
export { FetchExchange, type FetchRuntime } from "./http/exchange/fetch-exchange.ts";
export type { Framework, Route } from "./http/framework.ts";
export { finishResponse, withAuditHeaders } from "./http/gate/fetch-response.ts";
export { holdResponse, setAuditHeaders } from "./http/gate/held-response.ts";
export { type GateOptions, HttpGate } from "./http/gate/http-gate.ts";

export { type AdapterOptions, type AuditHandle, Auditor } from "./service/auditor.ts";
export type { AuditContext, RequestAudit } from "./service/context.ts";

export { type PortalOptions, type PortalSettings, readPortalOptions } from "./service/portal-options.ts";

export type { AuditService } from "./service/service.ts";

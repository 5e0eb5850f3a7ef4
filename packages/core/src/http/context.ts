export { type AuditContext, currentAudit } from "../service/context.ts";
export type { RequestFields } from "./handler-context.ts";

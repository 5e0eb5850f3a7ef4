import { auditStorage, type HandlerContext } from "../http/handler-context.ts";
import type { RequestAudit as AnyRequestAudit } from "../http/request-audit.ts";
import type { AuditService } from "./service.ts";

/** What a handler has at `c.get("audit")`, `request.audit` or `req.audit`. */
export type AuditContext = HandlerContext<AuditService>;

/** The same object as an adapter sees it, with the methods that report a request's stages. */
export type RequestAudit<Context> = AnyRequestAudit<Context, AuditService>;

/**
 * The context of the request that this code runs for. `undefined` outside a request, and without the
 * option `asyncContext: true`.
 *
 * @example
 * currentAudit()?.log({ action: "invoice.voided", target: { type: "invoice", id } });
 */
export function currentAudit(): AuditContext | undefined {
  return auditStorage.getStore() as AuditContext | undefined;
}

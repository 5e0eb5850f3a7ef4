import { type PortalOptions, readPortalOptions } from "@sealtrail/core/adapter";
import type { Portal } from "@sealtrail/portal";
import type { Request, RequestHandler } from "express";

export type AuditPortalOptions = PortalOptions<Request>;

/**
 * A tenant's own audit log, as a page and an API. Mount it behind the app's sign-in.
 *
 * @example
 * app.use("/settings/audit", auditPortal({ authorize: (req) => ({ tenant_id: req.user.team }) }));
 */
export function auditPortal(options: AuditPortalOptions): RequestHandler {
  const settings = readPortalOptions(options);
  let portal: Portal<Request> | undefined;
  return (req, res, next) => {
    import("@sealtrail/portal")
      .then(async ({ createPortal, sendResponse }) => {
        portal ??= createPortal(settings);
        await sendResponse(await portal(req, req, req.audit), res);
      })
      .catch(next);
  };
}

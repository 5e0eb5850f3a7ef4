import { type PortalOptions, readPortalOptions } from "@sealtrail/core/adapter";
import type { Portal } from "@sealtrail/portal";
import { type Context, Hono } from "hono";

export type AuditPortalOptions = PortalOptions<Context>;

/**
 * A tenant's own audit log, as a page and an API. Mount it behind the app's sign-in.
 *
 * @example
 * app.route("/settings/audit", auditPortal({ authorize: (c) => ({ tenant_id: c.get("user").team }) }));
 */
export function auditPortal(options: AuditPortalOptions): Hono {
  const settings = readPortalOptions(options);
  let loading: Promise<Portal<Context>> | undefined;

  async function answer(c: Context, path: string): Promise<Response> {
    loading ??= import("@sealtrail/portal").then(({ createPortal }) => createPortal(settings));
    const { method, url } = c.req.raw;
    return (await loading)({ method, url: path + new URL(url).search }, c, c.get("audit"));
  }

  return new Hono()
    .all("/api/:name", (c) => answer(c, `/api/${encodeURIComponent(c.req.param("name"))}`))
    .all("/:below{.+}", (c) => answer(c, "/unknown"))
    .all("/*", (c) => answer(c, "/"));
}

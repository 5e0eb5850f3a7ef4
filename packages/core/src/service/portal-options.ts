import * as z from "zod/mini";
import { functionSchema, hasMethod, parseInput } from "../base/input.ts";
import type { Grant } from "../trail/scope.ts";
import type { AuditService } from "./service.ts";

type Nothing = undefined | null | false | "" | 0;

export interface PortalOptions<Context> {
  /** Says whose log the caller may read. Nothing, or no `tenant_id`, gives a 403. */
  authorize(context: Context): Grant | Nothing | Promise<Grant | Nothing>;
  /** Default: the service of the adapter that is mounted before the portal. */
  service?: AuditService;
  /** Default: `Audit log`. */
  title?: string;
  /** Such as `#0f766e`. The page lightens or darkens it as far as contrast needs. */
  accent?: string;
  /** By action, such as `{ "member.role_changed": "Changed a role" }`. */
  labels?: Record<string, string>;
  /** A read that takes longer is stopped. Default: 5,000. */
  timeoutMs?: number;
}

export type PortalSettings<Context> = PortalOptions<Context> &
  Required<Pick<PortalOptions<Context>, "title" | "labels" | "timeoutMs">>;

/** Runs at the mount, where a mistake shows at once. The portal's own code is loaded by its first request. */
export function readPortalOptions<Context>(options: PortalOptions<Context>): PortalSettings<Context> {
  const schema = z.strictObject({
    authorize: functionSchema<PortalOptions<Context>["authorize"]>(),
    service: z.optional(
      z.custom<AuditService>(
        (value) => hasMethod(value, "forTenant"),
        "expected what createAuditService() gives",
      ),
    ),
    title: z._default(z.string().check(z.minLength(1)), "Audit log"),
    accent: z.optional(
      z.string().check(z.regex(/^#([\da-f]{3}){1,2}$/i, "expected a colour such as #0f766e")),
    ),
    labels: z._default(z.record(z.string(), z.string()), {}),
    timeoutMs: z._default(z.int().check(z.gte(1), z.lte(600_000)), 5000),
  });
  return parseInput("portal options", schema, options ?? {});
}

import * as z from "zod/mini";
import { parseInput } from "../base/input.ts";
import type { Forwarder } from "../forward/forwarder.ts";
import type { ForwardOptions } from "../forward/options.ts";
import type { Narrow } from "../forward/start.ts";
import { identitySchema } from "../ports/filter.ts";
import type { IdLike } from "../record/identity.ts";
import type { ExportOptions } from "../trail/export.ts";
import type { Feed, FeedQuery } from "../trail/feed.ts";
import { type Hold, hold, release } from "../trail/holds.ts";
import type { OrderRequest } from "../trail/order.ts";
import { type Purge, type PurgeRequest, purgeTenant } from "../trail/purge.ts";
import type { Page, Query } from "../trail/query.ts";
import { boundsOf, Scope } from "../trail/scope.ts";
import type { TrailAccess } from "./trail-access.ts";

/** The service's methods, for one tenant's records. Naming another tenant in any of them is an error. */
export interface TenantAudit {
  query(query?: Query): Promise<Page>;
  feed(query?: FeedQuery): Promise<Feed>;
  export(options?: ExportOptions): ReadableStream<Uint8Array>;
  forward(options: ForwardOptions): Forwarder;
  hold(order: OrderRequest): Promise<Hold>;
  /** `hold` says which, if there are several. */
  release(order: OrderRequest & { hold?: number }): Promise<Hold>;
  /** Removes all of the tenant's records, for good. */
  purge(order: PurgeRequest): Promise<Purge>;
}

export interface TenantMethods {
  /** With `restricted`, reads give only what the portal shows by default, and so can go to the customer. */
  forTenant(id: IdLike, options?: { restricted?: boolean }): TenantAudit;
}

const tenantSchema = z.object({
  id: identitySchema,
  options: z.strictObject({ restricted: z.optional(z.boolean()) }),
});

export function tenantMethods(
  access: TrailAccess,
  forward: (options: ForwardOptions, narrow: Narrow) => Forwarder,
): TenantMethods {
  return {
    forTenant(given, givenOptions = {}) {
      const { id, options } = parseInput("tenant", tenantSchema, { id: given, options: givenOptions });
      const bounds = options.restricted ? boundsOf({ tenant_id: id }) : { tenant_id: id, proof: true };
      const scope = new Scope(() => access.flushedTrail("Reading a tenant's records"), bounds);
      const forThisTenant = (order: OrderRequest): OrderRequest & { tenant_id: string } => {
        scope.select(parseInput("order", z.object({ tenant_id: z.optional(identitySchema) }), order));
        return { ...order, tenant_id: id };
      };
      return {
        query: (query) => scope.query(query),
        feed: (query) => scope.feed(query),
        export: (exportOptions) => scope.export(exportOptions),
        forward: (forwardOptions) => forward(forwardOptions, (filter) => scope.select(filter)),
        hold: async (order) => hold(await access.flushedTrail("A hold"), forThisTenant(order)),
        release: async (order) => release(await access.flushedTrail("A hold"), forThisTenant(order)),
        purge: async (order) =>
          purgeTenant(
            await access.flushedTrail("Purging"),
            id,
            forThisTenant(order),
            access.eraseFromJournals,
          ),
      };
    },
  };
}

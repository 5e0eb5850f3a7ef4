import { setTimeout as sleep } from "node:timers/promises";
import type { AuditError, AuditService, Grant } from "@sealtrail/core";
import type { PortalSettings, RequestAudit } from "@sealtrail/core/adapter";
import { boundsOf, invalidInput, messageOf, partsOf, Scope } from "@sealtrail/core/internal";
import { type Endpoint, scopedApi } from "../api.ts";
import { handle, type PortalRequest, Refusal, type Site } from "../handler.ts";
import { Lanes } from "./lanes.ts";
import { Looks, READ_ACTION } from "./looks.ts";

/** A look should include what its reader has just done, but must not wait for a store that is behind. */
const FLUSH_WAIT_MS = 100;

/** Answers one request under the mount. `audit` is the request's, if an adapter is mounted before the portal. */
export type Portal<Context> = (request: PortalRequest, context: Context, audit: unknown) => Promise<Response>;

export function createPortal<Context>(options: PortalSettings<Context>): Portal<Context> {
  const { authorize, title, accent, labels, timeoutMs } = options;
  const lanes = new Lanes();
  const looks = new Looks();

  function siteFor(grant: Grant, service: AuditService, audit: RequestAudit<Context> | undefined): Site {
    const { access, events } = partsOf(service);
    const bounds = { ...boundsOf(grant), timeout_ms: timeoutMs };
    const { tenant_id, proof } = bounds;
    const scope = new Scope(() => access.trail("The portal"), bounds);

    const flushed = (): Promise<unknown> => access.flushedTrail("The portal").catch(() => {});

    function record(name: string, params: URLSearchParams, answer: unknown): void {
      const details = looks.describe(JSON.stringify([tenant_id, audit?.callerId()]), name, params, answer);
      if (details === undefined) return;
      if (audit?.getLogger() === service) audit.logRead(tenant_id, details);
      else void events.logReserved(READ_ACTION, details, { actor: {}, tenant_id });
    }

    const api = scopedApi(scope, (read) => lanes.run(`download ${tenant_id}`, read));
    const recorded = Object.entries(api).map(([name, endpoint]): [string, Endpoint] => [
      name,
      async (params) => {
        const isListing = name === "records" || name === "feed" || name === "export";
        if (isListing) await Promise.race([flushed(), sleep(FLUSH_WAIT_MS)]);
        // Counts have a lane of their own, so that rows never wait for them.
        const lane = name === "activity" || name === "values" ? "counts" : name;
        const read = (): Promise<unknown> => lanes.run(`${lane} ${tenant_id}`, () => endpoint(params));
        const answer = await read().catch((error: AuditError) =>
          // A new service makes its store with its first write.
          error.reason === "no_store" ? flushed().then(read) : Promise.reject(error),
        );
        record(name, params, answer);
        return answer;
      },
    ]);
    const settings = { isOwner: false, title, accent, labels, refused: [...scope.refused], proof, timeoutMs };
    return { settings, api: Object.fromEntries(recorded) };
  }

  return async (request, context, found) => {
    const audit = (found ?? undefined) as RequestAudit<Context> | undefined;
    const service = options.service ?? audit?.getLogger();
    if (!service)
      throw invalidInput("auditPortal() needs the adapter to be mounted before it, or the option `service`.");
    // What `authorize` throws, and a grant that is malformed, are the app's to handle.
    const grant = await authorize(context);
    const isNobody = !grant || (typeof grant === "object" && (grant.tenant_id ?? "") === "");
    const site = isNobody ? undefined : siteFor(grant, service, audit);
    return handle(request, {
      admit: () => site ?? Promise.reject(new Refusal(403, "You do not have access to this audit log.")),
      explain(error) {
        partsOf(service).recorder.warn(`The portal could not read the store: ${messageOf(error)}`);
        return "The audit log is not available right now. Try again in a moment.";
      },
      frameAncestors: "'self'",
    });
  };
}

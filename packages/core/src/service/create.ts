import * as z from "zod/mini";
import { invalidInput } from "../base/errors.ts";
import { parseInput } from "../base/input.ts";
import { Warnings } from "../base/warnings.ts";
import { closedError, type Undelivered } from "../delivery/delivery.ts";
import { eraseFromJournals } from "../delivery/journal/abandoned.ts";
import type { EventLog } from "../event/event-log.ts";
import type { Keyring } from "../format/keys.ts";
import type { Forwarder } from "../forward/forwarder.ts";
import type { Gate } from "../gate/gate.ts";
import { OpenRequests } from "../http/open-requests.ts";
import type { Instruments } from "../metrics/instruments.ts";
import type { RequestSettings } from "../policy/options.ts";
import type { Draft } from "../record/draft.ts";
import type { Redactor } from "../redaction/redactor.ts";
import { Trail } from "../trail/trail.ts";
import { Checkpoints } from "./checkpoints.ts";
import { setUpEvents } from "./events.ts";
import { evidenceMethods } from "./evidence.ts";
import { forwardingMethods, forwardWithin } from "./forwarding.ts";
import { needsStore, setUpGate } from "./gate-setup.ts";
import { type AuditServiceOptions, millisecondsSchema, readOptions } from "./options.ts";
import { openOutlet } from "./outlet.ts";
import { Recorder } from "./recorder.ts";
import { retentionMethods } from "./retention.ts";
import type { AuditService } from "./service.ts";
import { shutDown } from "./shutdown.ts";
import { tenantMethods } from "./tenant.ts";
import type { TrailAccess } from "./trail-access.ts";

/** What the request lifecycle needs of a service. */
export interface ServiceParts {
  /** Written out, so that the published types need neither the recorder nor the options' schema. */
  recorder: {
    settings: RequestSettings & { instance: string; gate: { timeoutMs: number } };
    redactor: Redactor;
    instruments: Instruments;
    warn(message: string): void;
    store(draft: Draft): Promise<void>;
  };
  gate: Gate;
  access: TrailAccess;
  events: EventLog;
  requests: OpenRequests;
  /** Throws while there is no key to be had. */
  keys(): Keyring;
}

const partsByService = new WeakMap<AuditService, ServiceParts>();

export function partsOf(service: AuditService): ServiceParts {
  const parts = partsByService.get(service);
  if (!parts) throw invalidInput("Invalid options. service: expected what createAuditService() gives.");
  return parts;
}

const closeSchema = z.strictObject({ timeoutMs: z.optional(millisecondsSchema) });

/**
 * Starts an audit trail. Bad options throw; a store that cannot be opened is logged and retried.
 *
 * @example
 * const service = createAuditService({ sink: sqliteSink({ path }), secretKey });
 * await service.log({ action: "invoice.sent", principal_id: "billing-job" });
 */
export function createAuditService(options: AuditServiceOptions = {}): AuditService {
  const settings = readOptions(options);
  const warnings = new Warnings(settings.logger);
  const outlet = openOutlet(settings, warnings.warn);
  const { store, storeSink, keys } = outlet;
  const requests: OpenRequests = new OpenRequests(() => recorder.delivery.writeJournal());
  const recorder = new Recorder(settings, outlet, warnings, requests);
  const events = setUpEvents(recorder, keys);
  const { owner, gate } = setUpGate(recorder, store);
  const checkpoints = new Checkpoints(recorder, outlet);
  const { to, s3 } = settings.checkpoints ?? {};
  const storeTrail =
    store && new Trail(store, keys, settings.subjectTypes, to === undefined ? undefined : { to, s3 });
  const forwarders: Forwarder[] = [];
  let closing: Promise<Undelivered> | undefined;

  function trailFor(what: string): Trail {
    if (!storeTrail) throw needsStore(what);
    if (recorder.isClosed) throw closedError();
    return storeTrail;
  }

  async function flushedTrail(what: string): Promise<Trail> {
    const trail = trailFor(what);
    await recorder.flush();
    return trail;
  }

  const access: TrailAccess = {
    trail: trailFor,
    flushedTrail,
    keys,
    async eraseFromJournals(partsToErase) {
      const inJournals =
        storeSink && !storeSink.volatile
          ? eraseFromJournals({ sink: storeSink, keys: keys(), storeId: outlet.spool?.storeId }, partsToErase)
          : undefined;
      const inOutbox = await recorder.outbox?.erase(partsToErase);
      return { left: (inJournals?.left ?? 0) + (inOutbox?.left ?? 0) };
    },
  };
  const service: AuditService = {
    log: (event, logOptions) => events.log(event, undefined, logOptions),
    getLogger: () => service,
    query: async (query) => (await flushedTrail("query()")).query(query),

    ...evidenceMethods(access, recorder, checkpoints, store),
    ...retentionMethods(access, settings),
    execute: (input, dispatch) => gate.execute(input, dispatch),
    executions: owner,

    ...forwardingMethods(access, recorder, forwarders),
    ...tenantMethods(access, forwardWithin(access, recorder, forwarders)),
    health: () => recorder.health(),
    flush: () => recorder.flushAll(),
    async close(closeOptions = {}) {
      const { timeoutMs } = parseInput("close options", closeSchema, closeOptions);
      closing ??= shutDown({ recorder, requests, gate, checkpoints, forwarders, store }, timeoutMs);
      return closing;
    },
  };
  partsByService.set(service, { recorder, gate, access, events, requests, keys });
  return service;
}

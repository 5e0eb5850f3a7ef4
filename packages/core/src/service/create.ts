import * as z from "zod";
import { closedError, type Undelivered } from "../delivery/delivery.ts";
import { invalidInput } from "../errors.ts";
import type { Gate } from "../execution/gate.ts";
import { type Forwarder, startForwarding } from "../forward/forwarder.ts";
import { functionSchema, parseInput } from "../input.ts";
import type { AuditRecord } from "../record/record.ts";
import type { Checkpoint } from "../seal/checkpoint.ts";
import { Trail } from "../trail/trail.ts";
import { verifyRecords } from "../verification/verify-records.ts";
import { Checkpoints } from "./checkpoints.ts";
import { needsStore, setUpGate } from "./gate-setup.ts";
import { type AuditServiceOptions, millisecondsSchema, readOptions } from "./options.ts";
import { openOutlet } from "./outlet.ts";
import { Recorder } from "./recorder.ts";
import type { AuditService } from "./service.ts";
import { shutDown } from "./shutdown.ts";
import { Warnings } from "./warnings.ts";

const DAY_MS = 86_400_000;

/** What the request lifecycle needs of a service. */
export interface ServiceParts {
  recorder: Recorder;
  gate: Gate;
}

const partsByService = new WeakMap<AuditService, ServiceParts>();

export function partsOf(service: AuditService): ServiceParts {
  const parts = partsByService.get(service);
  if (!parts) throw invalidInput("Invalid options. service: expected what createAuditService() gives.");
  return parts;
}

const closeSchema = z.strictObject({ timeoutMs: millisecondsSchema.default(5000) });
const recordsSchema = z
  .array(z.unknown(), "expected an array of records, or undefined for the whole store")
  .optional();
const verifySchema = z.strictObject({
  checkpoint: z.custom<Checkpoint | string>().optional(),
  publicKey: z.string().optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: functionSchema<(checked: number) => void>().optional(),
});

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
  const { store, keys } = outlet;
  const recorder = new Recorder(settings, outlet, warnings);
  const { owner, gate } = setUpGate(recorder, store);
  const checkpoints = new Checkpoints(recorder, outlet);
  const storeTrail = store && new Trail(store, keys, settings.subjectTypes);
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

  const service: AuditService = {
    log: (event) => recorder.logTrusted(event),
    getLogger: () => service,
    query: async (query) => (await flushedTrail("query()")).query(query),

    async verifyChainIntegrity(given, verifyOptions = {}) {
      const records = parseInput("records", recordsSchema, given) as AuditRecord[] | undefined;
      const checked = parseInput("verification options", verifySchema, verifyOptions);
      if (!records) {
        const trail = trailFor("Verifying without records");
        await recorder.settle();
        return trail.verify(checked);
      }
      const source = { records, complete: checked.checkpoint !== undefined, unordered: true };
      return verifyRecords(
        { ...source, store: recorder.isClosed ? undefined : store?.reader },
        checked.publicKey ? undefined : keys(),
        checked,
      );
    },
    checkpoint: () => (recorder.isClosed ? Promise.reject(closedError()) : checkpoints.sign()),
    publicKey: () => keys().current.publicKey(),

    exportGDPRData: async (subject, signal) =>
      (await flushedTrail("Exporting")).exportSubject(subject, signal),
    eraseGDPRData: async (subject, signal) => (await flushedTrail("Erasing")).erase(subject, signal),
    async applyRetentionPolicy(signal) {
      const trail = await flushedTrail("Pruning");
      const { retention, instance } = settings;
      if (!retention) return { pruned: 0, prefixes: [] };
      return trail.prune({ before: new Date(Date.now() - retention.maxAgeDays * DAY_MS), instance, signal });
    },

    execute: (input, dispatch) => gate.execute(input, dispatch),
    executions: owner,

    forward(forwardOptions) {
      const forwarder = startForwarding(trailFor("Forwarding"), forwardOptions, {
        warn: warnings.warn,
        instruments: recorder.instruments,
        flush: () => recorder.flush(),
      });
      forwarders.push(forwarder);
      return forwarder;
    },

    health: () => recorder.health(),
    flush: () => recorder.flush(),
    async close(closeOptions = {}) {
      const { timeoutMs } = parseInput("close options", closeSchema, closeOptions);
      closing ??= shutDown({ recorder, gate, checkpoints, forwarders, store }, timeoutMs);
      return closing;
    },
  };
  partsByService.set(service, { recorder, gate });
  return service;
}

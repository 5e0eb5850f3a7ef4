import assert from "node:assert/strict";
import type { AuditService } from "sealtrail";
import type { Draft, Store } from "sealtrail/internal";
import { load } from "../builds.ts";
import type { Place } from "../stores/place.ts";
import { newPlace, removePlace } from "../stores/places.ts";
import { databaseSink } from "../stores/service.ts";
import { type Figure, inRounds, millisecondsOf, type Site, TARGETS, timeAt } from "./protocol.ts";
import { draftAt, type Internals } from "./records.ts";

const BATCH = 500;
const TIMED_RECORDS = 20_000;
const TIMED_EXECUTIONS = 5000;
const CALLERS = 64;
/** Each is two records. */
const EXECUTION_SHARE = 0.01;

const internalsOf = (site: Site): Promise<Internals> => load(site, site.baseline ? "/store" : "/internal");

/** Below the service, which would give every record the present time. */
async function openStore({ keySource }: Internals, site: Site, place: Place): Promise<Store> {
  const sink = await databaseSink(place, site);
  const keys = keySource({ secretKey: place.secretKey }, sink, false);
  return sink.openStore({ instance: "default", capacity: Infinity, createSealed: true, keys });
}

const commit = (store: Store, drafts: Draft[]): Promise<unknown> =>
  store.ledger.commit({ drafts, resent: false, steps: [] });

export async function execute(service: AuditService, index: number): Promise<void> {
  const input = {
    principal_ref: `user-${index % 1000}`,
    operation_id: "payout.create",
    access: "write",
  } as const;
  const { audit_status } = await service.execute(input, () => {});
  assert.equal(audit_status, "complete");
}

async function executeMany(service: AuditService, count: number): Promise<void> {
  let next = 0;
  const caller = async (): Promise<void> => {
    while (next < count) await execute(service, next++);
  };
  await Promise.all(Array.from({ length: CALLERS }, caller));
}

const executionsIn = ({ size }: Site): number => Math.floor(size * EXECUTION_SHARE);

export async function writeHistory(site: Site): Promise<void> {
  const count = site.size - 2 * executionsIn(site);
  const internals = await internalsOf(site);
  const store = await openStore(internals, site, site.place);
  let committing: Promise<unknown> | undefined;
  for (let done = 0; done < count; done += BATCH) {
    const drafts = Array.from({ length: Math.min(BATCH, count - done) }, (_, offset) => {
      const progress = (done + offset) / count;
      return draftAt(internals, timeAt(site, progress), done + offset, progress);
    });
    await committing;
    committing = commit(store, drafts);
  }
  await committing;
  await store.close();
}

export async function addExecutions(service: AuditService, site: Site): Promise<Figure[]> {
  await executeMany(service, executionsIn(site));
  return [];
}

/** Microseconds a record, after a warm-up. */
async function writeCost(site: Site, place: Place): Promise<{ wall: number; cpu: number }> {
  const internals = await internalsOf(site);
  const store = await openStore(internals, site, place);
  const newBatches = (records: number): Draft[][] =>
    Array.from({ length: records / BATCH }, () =>
      Array.from({ length: BATCH }, (_, offset) => draftAt(internals, Date.now(), site.size + offset, 1)),
    );
  for (const drafts of newBatches(TIMED_RECORDS / 10)) await commit(store, drafts);
  const batches = newBatches(TIMED_RECORDS);
  const before = process.cpuUsage();
  const ms = await millisecondsOf(async () => {
    for (const drafts of batches) await commit(store, drafts);
  });
  const { user, system } = process.cpuUsage(before);
  await store.close();
  return { wall: (ms * 1000) / TIMED_RECORDS, cpu: (user + system) / TIMED_RECORDS };
}

export function logMany(service: AuditService, count: number): void {
  for (let index = 0; index < count; index++) {
    service.log({
      action: "order.changed",
      principal_id: `user-${index % 1000}`,
      tenant_id: `tenant-${index % 100}`,
      target: { type: "order", id: `order-${index}` },
      details: { amount: index, currency: "EUR", reason: "customer request" },
    });
  }
}

export async function writes(service: AuditService, site: Site, rounds: number): Promise<Figure[]> {
  const costs = await inRounds(rounds, async () => {
    const place = newPlace(site.place.dir);
    const empty = await writeCost(site, place).finally(() => removePlace(place, site.store));
    return { empty, full: await writeCost(site, site.place) };
  });
  const rates = (count: number, work: () => Promise<void>): Promise<number[]> =>
    inRounds(rounds, async () => (count * 1000) / (await millisecondsOf(work)));
  return [
    { name: "a record, into an empty store", unit: "µs", values: costs.map(({ empty }) => empty.wall) },
    { name: "a record, into the full store", unit: "µs", values: costs.map(({ full }) => full.wall) },
    { name: "a record, into the full store", unit: "CPU µs", values: costs.map(({ full }) => full.cpu) },
    {
      name: "full against empty",
      unit: "x",
      values: costs.map(({ empty, full }) => full.wall / empty.wall),
      target: TARGETS.writeGrowth,
    },
    {
      name: "`log()`, until stored",
      unit: "a second",
      values: await rates(TIMED_RECORDS, () => {
        logMany(service, TIMED_RECORDS);
        return service.flush();
      }),
    },
    {
      name: `\`execute()\`, ${CALLERS} at a time`,
      unit: "a second",
      values: await rates(TIMED_EXECUTIONS, () => executeMany(service, TIMED_EXECUTIONS)),
    },
  ];
}

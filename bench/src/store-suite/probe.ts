// A process on the Node under test, which uses the library as an app does and prints its figures.
import assert from "node:assert/strict";
import type { AuditService } from "sealtrail";
import { openService } from "../stores/service.ts";
import { feed } from "./feed.ts";
import { leaveJournal } from "./outage.ts";
import { outbox } from "./outbox.ts";
import { portal } from "./portal.ts";
import type { Figure, Site } from "./protocol.ts";
import { queries } from "./queries.ts";
import { erasure, expiringReads, pruning } from "./removals.ts";
import { stalls } from "./stalls.ts";
import { addExecutions, logMany, writeHistory, writes } from "./writes.ts";

/** At 100 records a second. */
const RECORDS_A_MINUTE = 6000;

async function verify(service: AuditService, site: Site): Promise<Figure[]> {
  const { ok, checked, problems } = await service.verifyChainIntegrity();
  assert.ok(ok && checked >= site.size, `${checked} records were checked. ${problems[0]?.message ?? ""}`);
  return [];
}

async function addMinute(service: AuditService): Promise<Figure[]> {
  logMany(service, RECORDS_A_MINUTE);
  await service.flush();
  return [];
}

const TASKS = {
  fill: addExecutions,
  addMinute,
  queries,
  portal,
  feed,
  verify,
  stalls,
  writes,
  outbox,
  erasure,
  pruning,
};
export type Task = keyof typeof TASKS | "leaveJournal";

const [task, siteJson, rounds] = process.argv.slice(2) as [Task, string, string];
const site: Site = JSON.parse(siteJson);
if (task === "leaveJournal") await leaveJournal(site);
else {
  // Before any service starts: its `audit.started` would head the chain, and keep all of it from being pruned.
  if (task === "fill") await writeHistory(site);
  const options = task === "pruning" ? { retention: expiringReads(site) } : {};
  const { service, close } = await openService(site.place, site, options);
  const figures = await TASKS[task](service, site, Number(rounds));
  await close();
  console.log(JSON.stringify(figures));
}

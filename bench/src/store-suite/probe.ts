// A process on the Node under test, which uses the library as an app does and prints its figures.
import assert from "node:assert/strict";
import type { AuditService } from "sealtrail";
import { openService } from "../stores/service.ts";
import { type Figure, inRounds, millisecondsOf, type Site } from "./protocol.ts";
import { queries } from "./queries.ts";
import { stalls } from "./stalls.ts";
import { addExecutions, writeHistory, writes } from "./writes.ts";

async function verify(service: AuditService, site: Site): Promise<Figure[]> {
  const { ok, checked, problems } = await service.verifyChainIntegrity();
  assert.ok(ok && checked >= site.size, `${checked} records were checked. ${problems[0]?.message ?? ""}`);
  return [];
}

async function erasure(service: AuditService, _site: Site, rounds: number): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, rank] of Object.entries({ "0.1%": 100, "1%": 10 })) {
    const values = await inRounds(rounds, (round) =>
      millisecondsOf(async () => {
        const { erased } = await service.eraseGDPRData({ id: `user-${rank + round}`, all_tenants: true });
        assert.ok(erased > 0, "Nothing was erased.");
      }),
    );
    figures.push({ name: `\`eraseGDPRData()\`, a person in ${name} of the records`, unit: "ms", values });
  }
  return figures;
}

const TASKS = { fill: addExecutions, queries, verify, stalls, writes, erasure };
export type Task = keyof typeof TASKS;

const [task, siteJson, rounds] = process.argv.slice(2) as [Task, string, string];
const site: Site = JSON.parse(siteJson);
// Before any service starts: its `audit.started` would head the chain, and keep all of it from being pruned.
if (task === "fill") await writeHistory(site);
const { service, close } = await openService(site.place, site);
const figures = await TASKS[task](service, site, Number(rounds));
await close();
console.log(JSON.stringify(figures));

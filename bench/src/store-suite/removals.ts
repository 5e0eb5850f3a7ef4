import assert from "node:assert/strict";
import type { AuditService, RetentionOptions } from "sealtrail";
import { DAY_MS, type Figure, inRounds, millisecondsOf, type Site, TARGETS, timeAt } from "./protocol.ts";
import { feel } from "./stalls.ts";
import { execute } from "./writes.ts";

export async function erasure(service: AuditService, _site: Site, rounds: number): Promise<Figure[]> {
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

/** Reads expire after the last third of the history, which leaves a stub for about a quarter of the records. */
export function expiringReads(site: Site): RetentionOptions {
  const maxAgeDays = (Date.now() - timeAt(site, 2 / 3)) / DAY_MS;
  return { rules: [{ match: { kind: "request", method: "GET" }, maxAgeDays }] };
}

export async function pruning(service: AuditService): Promise<Figure[]> {
  await execute(service, 0);
  let pruned = 0;
  let ms = 0;
  const felt = await feel(service, async () => {
    ms = await millisecondsOf(async () => ({ pruned } = await service.applyRetentionPolicy()));
  });
  assert.ok(pruned > 0, "Nothing was pruned.");
  const name = "pruning old GET requests, with its checks";
  return [
    { name, unit: "records", values: [pruned] },
    { name, unit: "records a second", values: [(pruned * 1000) / ms], target: TARGETS.pruningRate },
    ...Object.entries(felt).map(([measure, value]) => ({
      name: `meanwhile: ${measure}`,
      unit: "ms",
      values: [value],
      target: measure === "gate, p99" ? TARGETS.gateP99Ms : undefined,
    })),
  ];
}

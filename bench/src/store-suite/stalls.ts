import assert from "node:assert/strict";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import type { AuditService } from "sealtrail";
import { percentile } from "../report/figures.ts";
import { type Figure, inRounds, millisecondsOf, type Site } from "./protocol.ts";
import { execute } from "./writes.ts";

const PAUSE_MS = 2;
const SPELL_MS = 1000;

/** What an app that passes the gate every few milliseconds feels while `work` runs. */
export async function feel(
  service: AuditService,
  work: () => Promise<unknown>,
): Promise<Record<string, number>> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  const latencies: number[] = [];
  let isWorking = true;
  const passGate = async (): Promise<void> => {
    while (isWorking) {
      latencies.push(await millisecondsOf(() => execute(service, latencies.length)));
      await sleep(PAUSE_MS);
    }
  };
  delay.enable();
  await Promise.all([passGate(), work().finally(() => (isWorking = false))]);
  delay.disable();
  return {
    "event-loop delay, p99": delay.percentile(99) / 1e6,
    "event-loop delay, longest": delay.max / 1e6,
    "gate, p99": percentile(latencies, 99),
    "gate, longest": percentile(latencies, 100),
  };
}

export async function stalls(service: AuditService, _site: Site, rounds: number): Promise<Figure[]> {
  const situations = {
    "at rest": () => sleep(SPELL_MS),
    "during long queries": async () => {
      for (const end = performance.now() + SPELL_MS; performance.now() < end; )
        await service.query({ status: 418 });
    },
    "during a verification": async () => assert.ok((await service.verifyChainIntegrity()).ok),
  };
  await execute(service, 0);
  const figures: Figure[] = [];
  for (const [situation, work] of Object.entries(situations)) {
    const felt = await inRounds(rounds, () => feel(service, work));
    for (const name of Object.keys(felt[0] ?? {})) {
      figures.push({
        name: `${situation}: ${name}`,
        unit: "ms",
        values: felt.map((one) => one[name] as number),
      });
    }
  }
  return figures;
}

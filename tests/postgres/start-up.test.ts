import { expect, it } from "vitest";
import { describePostgres } from "../support/postgres.ts";
import { eventually, newTarget, PAYOUT, problemsOf, relayTo, serviceOn } from "./fixtures.ts";

const OPTIONS = { gate: { timeoutMs: 30_000 }, outbox: false };

// Gated requests wait meanwhile, and behind a slow network each round trip uses up some of gate.timeoutMs.
describePostgres("processes that start together", (postgres) => {
  it("one that loses the first chains takes new ones, in few round trips on one connection", async () => {
    const target = newTarget(postgres);
    const relay = await relayTo(postgres.url);
    const connections = new Set();
    let roundTrips = 0;
    let release: (() => void) | undefined;
    relay.pass = (chunk, { upstream }) => {
      connections.add(upstream);
      if (release) return ++roundTrips;
      if (!/INSERT INTO \S+audit_log/.test(String(chunk))) return true;
      release = () => upstream.write(chunk);
      return false;
    };
    const loser = serviceOn({ ...target, connectionString: relay.url }, OPTIONS);
    const admitted = loser.execute(PAYOUT, () => [roundTrips, connections.size]);
    await eventually(() => expect(release).toBeDefined());
    const winner = serviceOn(target, OPTIONS);
    await winner.execute(PAYOUT, () => {});
    release();
    const [trips, used] = (await admitted).result;
    expect([trips <= 8, used], `${trips} round trips`).toEqual([true, 1]);
    expect(await problemsOf(winner)).toEqual([]);
  });
});

import { expect, it, vi } from "vitest";
import { describePostgres } from "../support/postgres.ts";
import { holdChain, newTarget, PAYOUT, problemsOf, relayTo, serviceOn } from "./fixtures.ts";

describePostgres("a process that is its chains' only writer", (postgres) => {
  /** A service whose next commit takes it that nobody else has written. */
  async function busyService(options) {
    const target = newTarget(postgres);
    const relay = await relayTo(postgres.url);
    const sent = [];
    relay.pass = (chunk) => sent.push(String(chunk));
    const service = serviceOn({ ...target, connectionString: relay.url }, options);
    const other = serviceOn(target, options);
    await other.flush();
    // A clock that stands still keeps the service busy, however slow the machine is.
    vi.useFakeTimers({ toFake: ["Date"] });
    for (let round = 0; round < 12; round++)
      await service.execute(PAYOUT, () => service.log({ action: "warm" }));
    sent.length = 0;
    const hasGuessed = () => sent.some((text) => text.includes("SKIP LOCKED"));
    return { target, service, other, sent, hasGuessed };
  }
  const test = (title, body) => it(title, () => body().finally(() => vi.useRealTimers()));

  test("commits in one round trip", async () => {
    const { service, sent } = await busyService();
    await service.log({ action: "quick" });
    expect(sent.filter((text) => text.includes("BEGIN") || text.includes("COMMIT"))).toEqual([
      expect.stringMatching(/BEGIN.*INSERT.*COMMIT/s),
    ]);
    expect(await problemsOf(service)).toEqual([]);
  });

  test("asks first after a rest", async () => {
    const { service, hasGuessed } = await busyService();
    vi.setSystemTime(Date.now() + 1000);
    await service.log({ action: "rested" });
    expect(hasGuessed()).toBe(false);
  });

  test("follows another writer's record on the same connection, and reports no fault", async () => {
    const { service, other, sent, hasGuessed } = await busyService();
    await other.log({ action: "theirs" });
    await service.log({ action: "ours" });
    expect(hasGuessed()).toBe(true);
    expect(sent.join()).not.toMatch(/application_name|audit_meta/);
    const [ours, theirs] = (await service.query({ limit: 2 })).records;
    expect(ours).toMatchObject({ action: "ours", prev_hash: theirs.hash });
    expect(await problemsOf(service)).toEqual([]);
    expect(service.warnings).toEqual([]);
  });

  test("counts the other's executions against the capacity", async () => {
    const { service, other, hasGuessed } = await busyService({ gate: { capacity: 13 } });
    await other.execute(PAYOUT, () => {});
    await expect(service.execute(PAYOUT, () => {})).rejects.toMatchObject({ reason: "capacity" });
    expect(hasGuessed()).toBe(true);
  });

  test("does not vouch for a head that was edited", async () => {
    const { target, service, hasGuessed } = await busyService();
    const entries = `${target.schema}.audit_entries`;
    await postgres.sql(`UPDATE ${entries} SET hash = md5(hash) WHERE chain = 'trail:default'
      AND seq = (SELECT max(seq) FROM ${entries} WHERE chain = 'trail:default')`);
    await service.log({ action: "after" });
    expect(hasGuessed()).toBe(true);
    const { records } = await service.query({ kind: "system", action: "audit.break" });
    expect(records).toHaveLength(1);
  });

  test("erases a waiting record of a subject whom another process has erased", async () => {
    const { service, other, hasGuessed } = await busyService();
    vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"] });
    service.log({ action: "late", principal_id: "u9" });
    await other.eraseGDPRData("u9");
    await service.flush();
    expect(hasGuessed()).toBe(true);
    const { records } = await service.query({ action: "late" });
    expect(records.map(({ principal_id }) => principal_id)).toEqual([undefined]);
  });

  test("stores no anchor whose caller gave up while the chain was locked", async () => {
    const { target, service, hasGuessed } = await busyService({ gate: { timeoutMs: 1000 } });
    const letGo = await holdChain(target, "execution:default");
    await expect(service.execute(PAYOUT, () => {})).rejects.toMatchObject({ reason: "unavailable" });
    await letGo();
    await service.log({ action: "after" });
    expect(hasGuessed()).toBe(true);
    const { records } = await service.query({ kind: "execution", action: "audit.anchor" });
    expect(records).toHaveLength(12);
  });
});

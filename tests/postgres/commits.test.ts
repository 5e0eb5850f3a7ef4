import { afterEach, expect, it, vi } from "vitest";
import { describePostgres } from "../support/postgres.ts";
import { eventually, holdTables, newTarget, PAYOUT, problemsOf, relayTo, serviceOn } from "./fixtures.ts";

describePostgres("a commit to PostgreSQL", (postgres) => {
  /** Two services that have settled in a slot each. */
  async function busyService(options) {
    const target = newTarget(postgres);
    const relay = await relayTo(postgres.url);
    const sent = [];
    relay.pass = (_, { statements }) => sent.push(statements.map(({ text }) => text).join(";"));
    // The outbox would poll through the relay too.
    const service = serviceOn({ ...target, connectionString: relay.url }, { ...options, outbox: false });
    const other = serviceOn(target, options);
    for (let round = 0; round < 4; round++) {
      for (const one of [service, other]) await one.execute(PAYOUT, () => one.log({ action: "warm" }));
    }
    sent.length = 0;
    return { target, service, other, sent, relay };
  }
  afterEach(() => vi.useRealTimers());

  it("commits in one round trip", async () => {
    const { service, sent } = await busyService();
    await service.log({ action: "quick" });
    expect(sent.filter((text) => text.includes("BEGIN") || text.includes("COMMIT"))).toEqual([
      expect.stringMatching(/BEGIN.*INSERT.*COMMIT/s),
    ]);
    expect(await problemsOf(service)).toEqual([]);
  });

  it("stays one round trip beside another writer, for the gate too", async () => {
    const { service, other, sent } = await busyService();
    await other.execute(PAYOUT, () => other.log({ action: "theirs" }));
    await service.execute(PAYOUT, () => {});
    expect(sent).toEqual(Array(2).fill(expect.stringMatching(/BEGIN.*INSERT.*COMMIT/s)));
    expect(await problemsOf(service)).toEqual([]);
    expect(service.warnings).toEqual([]);
  });

  it("is planned once for a connection, and anew after a failure", async () => {
    const { target, service, relay } = await busyService();
    const parsed = [];
    relay.pass = (chunk) => parsed.push(chunk.includes("INSERT"));
    await service.execute(PAYOUT, () => {});
    expect(parsed).toEqual([false, false]);

    const { audit_ref } = await service.execute(PAYOUT, () => {});
    const repeating = serviceOn(
      { ...target, connectionString: relay.url },
      { gate: { allocateRef: () => refs.shift() } },
    );
    const refs = ["new-1", audit_ref, "new-2"];
    await repeating.execute(PAYOUT, () => {});
    await expect(repeating.execute(PAYOUT, () => {})).rejects.toMatchObject({ reason: "unavailable" });
    expect(await repeating.execute(PAYOUT, () => {})).toMatchObject({ audit_status: "complete" });
    expect(await problemsOf(service)).toEqual([]);
  });

  it("that stalls just before its end holds up no other writer's gate", async () => {
    const { service, other, relay } = await busyService();
    let resume = null;
    relay.pass = (chunk, { upstream, statements }) => {
      const end = statements.find(({ text }) => text === "COMMIT")?.at;
      if (end === undefined || resume) return true;
      upstream.write(chunk.subarray(0, end));
      resume = () => upstream.write(chunk.subarray(end));
      return false;
    };
    const stalled = service.execute(PAYOUT, () => {});
    await eventually(async () =>
      expect(await postgres.sql("SELECT FROM pg_locks WHERE locktype = 'transactionid'")).not.toEqual([]),
    );
    expect(await other.execute(PAYOUT, () => other.log({ action: "warm" }))).toMatchObject({
      audit_status: "complete",
    });
    resume();
    await stalled;
    expect(await problemsOf(other)).toEqual([]);
  });

  it.each([
    ["cut_off", "AND seq > 2"],
    ["chain_removed", ""],
  ])("seals the other chains' heads, so that %s shows with the secret key alone", async (reason, rows) => {
    const { target, service, other } = await busyService();
    const [{ chain }] = (await other.query({ limit: 1 })).records;
    await other.close();
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
    await service.log({ action: "a.minute.on" });
    await postgres.sql(`DELETE FROM ${target.schema}.audit_log WHERE chain = '${chain}' ${rows}`);
    expect(await problemsOf(service)).toMatchObject([{ reason }]);
  });

  it("counts the other's executions against the capacity", async () => {
    const { service, other } = await busyService({ gate: { capacity: 9 } });
    await other.execute(PAYOUT, () => {});
    await expect(service.execute(PAYOUT, () => {})).rejects.toMatchObject({ reason: "capacity" });
  });

  it("does not vouch for a head that was edited", async () => {
    const { target, service } = await busyService();
    const entries = `${target.schema}.audit_log`;
    await postgres.sql(`UPDATE ${entries} SET seal = overlay(seal PLACING sha256(seal) FROM 33)
      WHERE (chain, seq) IN (SELECT chain, max(seq) FROM ${entries} GROUP BY 1)`);
    await service.log({ action: "after" });
    const { records } = await service.query({ kind: "system", action: "audit.break" });
    expect(records).toHaveLength(1);
  });

  it("erases a waiting record of a subject whom another process has erased", async () => {
    const { service, other } = await busyService();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    service.log({ action: "late", principal_id: "u9" });
    await other.eraseGDPRData("u9");
    vi.useRealTimers();
    const { records } = await service.query({ action: "late" });
    expect(records.map(({ principal_id }) => principal_id)).toEqual([undefined]);
  });

  it("closes an anchor as not attempted if its caller gave up while the table was locked", async () => {
    const { target, service } = await busyService({ gate: { timeoutMs: 1000 } });
    const letGo = await holdTables(target);
    await expect(service.execute(PAYOUT, () => {})).rejects.toMatchObject({ reason: "unavailable" });
    await letGo();
    await service.log({ action: "after" });
    await eventually(async () => expect(await service.executions.listIncomplete()).toEqual([]));
    const { records } = await service.query({ kind: "execution", limit: 1 });
    expect(records).toMatchObject([{ execution: { step: "final", code: "not_attempted" } }]);
  });
});

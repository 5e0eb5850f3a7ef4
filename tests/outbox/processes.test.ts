import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { eventually, newTarget, serviceOn } from "../postgres/fixtures.ts";
import { buildProgram, startProgram } from "../support/child.ts";
import { describePostgres } from "../support/postgres.ts";
import { SECRET_KEY, scratchFolder, scratchService } from "../support/scratch.ts";
import { inTransaction, poolOn, rowsIn } from "./fixtures.ts";

const APP = await buildProgram('import "./outbox/app.ts";');

async function recordsOf(service, action) {
  const all = [];
  for (let page = {}; ; ) {
    page = await service.feed({ action, after: page.cursor, limit: 1000 });
    if (page.records.length === 0) return all;
    all.push(...page.records);
  }
}

describePostgres("processes that share an outbox", (postgres) => {
  describe.each(["PostgreSQL", "SQLite"])("and a store in %s", (store) => {
    async function setUp() {
      const target = newTarget(postgres);
      const path = store === "SQLite" ? join(scratchFolder(), "audit.db") : undefined;
      await postgres.sql(
        `CREATE SCHEMA ${target.schema}; CREATE TABLE ${target.schema}.payments (id serial)`,
      );
      return {
        target,
        open: () => (path ? scratchService({ path, outbox: target }).service : serviceOn(target)),
        start: (task) =>
          startProgram(APP, {
            args: [JSON.stringify({ task, ...target, path })],
            env: { SEALTRAIL_SECRET_KEY: SECRET_KEY },
          }),
      };
    }

    it("store each committed event once, though they are killed or paused and a commit is late", async () => {
      const { target, open, start } = await setUp();
      const service = open();
      await inTransaction(poolOn(postgres.url), async (tx) => {
        await tx.query(`INSERT INTO ${target.schema}.payments VALUES (0)`);
        await service.log({ action: "paid", details: 0 }, { tx });
        const workAndStop = async (signal) => {
          const { child, nextLine, ended } = start("work");
          await nextLine();
          await sleep(Math.random() * 200);
          child.kill(signal);
          if (signal === "SIGKILL") expect(await ended).toMatchObject({ signal, stderr: "" });
        };
        // A process that is paused inside SQLite holds that file's lock.
        const last = store === "SQLite" ? "SIGKILL" : "SIGSTOP";
        await Promise.all(
          ["SIGKILL", last, "SIGKILL"].map((signal) =>
            workAndStop("SIGKILL").then(() => workAndStop(signal)),
          ),
        );
      });
      await eventually(async () => expect(await rowsIn(postgres, target)).toEqual([]));

      const committed = await postgres.sql(`SELECT id FROM ${target.schema}.payments ORDER BY id`);
      const stored = (await recordsOf(service, "paid")).map(({ details }) => details);
      expect(committed.length).toBeGreaterThan(50);
      expect(stored.sort((a, b) => a - b)).toEqual(committed.map(({ id }) => id));
      expect(await service.verifyChainIntegrity()).toMatchObject({ problems: [] });
    });

    it("end by themselves with their events sealed, and leave nothing of a crash before the commit", async () => {
      const { target, open, start } = await setUp();
      const [crashed, ended] = await Promise.all([start("crash").ended, start("once").ended]);
      expect([crashed.signal, ended.code, ended.stderr]).toEqual(["SIGKILL", 0, ""]);
      expect(await rowsIn(postgres, target)).toEqual([]);
      expect(await recordsOf(open(), "paid")).toHaveLength(1);
    });

    it("keep a first call that is not awaited, though they are killed right after its commit", async () => {
      const { open, start } = await setUp();
      // On a new store, and then on one that exists.
      for (const _ of [1, 2])
        expect(await start("commitAndCrash").ended).toMatchObject({ signal: "SIGKILL" });
      expect(await recordsOf(open(), "paid")).toHaveLength(2);
    });

    it("store one event for each idempotency key and tenant, with the time that it occurred", async () => {
      const { open, start } = await setUp();
      const racers = [1, 2, 3].map(() => start("repeat"));
      await Promise.all(racers.map(({ nextLine }) => nextLine()));
      for (const { child } of racers) child.stdin.end();
      for (const { ended } of racers) expect(await ended).toMatchObject({ code: 0, stderr: "" });
      const service = open();
      const again = { action: "sent", idempotency_key: 0, tenant_id: "t0" };
      await inTransaction(poolOn(postgres.url), (tx) => service.log(again, { tx }));

      const records = await recordsOf(service, "sent");
      expect(records).toHaveLength(30);
      expect(new Set(records.map((record) => `${record.tenant_id} ${record.idempotency_key}`)).size).toBe(30);
      for (const { occurred_at, time } of records) {
        expect(occurred_at).toBe("2026-03-01T10:00:00.000Z");
        expect(time).not.toBe(occurred_at);
      }
    });
  });
});

import { join } from "node:path";
import { Hono } from "hono";
import { createAuditService } from "sealtrail";
import { auditHono } from "sealtrail/hono";
import { migratePostgres, postgresOutbox } from "sealtrail/postgres";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { OTHER_KEY, workplace } from "../cli/run.ts";
import { actionsIn, eventually, newTarget, relayTo, serviceOn, urlWith } from "../postgres/fixtures.ts";
import { describePostgres, uniqueName } from "../support/postgres.ts";
import { SECRET_KEY, scratchFolder, scratchService } from "../support/scratch.ts";
import { inTransaction, poolOn, rowsIn, started } from "./fixtures.ts";

const ORDER = { by: "ops", reason: "a test" };

describePostgres(
  "the outbox",
  (postgres) => {
    const commit = (service, event, url = postgres.url) =>
      inTransaction(poolOn(url), (tx) => service.log(event, { tx }));

    /** Leaves rows waiting, as a process does that ends between its commit and its next look. */
    const leave = (service, ...events) =>
      inTransaction(poolOn(postgres.url), async (tx) => {
        for (const event of events) await service.log(event, { tx });
        await service.close();
      });

    const insert = ({ schema }, row) =>
      postgres.sql(
        `INSERT INTO ${schema}.audit_outbox SELECT * FROM json_populate_record(NULL::${schema}.audit_outbox, $1)`,
        [JSON.stringify(row)],
      );

    it("keeps the request's actor, time and parent, and holds nothing in clear", async () => {
      const { service, target } = await started(postgres);
      const pool = poolOn(postgres.url);
      let rows = [];
      let loggedBy = 0;
      const app = new Hono().use(auditHono({ service, principal: () => "kim", tenant: () => "acme" }));
      app.post("/roles", async (c) => {
        await inTransaction(pool, async (tx) => {
          await c.get("audit").log({ action: "role.changed", details: { password: "hunter2" } }, { tx });
          loggedBy = Date.now();
          ({ rows } = await tx.query(`SELECT *, pg_sleep(0.02) FROM ${target.schema}.audit_outbox`));
        });
        return c.body(null, 204);
      });
      await app.request("/roles", { method: "POST" });
      const [event, request] = (await service.query()).records;
      expect(event).toMatchObject({
        id: rows[0].id,
        principal_id: "kim",
        tenant_id: "acme",
        parent_id: request.id,
        details: { password: "[REDACTED]" },
      });
      expect(Date.parse(event.time)).toBeLessThanOrEqual(loggedBy);
      expect(Buffer.from(rows[0].payload, "base64").toString("latin1")).not.toMatch(/acme|role\.changed/);
    });

    it("is emptied in the background by another process, and by close()", async () => {
      const { service, target } = await started(postgres);
      await commit(service, { action: "closing" });
      await service.close();
      expect(await rowsIn(postgres, target)).toEqual([]);

      const { service: idle } = await started(postgres, {}, target);
      await leave(serviceOn(target), ...Array(300).fill({ action: "left" }));
      await eventually(async () => expect(await rowsIn(postgres, target)).toEqual([]));
      expect(await actionsIn(idle)).toEqual(["closing", ...Array(300).fill("left")]);
    });

    it("takes a first call on the only connection of the service's own pool", async () => {
      const target = newTarget(postgres);
      await migratePostgres(target);
      const pool = poolOn(postgres.url, { max: 1 });
      const service = await inTransaction(pool, async (tx) => {
        const cold = serviceOn({ pool, schema: target.schema });
        await cold.log({ action: "first" }, { tx });
        return cold;
      });
      expect(await actionsIn(service)).toEqual(["first"]);
    });

    it("keeps a first call that is not awaited out of the next transaction", async () => {
      const tx = await poolOn(postgres.url).connect();
      onTestFinished(() => tx.release());
      await tx.query("BEGIN");
      const service = serviceOn(newTarget(postgres));
      service.log({ action: "undone" }, { tx });
      await tx.query("ROLLBACK; BEGIN");
      await service.flush();
      await tx.query("COMMIT");
      expect(service.warnings).toEqual([]);
      expect(await actionsIn(service)).toEqual([]);
    });

    describe("a first call that is not awaited", () => {
      async function logEarly(begin = "BEGIN") {
        const tx = await poolOn(postgres.url).connect();
        onTestFinished(() => tx.release(true));
        await tx.on("error", () => {}).query(begin);
        const target = newTarget(postgres);
        const service = serviceOn(target);
        return { tx, target, service, logged: service.log({ action: "early" }, { tx }) };
      }

      it("is stored by close()", async () => {
        const { tx, target, service } = await logEarly();
        await tx.query("COMMIT");
        await service.close();
        expect(service.health().dropped).toBe(0);
        expect(await actionsIn(serviceOn(target))).toEqual(["early"]);
      });

      it("is kept, with a catch attached, though a later savepoint rolls back", async () => {
        const { tx, service, logged } = await logEarly();
        const caught = logged.catch((error) => error);
        await tx.query("SAVEPOINT later");
        expect(await caught).toBeUndefined();
        await tx.query("ROLLBACK TO later; COMMIT");
        expect(await actionsIn(service)).toEqual(["early"]);
      });

      it("is stored, though the database restarts before it is sealed", async () => {
        const { tx, service } = await logEarly();
        await tx.query("COMMIT");
        await postgres.stop();
        await postgres.start();
        await eventually(async () => expect(await actionsIn(service)).toEqual(["early"]));
      });

      it.each(["READ COMMITTED", "SERIALIZABLE"])(
        "is stored by the next service, under %s",
        async (level) => {
          const { tx, target, service, logged } = await logEarly(`BEGIN ISOLATION LEVEL ${level}; SELECT 1`);
          await logged;
          await service.close();
          await tx.query("COMMIT");
          expect(await actionsIn(serviceOn(target))).toEqual(["early"]);
        },
      );

      it("opens in no other store that has the same key", async () => {
        const { tx, target, service, logged } = await logEarly();
        await logged;
        await service.close();
        await tx.query("COMMIT");
        const row = { ...(await rowsIn(postgres, target))[0], address: "" };
        const elsewhere = await started(postgres);
        await insert(elsewhere.target, row);
        expect(await actionsIn(elsewhere.service)).toEqual([]);
        await postgres.sql(`DELETE FROM ${elsewhere.target.schema}.audit_outbox`);
        await insert(elsewhere.target, { ...row, payload: row.payload.split(".")[0] });
        expect(await actionsIn(elsewhere.service)).toEqual([]);
        expect(elsewhere.service.health().outbox.refused).toBe(1);
      });

      it.each([
        ["PostgreSQL", ({ schema }, url) => serviceOn({ connectionString: url, schema })],
        ["SQLite", (outbox) => scratchService({ outbox }).service],
      ])("of a store in %s is not sealed by the store whose outbox it meets", async (_, start) => {
        const { service: owner, target } = await started(postgres);
        const pathname = uniqueName();
        await postgres.sql(`CREATE DATABASE ${pathname}`);
        const { logged } = await inTransaction(poolOn(postgres.url), (tx) => ({
          logged: start(target, urlWith(postgres.url, { pathname }))
            .log({ action: "astray" }, { tx })
            .catch((error) => error),
        }));
        expect(await logged).toMatchObject({ reason: "other_store" });
        expect(await actionsIn(owner)).toEqual([]);
        expect(owner.health().outbox).toMatchObject({ waiting: 1, refused: 0 });
      });

      it("waits, if its store never answered, until it is claimed", async () => {
        const { service, target } = await started(postgres);
        const connectionString = urlWith(postgres.url, { pathname: "mistyped" });
        await leave(serviceOn({ ...target, connectionString }), { action: "early" });
        vi.setSystemTime(Date.now() + 11_000);
        onTestFinished(() => vi.useRealTimers());
        expect(await actionsIn(service)).toEqual([]);
        expect(service.warnings).toEqual([expect.stringMatching(/mistyped.*never answered/)]);
        expect(service.health()).toMatchObject({ ok: false, error: { reason: "unknown_address" } });
        await postgres.sql(`UPDATE ${target.schema}.audit_outbox SET address = ''`);
        expect([await actionsIn(service), service.health().ok]).toEqual([["early"], true]);
      });
    });

    it("gives an awaited first call to its store at another address", async () => {
      const target = newTarget(postgres);
      const { url } = await relayTo(postgres.url);
      await leave(serviceOn({ ...target, connectionString: url }), { action: "first" });
      expect(await actionsIn(serviceOn(target))).toEqual(["first"]);
    });

    it("fails the transaction of a first call that meets another store's outbox", async () => {
      const { service: owner, target } = await started(postgres);
      await inTransaction(poolOn(postgres.url), async (tx) => {
        const logged = scratchService({ outbox: target }).service.log({ action: "astray" }, { tx });
        await expect(logged).rejects.toMatchObject({ reason: "other_store" });
      });
      expect(await actionsIn(owner)).toEqual([]);
    });

    it("reports a call that fails and is not awaited", async () => {
      const { service } = await started(postgres);
      service.log({ action: "alone" }, { tx: poolOn(postgres.url) });
      await eventually(() => expect(service.health()).toMatchObject({ ok: false, dropped: 1 }));
      expect(service.warnings).toEqual([expect.stringContaining("was not awaited")]);
      await expect(service.flush()).rejects.toMatchObject({ reason: "dropped" });
    });

    it("never takes bad options for none", async () => {
      const { service } = await started(postgres);
      await inTransaction(poolOn(postgres.url), async (tx) => {
        for (const options of [{}, { tx: undefined }, { tx: {} }, { tx: "tx" }, { trx: tx }, tx])
          await expect(service.log({ action: "a" }, options)).rejects.toMatchObject({
            reason: "no_transaction",
          });
      });
      [{ action: "listed" }].forEach(service.log);
      expect(await actionsIn(service)).toEqual(["listed"]);
      for (const outbox of [{ connectionString: undefined }, true, postgres.url])
        expect(() => createAuditService({ outbox })).toThrow("outbox: expected");
      for (const [outbox, field] of [
        [{ connectionString: "mysql://db/shop" }, "connectionString"],
        [{ connectionString: postgres.url, schema: 5 }, "schema"],
        [{ pool: {} }, "pool"],
      ])
        expect(() => createAuditService({ outbox })).toThrow(`Invalid outbox options. ${field}: `);
      const writeOnly = {
        sink: { append() {} },
        secretKey: SECRET_KEY,
        spool: false,
        outbox: newTarget(postgres),
      };
      expect(() => createAuditService(writeOnly)).toThrow("needs a store");
    });

    it("is refused by a service that has none", async () => {
      const { target } = await started(postgres);
      for (const service of [scratchService().service, serviceOn(target, { outbox: false })])
        await expect(commit(service, { action: "a" })).rejects.toMatchObject({ reason: "no_outbox" });
    });

    it.each(["PostgreSQL", "SQLite"])("refuses a first call under a mistyped key, on %s", async (store) => {
      const [target, path] = [newTarget(postgres), join(scratchFolder(), "audit.db")];
      const open = (options) =>
        store === "SQLite"
          ? scratchService({ path, outbox: target, ...options }).service
          : serviceOn(target, options);
      await open({}).flush();
      await inTransaction(poolOn(postgres.url), async (tx) => {
        const logged = open({ secretKey: OTHER_KEY }).log({ action: "a" }, { tx });
        await expect(logged).rejects.toMatchObject({ reason: "unknown_key" });
      });
      expect(await rowsIn(postgres, target)).toEqual([]);
      const mistyped = open({ secretKey: OTHER_KEY });
      await eventually(() => expect(mistyped.health().status).toBe("failing"));
      await expect(commit(mistyped, { action: "a" })).rejects.toMatchObject({ reason: "unknown_key" });
    });

    it("refuses a transaction in a database whose outbox is another store's", async () => {
      const { service, target } = await started(postgres);
      const database = uniqueName();
      await postgres.sql(`CREATE DATABASE ${database}`);
      const connectionString = urlWith(postgres.url, { pathname: database });
      await migratePostgres({ ...target, connectionString });
      await expect(commit(service, { action: "a" }, connectionString)).rejects.toMatchObject({
        reason: "other_store",
      });

      const { service: stranger } = scratchService({ outbox: target });
      await expect(commit(stranger, { action: "a" })).rejects.toMatchObject({ reason: "other_store" });
      await eventually(() =>
        expect(stranger.health()).toMatchObject({ ok: false, error: { reason: "other_store" } }),
      );
    });

    it.each([
      ["a connection string", (target) => target],
      ["a pool", ({ schema }) => ({ pool: poolOn(postgres.url), schema })],
      ["postgresOutbox()", postgresOutbox],
    ])("serves a SQLite store, given %s", async (_name, outboxOf) => {
      const outbox = outboxOf(newTarget(postgres));
      const path = join(scratchFolder(), "audit.db");
      const services = [1, 2, 3].map(() => scratchService({ path, outbox }).service);
      await Promise.all(services.map((service) => commit(service, { action: "paid" })));
      await Promise.all(services.map((service) => service.flush()));
      expect(await actionsIn(services[0])).toEqual(["paid", "paid", "paid"]);
      expect(services[0].health().outbox).toEqual({ waiting: 0, oldest_ms: 0, refused: 0 });
    });

    it("reports rows that were changed or copied, seals none of them, and goes on", async () => {
      const [{ service, target }, elsewhere] = [await started(postgres), await started(postgres)];
      await leave(elsewhere.service, { action: "copied" });
      await leave(service, { action: "changed" }, { action: "moved" }, { action: "good" });
      const [changed, moved, good] = await rowsIn(postgres, target);
      const [copied] = await rowsIn(postgres, elsewhere.target);
      const update = (set, { id }) =>
        postgres.sql(`UPDATE ${target.schema}.audit_outbox SET ${set} WHERE id = $1`, [id]);
      await update("payload = 'AAAA' || payload", changed);
      await update("instance = 'other'", moved);
      await insert(target, copied);
      await insert(target, { ...good, id: "renamed" });

      await started(postgres, { instance: "other" }, target);
      const { service: next } = await started(postgres, {}, target);
      await insert(target, good);
      expect(await actionsIn(next)).toEqual(["good"]);
      expect(next.health().outbox).toEqual({ waiting: 0, oldest_ms: 0, refused: 4 });
      expect(next.warnings).toEqual([expect.stringContaining("failed their check")]);
    });

    it("counts rows under a key that it lacks, and leaves them to a process that has it", async () => {
      const { service: old, target } = await started(postgres);
      const rotated = { secretKey: OTHER_KEY, previousKeys: [SECRET_KEY] };
      await leave(serviceOn(target, rotated), { action: "new key" });
      await old.flush();
      expect(old.health().outbox).toMatchObject({ waiting: 1, refused: 0 });
      expect(old.health().outbox.oldest_ms).toBeGreaterThan(0);
      await leave(old, { action: "old key" });
      expect(await actionsIn(serviceOn(target, rotated))).toEqual(["new key", "old key"]);
    });

    it("lets no key be retired while rows of any instance wait under it", async () => {
      const { service: old, target } = await started(postgres, { instance: "stopped" });
      await leave(old, { action: "waiting" });
      const [{ key_id }] = await rowsIn(postgres, target);
      const keys = { secretKey: OTHER_KEY, previousKeys: [SECRET_KEY] };
      const rotated = serviceOn(target, keys);
      await expect(rotated.retireKey(key_id, ORDER)).rejects.toMatchObject({ reason: "outbox_waiting" });
      const env = {
        SEALTRAIL_DB: postgres.url,
        SEALTRAIL_SECRET_KEY: OTHER_KEY,
        SEALTRAIL_PREVIOUS_KEYS: SECRET_KEY,
      };
      const command = `retire-key ${key_id} --by ops --reason test --yes --schema ${target.schema}`;
      expect((await workplace(env).run(command.split(" "))).stderr).toContain("in the outbox (1)");
      await serviceOn(target, { ...keys, instance: "stopped" }).flush();
      expect(await rotated.retireKey(key_id, ORDER)).toMatchObject({ retired_now: true });
      expect(await actionsIn(rotated)).toEqual(["waiting"]);
    });

    it("seals nothing that a retired key commits afterwards", async () => {
      const { service: old, target } = await started(postgres);
      await old.log({ action: "before" });
      const [{ key_id }] = (await old.query()).records;
      const rotated = serviceOn(target, { secretKey: OTHER_KEY, previousKeys: [SECRET_KEY] });
      await inTransaction(poolOn(postgres.url), async (tx) => {
        await old.log({ action: "late" }, { tx });
        await old.close();
        await rotated.retireKey(key_id, ORDER);
      });
      expect(await actionsIn(rotated)).toEqual(["before"]);
      expect(rotated.health().outbox.refused).toBe(1);
    });

    it("needs only the documented rights, and none in an app that does not use it", async () => {
      const target = newTarget(postgres);
      const { schema } = target;
      await migratePostgres(target);
      const [audit, app] = [uniqueName(), uniqueName()];
      const urlOf = (username) => urlWith(postgres.url, { username, password: "test" });
      const tables = (...names) => names.map((name) => `${schema}.audit_${name}`).join(", ");
      await postgres.sql(`CREATE ROLE ${audit} LOGIN PASSWORD 'test'; CREATE ROLE ${app} LOGIN PASSWORD 'test';
        GRANT USAGE ON SCHEMA ${schema} TO ${audit};
        GRANT SELECT ON ALL TABLES IN SCHEMA ${schema} TO ${audit};
        GRANT INSERT ON ${tables("log", "steps", "shapes", "targets")} TO ${audit};
        GRANT INSERT, UPDATE, DELETE ON ${tables("state")} TO ${audit}`);
      const { service } = await started(postgres, {}, { connectionString: urlOf(audit), schema });
      expect([service.health().status, service.health().outbox, service.warnings]).toEqual([
        "ok",
        undefined,
        [],
      ]);

      const log = () => commit(service, { action: "granted" }, urlOf(app));
      await expect(log()).rejects.toThrow("SELECT, UPDATE, DELETE on");
      await postgres.sql(`GRANT SELECT, UPDATE, DELETE ON ${tables("outbox")} TO ${audit}`);
      await expect(log()).rejects.toThrow("INSERT on");
      await postgres.sql(
        `GRANT USAGE ON SCHEMA ${schema} TO ${app}; GRANT INSERT ON ${tables("outbox")} TO ${app}`,
      );
      await log();
      expect(await actionsIn(service)).toEqual(["granted"]);
    });

    it("is added to a store that was made without one", async () => {
      const { service, target } = await started(postgres, { outbox: false });
      await service.close();
      await expect(rowsIn(postgres, target)).rejects.toThrow("does not exist");
      const next = serviceOn(target);
      await commit(next, { action: "upgraded" });
      expect(await actionsIn(next)).toEqual(["upgraded"]);
    });

    it("leaves alone a table that was made anew for another store", async () => {
      const outbox = newTarget(postgres);
      const { service: former } = scratchService({ outbox });
      await former.flush();
      const spare = newTarget(postgres);
      await leave(scratchService({ outbox: spare }).service, { action: "not yours" });
      await postgres.sql(`DROP TABLE ${outbox.schema}.audit_outbox;
        ALTER TABLE ${spare.schema}.audit_outbox SET SCHEMA ${outbox.schema}`);
      await eventually(() => expect(former.health().error?.reason).toBe("other_store"));
      expect(await rowsIn(postgres, outbox)).toMatchObject([{ refused: false }]);
    });

    it("goes on after the server restarts", async () => {
      const { service } = await started(postgres);
      await commit(service, { action: "before" });
      await postgres.stop();
      await expect(service.flush()).rejects.toMatchObject({ reason: "unreachable" });
      expect(service.health().status).toBe("failing");
      await postgres.start();
      await commit(service, { action: "after" });
      expect(await actionsIn(service)).toEqual(["before", "after"]);
    });

    describe("in an erasure", () => {
      const EVENTS = [
        { action: "kim", principal_id: "kim", tenant_id: "t1", details: { city: "Oslo" } },
        { action: "acme", principal_id: "lee", tenant_id: "acme", details: { city: "Oslo" } },
        { action: "other", principal_id: "lee", tenant_id: "t1", details: { city: "Oslo" } },
      ];
      const whole = async (service) =>
        (await service.query()).records.flatMap((record) =>
          record.principal_id || record.details ? record.action : [],
        );

      it("loses the subject's parts in the rows of any instance, by the service and by the command", async () => {
        for (const by of ["service", "command"]) {
          const { service, target } = await started(postgres, { instance: "stopped" });
          await leave(service, ...EVENTS);
          if (by === "service") {
            const eraser = serviceOn(target);
            await eraser.eraseGDPRData("kim");
            await eraser.forTenant("acme").purge(ORDER);
          } else {
            const { json } = workplace({ SEALTRAIL_DB: postgres.url });
            await json(`subject erase kim --yes --schema ${target.schema}`);
            await json(`purge --tenant acme --by ops --reason test --yes --schema ${target.schema}`);
          }
          // Without them, nothing is erased on arrival: what is gone was gone in the outbox.
          await postgres.sql(`DELETE FROM ${target.schema}.audit_tombstones`);
          const next = serviceOn(target, { instance: "stopped" });
          expect(await actionsIn(next)).toEqual(["kim", "acme", "other"]);
          expect(await whole(next)).toEqual(["other"]);
        }
      });

      it("is reached by the command beside a SQLite store", async () => {
        const outbox = newTarget(postgres);
        const { path, json } = workplace({ SEALTRAIL_OUTBOX: postgres.url });
        await leave(scratchService({ path, outbox }).service, ...EVENTS);
        const before = await rowsIn(postgres, outbox);
        await json(`subject erase kim --yes --outbox-schema ${outbox.schema}`);
        const after = await rowsIn(postgres, outbox);
        expect(after.map(({ payload }, at) => payload.length < before[at].payload.length)).toEqual([
          true,
          false,
          false,
        ]);
        expect(await whole(scratchService({ path, outbox }).service)).toEqual(["other", "acme"]);
      });

      it("erases an event whose transaction commits afterwards", async () => {
        const { service } = await started(postgres);
        await inTransaction(poolOn(postgres.url), async (tx) => {
          for (const event of EVENTS) await service.log(event, { tx });
          await service.eraseGDPRData("kim");
        });
        expect(await whole(service)).toEqual(["other", "acme"]);
      });
    });
  },
  { ownCluster: true },
);

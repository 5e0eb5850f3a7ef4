import { readFileSync } from "node:fs";
import { inspect } from "node:util";
import { eraseSubject, openTrail, prune, verifyStore } from "sealtrail/internal";
import { migratePostgres, postgresSink } from "sealtrail/postgres";
import { expect, it, onTestFinished } from "vitest";
import { describePostgres, runSqlAt, uniqueName } from "../support/postgres.ts";
import { SECRET_KEY } from "../support/scratch.ts";
import { actionsIn, eventually, newTarget, PAYOUT, problemsOf, serviceOn, urlWith } from "./fixtures.ts";

const PASSWORD = "hunter2-hunter2";
const manual = readFileSync(new URL("../../docs/guides/postgres.md", import.meta.url), "utf8");
const GRANTS = manual.match(/^GRANT .*$/gm);

describePostgres(
  "PostgreSQL's roles and settings",
  (postgres) => {
    async function newRole() {
      const role = uniqueName();
      await postgres.sql(`CREATE ROLE ${role} LOGIN PASSWORD '${PASSWORD}'`);
      return { role, connectionString: urlWith(postgres.url, { username: role, password: PASSWORD }) };
    }

    /** A migrated store, as its owner and as a role with the documented rights reach it. */
    async function restricted(grants = GRANTS) {
      const owner = newTarget(postgres);
      const { role, connectionString } = await newRole();
      await migratePostgres(owner);
      await postgres.sql(grants.join("").replaceAll("sealtrail", owner.schema).replaceAll("audit_app", role));
      return { owner, role, app: { ...owner, connectionString } };
    }

    function trailOn(target) {
      const trail = openTrail(postgresSink(target), { secretKey: SECRET_KEY });
      onTestFinished(() => trail.close());
      return trail;
    }

    async function newDatabase(options) {
      const name = uniqueName();
      await postgres.sql(`CREATE DATABASE ${name} TEMPLATE template0 ${options}`);
      return { connectionString: urlWith(postgres.url, { pathname: name }) };
    }

    it("lets the documented role record, gate, verify and follow", async () => {
      const { app } = await restricted();
      const service = serviceOn(app);
      await service.execute(PAYOUT, () => service.log({ action: "kept" }));
      expect(await problemsOf(service, { checkpoint: await service.checkpoint() })).toEqual([]);
      const trail = trailOn(app);
      for (const value of ["1", null, "2", "3"]) await trail.ledger.saveState({ "cursor/siem": value });
      expect(await trail.reader.state("cursor/")).toEqual(new Map([["cursor/siem", "3"]]));
      expect(service.warnings).toEqual([]);
    });

    it("lets that role change or remove nothing, and leaves erasing and pruning to the owner", async () => {
      const { app, owner } = await restricted();
      const service = serviceOn(app);
      await service.log({ action: "kept", principal_id: "usr_a" });
      for (const sql of [
        "UPDATE audit_log SET actor = NULL",
        "DELETE FROM audit_log",
        "DELETE FROM audit_steps",
        "UPDATE audit_shapes SET fields = '{}'",
        "TRUNCATE audit_log",
        "DROP TABLE audit_log",
        "UPDATE audit_meta SET sealed = 0",
        "DELETE FROM audit_tombstones",
      ]) {
        const attempt = runSqlAt(app.connectionString, `SET search_path = ${app.schema}; ${sql}`);
        await expect(attempt, sql).rejects.toMatchObject({ code: "42501" });
      }
      const everything = { before: new Date(Date.now() + 1000) };
      const refusal = { reason: "permission", message: expect.stringContaining("owner's role") };
      await expect(service.eraseGDPRData("usr_a")).rejects.toMatchObject(refusal);
      await expect(prune(trailOn(app), everything)).rejects.toMatchObject(refusal);
      expect(await eraseSubject(trailOn(owner), "usr_a")).toMatchObject({ erased: 1 });
      await prune(trailOn(owner), everything);
      expect(await actionsIn(service)).toEqual([]);
      await service.log({ action: "after" });
      expect(await problemsOf(service)).toEqual([]);
    });

    it("lets a role that only reads verify", async () => {
      const { app, owner } = await restricted(GRANTS.slice(0, 2));
      await serviceOn(owner).log({ action: "kept" });
      expect(await verifyStore(trailOn(app))).toMatchObject({ ok: true, checked: 2 });
    });

    it("creates the store in a schema that was made for a role that cannot make one", async () => {
      const { role, connectionString } = await newRole();
      const target = { connectionString, schema: postgres.newSchema() };
      await expect(migratePostgres(target)).rejects.toThrow(/sealtrail migrate/);
      await postgres.sql(`CREATE SCHEMA ${target.schema} AUTHORIZATION ${role}`);
      expect(await migratePostgres(target)).toMatchObject({ created: true });
    });

    it.each([
      ["off", "on"],
      ["local", "on"],
      ["remote_apply", "remote_apply"],
    ])(
      "commits under a default synchronous_commit of %s with %s, and READ COMMITTED",
      async (usual, expected) => {
        const { app, role } = await restricted();
        await postgres.sql(`
        ALTER ROLE ${role} SET synchronous_commit = ${usual};
        ALTER ROLE ${role} SET default_transaction_isolation = serializable;
        ALTER TABLE ${app.schema}.audit_log
          ADD commit_mode text DEFAULT current_setting('synchronous_commit'),
          ADD isolation text DEFAULT current_setting('transaction_isolation')`);
        await serviceOn(app).execute(PAYOUT, () => {});
        expect(
          await postgres.sql(`SELECT DISTINCT commit_mode, isolation FROM ${app.schema}.audit_log`),
        ).toEqual([{ commit_mode: expected, isolation: "read committed" }]);
      },
    );

    it("orders by bytes in a database whose locale does not", async () => {
      const target = await newDatabase("LOCALE_PROVIDER icu ICU_LOCALE 'en-US-u-kn'");
      for (const instance of ["a", "B", "9", "10"])
        await serviceOn(target, { instance }).log({ action: instance });
      const trail = trailOn(target);
      expect((await trail.reader.chains()).map(({ chain }) => chain)).toEqual([
        "trail:10",
        "trail:9",
        "trail:B",
        "trail:a",
      ]);
      expect((await trail.query()).records.map(({ action }) => action)).toEqual(["10", "9", "B", "a"]);
    });

    it("refuses a database that cannot hold every character", async () => {
      await expect(migratePostgres(await newDatabase("ENCODING LATIN1"))).rejects.toMatchObject({
        reason: "encoding",
      });
    });

    it.each([
      ["authentication", () => ({ username: "owner" })],
      ["authentication", () => ({ username: "owner", password: "", search: `password=${PASSWORD}` })],
      ["no_database", () => ({ pathname: "absent" })],
      ["permission", () => ({})],
    ])("reports %s with no credential in a log, an error or health", async (reason, parts) => {
      const connectionString = urlWith((await newRole()).connectionString, parts());
      const service = serviceOn({ connectionString, schema: postgres.newSchema() });
      const refusal = await service.execute(PAYOUT, () => {}).catch((error) => error);
      await eventually(() => expect(service.health().error?.reason).toBe(reason));
      const failure = await service.verifyChainIntegrity().catch((error) => error);
      const said = inspect([refusal, failure, service.health(), service.warnings], {
        depth: null,
        showHidden: true,
      });
      expect(said).toContain("Cannot use the audit store in PostgreSQL");
      expect(said).not.toMatch(/hunter2|postgres:\/\//);
    });

    it("keeps a refused row out of the error, and its whole batch out of the store", async () => {
      const target = newTarget(postgres);
      const service = serviceOn(target);
      await service.flush();
      const entries = `${target.schema}.audit_log`;
      await postgres.sql(`ALTER TABLE ${entries} ADD CONSTRAINT picky CHECK (actor IS NULL)`);
      service.log({ action: "refused", principal_id: "usr_a" });
      const refused = service.execute(PAYOUT, () => {}).catch((error) => error);
      // Has the event share the anchor's commit.
      service.flush().catch(() => {});
      const refusal = await refused;
      expect(refusal.cause.message).toContain("picky");
      expect(inspect(refusal, { depth: null, showHidden: true })).not.toContain("usr_a");
      expect(await postgres.sql(`SELECT action FROM ${target.schema}.audit_records`)).toEqual([
        { action: "audit.started" },
      ]);
      await postgres.sql(`ALTER TABLE ${entries} DROP CONSTRAINT picky`);
      expect(await actionsIn(service)).toEqual(["refused"]);
    });
  },
  { ownCluster: true },
);

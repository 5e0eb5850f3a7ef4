import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import pg from "pg";
import { eraseSubject, prune, purgeTenant, verifyStore } from "sealtrail/internal";
import { describe, expect, test, vi } from "vitest";
import { CLI, workplace } from "../cli/run.ts";
import { ORDER } from "../evidence/trails.ts";
import { KEYS } from "../release/history.ts";
import { runProgram } from "../support/child.ts";
import { describePostgres } from "../support/postgres.ts";
import { EDITS, repeatedRow } from "./edits.ts";
import {
  enlarge,
  findingsOf,
  holdOpen,
  inOrder,
  oldPostgres,
  oldSqlite,
  postgresAt,
  recordsOf,
  saidOf,
  sqliteAt,
} from "./stores.ts";

const ENV = { SEALTRAIL_SECRET_KEY: KEYS.secretKey, SEALTRAIL_PREVIOUS_KEYS: KEYS.previousKeys[0] };
const formatOf = async (store) =>
  (await store.rows("SELECT format_version FROM audit_meta"))[0].format_version;

function stopAfter(rows) {
  return (copied) => {
    if (copied >= rows) throw new Error("stopped");
  };
}

function filesOf({ path }) {
  const folder = dirname(path);
  return Buffer.concat(
    readdirSync(folder)
      .filter((name) => name.startsWith("audit.db"))
      .map((name) => readFileSync(join(folder, name))),
  );
}

async function expectAsSaid(trail, { records, incomplete, checkpoint, findings }) {
  expect(await recordsOf(trail)).toEqual(inOrder(records));
  expect(await trail.reader.incomplete()).toEqual(incomplete);
  if (checkpoint) expect(await findingsOf(trail, checkpoint)).toEqual(findings);
}

async function useAndRemove(store, { checkpoint, incomplete }) {
  const service = store.service();
  await service.log({ action: "invoice.paid", principal_id: "u_kept" });
  await service.execute(
    { principal_ref: "u_kept", operation_id: "payout.create", access: "write" },
    () => {},
  );
  const [anchored] = incomplete;
  expect(
    await service.executions.linkAttempt(anchored, { id: "attempt-2", instance: "default" }),
  ).toMatchObject({ answer: "AttemptLinked" });
  for (const execution of incomplete) {
    const final = { observation_id: randomUUID(), outcome: "unknown" };
    expect(await service.executions.appendFinal(execution, final)).toMatchObject({ answer: "FinalAppended" });
  }
  expect(await service.executions.listIncomplete()).toEqual([]);
  await service.eraseGDPRData("u_later");
  expect((await service.query({ principal_id: "u_later" })).records).toEqual([]);
  expect(service.warnings).toEqual([]);
  await service.close();
  const trail = store.trail();
  expect(await purgeTenant(trail, "globex", ORDER)).toEqual({ purged: 3 });
  expect(await findingsOf(trail, checkpoint)).toEqual([]);
  return trail;
}

function migrates(oldStore, edits) {
  test("gives what 0.1.0 gave, before and after", async () => {
    const store = await oldStore();
    const trail = store.trail();
    await expectAsSaid(trail, store.said);
    const state = await trail.reader.state("cursor/");
    expect(JSON.parse(state.get("cursor/siem"))["trail:default"]).toEqual({
      seq: expect.any(Number),
      hash: expect.any(String),
    });
    expect(await store.migrate()).toMatchObject({
      format_version: 2,
      store_id: store.said.checkpoint.store_id,
    });
    await expectAsSaid(trail, store.said);
    expect(await trail.reader.state("cursor/")).toEqual(state);
  });

  test("is left as it is by the commands that read", async () => {
    const store = await oldStore();
    const before = store.path && filesOf(store);
    const place = workplace(ENV);
    for (const command of [
      "query",
      "stats",
      "verify",
      "export",
      "export --proof",
      "checkpoint",
      "incomplete",
    ])
      expect(await place.run([...command.split(" "), ...store.args]), command).toMatchObject({ code: 0 });
    const viewer = place.start(["view", "--port", "0", "--json", ...store.args]);
    expect(await viewer.nextLine()).toContain("http://127.0.0.1");
    if (before) expect(filesOf(store).equals(before)).toBe(true);
    expect(Object.keys((await store.rows("SELECT * FROM audit_meta"))[0])).toHaveLength(3);
  });

  test("is migrated by the first service, and can be written to, gated, erased, purged and pruned", async () => {
    const store = await oldStore();
    const trail = await useAndRemove(store, store.said);
    if (store.path) {
      expect(filesOf(store).includes("note-of-u_kept")).toBe(true);
      for (const gone of ["u_erased", "u_pruned", "u_later", "u_purged"])
        expect(filesOf(store).includes(gone), gone).toBe(false);
    }
    // The forwarder has not sent what came after its cursor.
    await trail.ledger.saveState({ "cursor/siem": null });
    expect((await prune(trail, { before: new Date(), ...ORDER })).pruned).toBeGreaterThan(10);
    expect(await findingsOf(trail, store.said.checkpoint)).toEqual([]);
    expect(JSON.stringify(await recordsOf(trail))).not.toContain("note-of-");
    // A pruning leaves the old pages in the log until it is next emptied.
    await trail.ledger.scrub();
    if (store.path) expect(filesOf(store).includes("note-of-")).toBe(false);
  });

  test("refuses a wrong key after its migration too", async () => {
    const store = await oldStore();
    await store.migrate();
    const service = store.service({ secretKey: "another-key-that-is-long-enough-0002", previousKeys: [] });
    expect(
      await service.executions.anchor({ principal_ref: "u", operation_id: "x", access: "read" }),
    ).toMatchObject({ decision: "unavailable" });
    expect(await recordsOf(store.trail())).toEqual(inOrder(store.said.records));
  });

  test.each(edits)("keeps the findings of %s", async (name) => {
    const store = await oldStore();
    await store.sql(EDITS[name]);
    const trail = store.trail();
    const before = {
      records: await recordsOf(trail),
      findings: await findingsOf(trail, store.said.checkpoint),
    };
    expect(before.findings).toEqual(expect.arrayContaining(saidOf("sqlite").edits[name]));
    await store.migrate();
    expect({
      records: await recordsOf(trail),
      findings: await findingsOf(trail, store.said.checkpoint),
    }).toEqual(before);
  });

  test("keeps two rows with one seq a finding", async () => {
    const store = await oldStore();
    await store.sql(
      store.path ? "DROP INDEX audit_by_seq" : "ALTER TABLE audit_entries DROP CONSTRAINT audit_entries_pkey",
    );
    await store.sql(repeatedRow);
    await store.migrate();
    expect(await findingsOf(store.trail(), store.said.checkpoint)).toMatchObject([{ reason: "unreadable" }]);
  });

  test("still finds an edited row for an erasure, which leaves it as evidence", async () => {
    const store = await oldStore();
    await store.sql("UPDATE audit_entries SET time = 5 WHERE principal_id = 'u_purged'");
    await store.migrate();
    await expect(eraseSubject(store.trail(), "u_purged")).rejects.toThrow("3 that failed their check");
  });

  test("keeps a user's view over audit_records, with the same values", async () => {
    const store = await oldStore();
    const names = Object.keys((await store.rows("SELECT * FROM audit_records"))[0]);
    await store.sql(`CREATE VIEW mine AS SELECT ${names.join(", ")} FROM audit_records`);
    const read = () => store.rows("SELECT * FROM mine ORDER BY chain, seq");
    const before = await read();
    await store.migrate();
    expect(await read()).toEqual(before);
  });

  test("stays format 1 while half migrated, refuses 0.1.0's erasure and pruning, and goes on from there", async () => {
    const store = await oldStore();
    await enlarge(store, 2500);
    const trail = store.trail();
    const before = await recordsOf(trail);
    await expect(store.migrate(stopAfter(1000))).rejects.toThrow("stopped");
    expect(await formatOf(store)).toBe(1);
    for (const change of ["UPDATE audit_entries SET actor = NULL", "DELETE FROM audit_entries"])
      await expect(store.sql(change)).rejects.toThrow("being migrated");
    const onProgress = vi.fn();
    await Promise.all([store.migrate(onProgress), store.path ? undefined : store.migrate()]);
    expect(onProgress.mock.calls[0][0]).toBeGreaterThan(1400);
    expect(await recordsOf(trail)).toEqual(before);
  });

  test("is refused, untouched, if it is newer", async () => {
    const store = await oldStore();
    await store.sql("UPDATE audit_meta SET format_version = 3");
    await expect(store.migrate()).rejects.toThrow("newer format 3");
    expect(Object.keys((await store.rows("SELECT * FROM audit_meta"))[0])).toHaveLength(3);
  });
}

describe("a SQLite store of 0.1.0", () => {
  migrates(oldSqlite, Object.keys(EDITS));

  test.each([
    ["trigger mine", "TRIGGER", "BEFORE DELETE ON AUDIT_ENTRIES BEGIN SELECT RAISE(ABORT, 'no'); END"],
    ["trigger mine", "TRIGGER", "INSTEAD OF DELETE ON audit_records BEGIN SELECT 1; END"],
    ["view mine", "VIEW", 'AS SELECT id FROM "audit_entries"'],
    ["a foreign key of mine", "TABLE", "(chain REFERENCES audit_chains ON DELETE CASCADE)"],
  ])("is refused until %s is dropped: %s %s", async (name, type, definition) => {
    const store = await oldSqlite();
    await store.sql(`CREATE ${type} mine ${definition}`);
    await expect(store.migrate()).rejects.toThrow(`depend on its tables: ${name}.`);
    expect(await store.rows("SELECT name FROM sqlite_master WHERE name = 'audit_log'")).toEqual([]);
    await store.sql(`DROP ${type} mine`);
    await store.migrate();
    await expectAsSaid(store.trail(), store.said);
  });

  test.each(["unsealed", "broken"])("that is %s stays so", async (name) => {
    const store = await oldSqlite(name);
    await store.migrate();
    await expectAsSaid(store.trail(), store.said);
    if (name === "broken") expect(store.said.findings).toMatchObject([{ reason: "break" }]);
    const service = store.service({ enableChainIntegrity: name === "broken" });
    await service.log({ action: "invoice.paid" });
    const [{ hash }] = (await service.query({ action: "invoice.paid" })).records;
    expect(hash === undefined).toBe(name === "unsealed");
  });

  test("takes in what 0.1.0 writes after the migration, for as long as another process has the store open", async () => {
    const store = await oldSqlite("unsealed");
    await store.sql(`CREATE TABLE late AS SELECT * FROM audit_entries WHERE chain = 'trail:jobs' AND seq > 1;
      DELETE FROM audit_entries WHERE chain = 'trail:jobs' AND seq > 1`);
    await holdOpen(store);
    await store.migrate();
    const service = store.service({ enableChainIntegrity: false });
    await service.log({ action: "invoice.paid" });
    await store.sql("INSERT INTO audit_entries SELECT * FROM late");
    const trail = store.trail();
    await vi.waitFor(
      async () => expect(await recordsOf(trail)).toEqual(expect.arrayContaining(store.said.records)),
      20_000,
    );
    await service.close();

    const inboxAfter = async ({ migrate, rows }) => {
      await migrate();
      return rows("SELECT name FROM sqlite_schema WHERE name LIKE 'audit_inbox%' OR name = 'audit_entries'");
    };
    expect(await inboxAfter(store)).not.toEqual([]);
    // A copy, since this process has had the store open too.
    await store.sql(`VACUUM INTO '${store.path}.copy'`);
    expect(await inboxAfter(sqliteAt(`${store.path}.copy`))).toEqual([]);
  });

  test("still shows 0.1.0 the hash of a record that was purged, so that it seals no break", async () => {
    const store = await oldSqlite();
    await holdOpen(store);
    await purgeTenant(store.trail(), "globex", ORDER);
    for (const { chain, seq, hash } of store.said.records)
      expect(
        (await store.rows(`SELECT hash FROM audit_entries WHERE chain = '${chain}' AND seq = ${seq}`))[0],
      ).toEqual({ hash });
  });

  test("loses nothing on a full disk", async () => {
    const store = await oldSqlite("unsealed");
    await enlarge(store, 2500);
    const before = await recordsOf(store.trail());
    // No file may grow past 1 MB, which a step's log does.
    const wrapper = ["bash", "-c", 'trap "" XFSZ; ulimit -f 1000; exec "$@"', "-"];
    const { code, stderr } = await runProgram(CLI, { args: ["migrate", ...store.args], wrapper });
    expect({ code, stderr }).toEqual({
      code: 2,
      stderr: expect.stringMatching(/Cannot use the audit store .*disk/),
    });
    expect(await recordsOf(store.trail())).toEqual(before);
    await store.migrate();
    expect(await recordsOf(store.trail())).toEqual(before);
  });
});

describePostgres(
  "a PostgreSQL store of 0.1.0",
  (postgres) => {
    const some = [
      "an envelope that is no JSON",
      "a hash that is no hex",
      "a record repeated at the end",
      "a repeated step",
      "a seq that no record can have",
    ];
    migrates(() => oldPostgres(postgres), some);

    async function asRole(store, grants) {
      const role = `${store.schema}_role`;
      await store.sql(
        `CREATE ROLE ${role} LOGIN PASSWORD 'secret'; GRANT USAGE ON SCHEMA ${store.schema} TO ${role}; ${grants(role)}`,
      );
      return postgresAt(postgres, store.schema, postgres.url.replace(/owner:\w+/, `${role}:secret`));
    }

    test("waits for its owner, and an app's role then records with the grants that it had", async () => {
      const store = await oldPostgres(postgres);
      const app = await asRole(
        store,
        (
          role,
        ) => `GRANT SELECT ON ALL TABLES IN SCHEMA ${store.schema} TO ${role}; GRANT INSERT ON audit_entries TO ${role};
          GRANT INSERT, UPDATE (vouchers, anchors) ON audit_chains TO ${role}; GRANT INSERT, UPDATE (seq) ON audit_cursors TO ${role}`,
      );
      await expect(app.migrate()).rejects.toThrow("as its owner");
      await expect(store.migrate(stopAfter(1))).rejects.toThrow("stopped");
      await expect(app.migrate()).rejects.toThrow("as its owner");
      const service = app.service();
      const stored = service.log({ action: "invoice.paid" });
      await vi.waitFor(() => expect(service.warnings.join()).toContain("as its owner"), 20_000);
      await store.migrate();
      await stored;
      await service.execute({ principal_ref: "u", operation_id: "payout.create", access: "write" }, () => {});
      expect((await service.query({ action: "invoice.paid" })).records).toHaveLength(1);
      const tx = new pg.Client(app.args[1]);
      await tx.connect();
      await tx.query("BEGIN");
      await service.log({ action: "role.changed" }, { tx });
      await tx.query("COMMIT").finally(() => tx.end());
      await vi.waitFor(
        async () => expect((await service.query({ action: "role.changed" })).records).toHaveLength(1),
        20_000,
      );
      await expect(service.eraseGDPRData("u_kept")).rejects.toMatchObject({ reason: "permission" });
    });

    test("tells a service how far it is, and stores that service's records afterwards", async () => {
      const store = await oldPostgres(postgres);
      await expect(store.migrate(stopAfter(1))).rejects.toThrow("stopped");
      // A long read holds up the last step.
      const reader = new pg.Client(postgres.url);
      await reader.connect();
      await reader.query(`BEGIN; SELECT 1 FROM ${store.schema}.audit_entries`);
      const service = store.service();
      const stored = service.log({ action: "invoice.paid" });
      await vi
        .waitFor(
          () => expect(service.warnings.join()).toMatch(/being migrated to format 2: \d+% done/),
          20_000,
        )
        .finally(() => reader.end());
      await stored;
      expect(await recordsOf(store.trail())).toEqual(
        expect.arrayContaining([...store.said.records, expect.objectContaining({ action: "invoice.paid" })]),
      );
    });

    test("stays its owner's when another role migrates it", async () => {
      const store = await oldPostgres(postgres);
      const tables = ["meta", "chains", "tombstones", "cursors", "entries", "records"];
      const owner = await asRole(store, (role) =>
        tables.map((name) => `ALTER TABLE audit_${name} OWNER TO ${role}`).join(";"),
      );
      await store.migrate();
      await useAndRemove(owner, store.said);
    });

    test.each([
      ["view SCHEMA.mine", "CREATE VIEW mine AS SELECT id FROM audit_entries"],
      ["policy mine", "CREATE POLICY mine ON audit_entries USING (tenant_id = current_user)"],
      [
        "trigger mine",
        "CREATE TRIGGER mine BEFORE UPDATE ON audit_entries FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()",
      ],
    ])("is refused at the start while %s depends on audit_entries", async (name, statement) => {
      const store = await oldPostgres(postgres);
      await store.sql(statement);
      await expect(store.migrate()).rejects.toThrow(name.replace("SCHEMA", store.schema));
      expect(await store.rows("SELECT to_regclass('audit_log') AS log")).toEqual([{ log: null }]);
    });

    describe("migrate --from", () => {
      test("moves format 1, and leaves the source as it is", async () => {
        const [source, target] = [await oldSqlite(), postgresAt(postgres)];
        const before = filesOf(source);
        const run = () => workplace().run(["migrate", "--from", dirname(source.path), ...target.args]);
        expect((await run()).stdout).toContain(`Migrated ${source.said.records.length} records`);
        expect(filesOf(source).equals(before)).toBe(true);
        await expectAsSaid(target.trail(), source.said);
        await useAndRemove(target, source.said);
        expect((await run()).stdout).toContain("up to date");
      });

      test("moves format 2, with its stubs and the key of an erased event", async () => {
        const [source, target] = [await oldSqlite(), postgresAt(postgres)];
        const event = { action: "invoice.paid", principal_id: "u_later", idempotency_key: "once" };
        const service = source.service();
        await service.log(event);
        await service.close();
        const trail = await useAndRemove(source, source.said);
        await target.migrate(undefined, source.path);
        expect(await recordsOf(target.trail())).toEqual(await recordsOf(trail));
        expect(await findingsOf(target.trail(), source.said.checkpoint)).toEqual([]);
        const next = target.service();
        await next.log(event);
        expect((await next.query({ principal_id: "u_later" })).records).toEqual([]);
      });

      test("refuses a source with rows that the copy would lack", async () => {
        const [stray, late, target] = [await oldSqlite(), await oldSqlite(), postgresAt(postgres)];
        await stray.sql(EDITS["a seq that no record can have"]);
        await expect(target.migrate(undefined, stray.path)).rejects.toThrow("would hide a finding");
        await holdOpen(late);
        await late.migrate();
        await late.sql("INSERT INTO audit_entries (chain, seq) VALUES ('trail:jobs', 4)");
        await expect(target.migrate(undefined, late.path)).rejects.toThrow("since its migration");
      });

      test("is refused to others until it is whole, and starts over if the source has changed", async () => {
        const [source, target] = [await oldSqlite(), postgresAt(postgres)];
        await expect(target.migrate(stopAfter(20), source.path)).rejects.toThrow("stopped");
        await expect(verifyStore(target.trail(), {})).rejects.toThrow("half migrated");
        const trail = await useAndRemove(source, source.said);
        await target.migrate(undefined, source.path);
        expect(await recordsOf(target.trail())).toEqual(await recordsOf(trail));
        await source.service().log({ action: "invoice.paid" });
        await expect(target.migrate(undefined, source.path)).rejects.toThrow(
          "has changed since it was copied",
        );
        await expect(target.migrate(undefined, (await oldSqlite("broken")).path)).rejects.toThrow(
          "another audit store",
        );
      });
    });
  },
  { ownCluster: true },
);

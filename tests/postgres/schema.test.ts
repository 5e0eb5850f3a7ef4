import { openTrail } from "sealtrail/internal";
import { migratePostgres, postgresSink } from "sealtrail/postgres";
import { expect, it, onTestFinished } from "vitest";
import { describePostgres } from "../support/postgres.ts";
import { actionsIn, eventually, newTarget, PAYOUT, problemsOf, serviceOn } from "./fixtures.ts";

describePostgres("the PostgreSQL schema", (postgres) => {
  it("is created once by many that start together", async () => {
    for (let round = 0; round < 3; round++) {
      const target = newTarget(postgres);
      const migrations = await Promise.all(Array.from({ length: 12 }, () => migratePostgres(target)));
      expect(migrations.filter(({ created }) => created)).toHaveLength(1);
      expect(new Set(migrations.map(({ store_id }) => store_id)).size).toBe(1);
    }
  });

  it("keeps what it was created as", async () => {
    const target = newTarget(postgres);
    const first = await migratePostgres({ ...target, sealed: false });
    expect(first).toMatchObject({ created: true, sealed: false, format_version: 2, schema: target.schema });
    expect(await migratePostgres(target)).toEqual({ ...first, created: false });
  });

  it("is not created by reading", async () => {
    const target = newTarget(postgres);
    const trail = openTrail(postgresSink(target));
    await expect(trail.query()).rejects.toThrow(/There is no audit store in PostgreSQL at/);
    await trail.close();
    expect(await postgres.sql("SELECT FROM pg_namespace WHERE nspname = $1", [target.schema])).toEqual([]);
  });

  it("takes any name as a name", async () => {
    const schema = `${postgres.newSchema()} "?'; $1`;
    onTestFinished(() => postgres.sql(`DROP SCHEMA "${schema.replace('"', '""')}" CASCADE`));
    const service = serviceOn({ connectionString: postgres.url, schema });
    await service.execute(PAYOUT, () => service.log({ action: "kept" }));
    expect(await actionsIn(service)).toEqual(["kept"]);
  });

  it("leaves an app's own table of the same name, and creates nothing beside it", async () => {
    const target = newTarget(postgres);
    await postgres.sql(`CREATE SCHEMA ${target.schema} CREATE TABLE audit_records (note text)`);
    await expect(migratePostgres(target)).rejects.toMatchObject({ reason: "name_taken" });
    const tables = await postgres.sql("SELECT tablename FROM pg_tables WHERE schemaname = $1", [
      target.schema,
    ]);
    expect(tables).toEqual([{ tablename: "audit_records" }]);
  });

  it("is refused untouched in a newer format", async () => {
    const target = newTarget(postgres);
    await migratePostgres(target);
    await postgres.sql(`UPDATE ${target.schema}.audit_meta SET format_version = 3`);
    const service = serviceOn(target);
    await eventually(() => expect(service.health().error?.reason).toBe("newer_format"));
    await expect(service.verifyChainIntegrity()).rejects.toMatchObject({ reason: "newer_format" });
    await expect(migratePostgres(target)).rejects.toMatchObject({ reason: "newer_format" });
    expect(await postgres.sql(`SELECT FROM ${target.schema}.audit_log`)).toEqual([]);
  });

  it("has a view that survives NUL and lone surrogates", async () => {
    const target = newTarget(postgres);
    const service = serviceOn(target);
    const details = { "k\0": "a\0b \ud83d \udc00 😀", literal: "\\u0000 \\\0 \\\\ud800", amount: 12.5 };
    await service.log({ action: "odd", principal_id: "u\0", target: { type: "order", id: 7 }, details });
    const [record] = (await service.query()).records;
    expect(
      await postgres.sql(`SELECT * FROM ${target.schema}.audit_records WHERE action = 'odd'`),
    ).toMatchObject([
      {
        id: record.id,
        time: new Date(record.time),
        principal_id: "u\ufffd",
        target_id: "7",
        details: {
          "k\ufffd": "a\ufffdb \ufffd \ufffd 😀",
          literal: "\\u0000 \\\ufffd \\\\ud800",
          amount: 12.5,
        },
        hash: record.hash,
      },
    ]);
  });

  it("lets ANALYZE copy no erasable value", async () => {
    const target = newTarget(postgres);
    const service = serviceOn(target);
    const event = { action: "sampled", principal_id: "usr_a", target: { type: "user", id: "usr_a" } };
    await Promise.all([service.log(event), service.log(event)]);
    await postgres.sql(`ANALYZE ${target.schema}.audit_log, ${target.schema}.audit_targets`);
    const samples = JSON.stringify(
      await postgres.sql("SELECT * FROM pg_stats WHERE schemaname = $1", [target.schema]),
    );
    expect(samples).toContain("trail:default");
    expect(samples).not.toContain("usr_a");
  });

  /** Records 2 to 4 of the trail are events. */
  async function tamperedWith(sql) {
    const target = newTarget(postgres);
    const service = serviceOn(target);
    for (const amount of [1, 2, 3])
      await service.log({ action: "paid", principal_id: "u1", details: { amount } });
    const checkpoint = await service.checkpoint();
    await postgres.sql(`SET search_path = ${target.schema}; ${sql}`);
    return { service, checkpoint };
  }

  it.each([
    ["edited", `UPDATE audit_log SET content = replace(content, '2', '9') WHERE seq = 3`],
    ["edited_column", "UPDATE audit_log SET principal_key = 2 WHERE seq = 3"],
    ["missing", "DELETE FROM audit_log WHERE seq = 3"],
    ["bad_mac", "UPDATE audit_log SET seal = overlay(seal PLACING sha256(seal) FROM 65) WHERE seq = 3"],
  ])("shows tampering as %s", async (reason, sql) => {
    const { service } = await tamperedWith(sql);
    expect(await problemsOf(service)).toEqual([{ seq: 3, reason }]);
  });

  it("shows a cut-off end against a checkpoint, and to the process that had seen it", async () => {
    const { service, checkpoint } = await tamperedWith("DELETE FROM audit_log WHERE seq = 4");
    expect(await problemsOf(service, { checkpoint })).toMatchObject([{ reason: "cut_off" }]);
    await service.log({ action: "next" });
    expect(await problemsOf(service)).toMatchObject([{ reason: "break" }]);
  });

  it("records on, after a break, when its tables are dropped under it", async () => {
    const { service } = await tamperedWith(
      "DROP TABLE audit_log, audit_steps, audit_shapes, audit_targets, audit_stubs, audit_state, audit_meta, audit_tombstones CASCADE",
    );
    await service.log({ action: "next" });
    expect(await actionsIn(service)).toEqual(["next"]);
    expect(await problemsOf(service)).toMatchObject([{ reason: "break" }]);
  });
});

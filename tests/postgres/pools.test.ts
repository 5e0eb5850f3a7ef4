import { spawn, spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import pg from "pg";
import { openTrail } from "sealtrail/internal";
import { migratePostgres, postgresSink } from "sealtrail/postgres";
import { expect, it, onTestFinished } from "vitest";
import { inTransaction, poolOn } from "../outbox/fixtures.ts";
import {
  describeMissing,
  describePostgres,
  freePort,
  runSqlAt,
  serverFolder,
  serverUser,
} from "../support/postgres.ts";
import { actionsIn, eventually, PAYOUT, problemsOf, serviceOn, urlWith } from "./fixtures.ts";

const SESSION_STATE = `SELECT
  (SELECT json_object_agg(name, setting) FROM pg_settings WHERE name <> 'application_name') AS settings,
  (SELECT count(*) FROM pg_prepared_statements) AS statements,
  (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()) AS locks`;

describePostgres("an app's own pool", (postgres) => {
  function newPool(options) {
    const pool = new pg.Pool({ connectionString: postgres.url, ...options });
    onTestFinished(() => pool.end());
    return { pool, schema: postgres.newSchema() };
  }

  it("is left open, with its session, parsers and listeners as they were", async () => {
    const target = newPool({ max: 1 });
    const stateOf = async () => ({
      rows: (await target.pool.query(SESSION_STATE)).rows,
      listeners: target.pool.listenerCount("error"),
    });
    const before = await stateOf();
    await migratePostgres(target);
    const service = serviceOn(target);
    await service.execute(PAYOUT, () => service.log({ action: "kept" }));
    expect(await problemsOf(service)).toEqual([]);
    await service.close();
    expect(await stateOf()).toEqual(before);
    expect(before.rows[0].statements).toBe("0");
  });

  it.each([
    ["its own type parsers", { types: { getTypeParser: () => () => "mangled" } }],
    ["binary results", { binary: true }],
    ["pipelining", { pipeline: true }],
  ])("works with %s", async (_, options) => {
    const service = serviceOn(newPool(options));
    await service.execute(PAYOUT, () => service.log({ action: "kept" }));
    expect(await actionsIn(service)).toEqual(["kept"]);
    expect(await problemsOf(service)).toEqual([]);
  });

  it("keeps a connection for the writer, however many reads stall", async () => {
    const target = newPool({ max: 2 });
    const service = serviceOn(target, { gate: { timeoutMs: 30_000 } });
    await service.flush();
    const trails = [openTrail(postgresSink(target)), openTrail(postgresSink(target))];
    // Only queries read this table.
    const holder = new pg.Client(postgres.url);
    await holder.connect();
    await holder.query(`BEGIN; LOCK ${target.schema}.audit_targets`);
    const queries = [...trails, ...trails].map((trail) => trail.query({ target: { id: "7" } }));
    await eventually(async () =>
      expect(await postgres.sql("SELECT FROM pg_locks WHERE NOT granted")).not.toEqual([]),
    );
    expect(await service.execute(PAYOUT, () => {})).toMatchObject({ audit_status: "complete" });
    await holder.end();
    await Promise.all(queries);
    await Promise.all(trails.map((trail) => trail.close()));
  });

  it("refuses at the gate while the app holds every connection, and then goes on", async () => {
    const target = newPool({ max: 1 });
    const service = serviceOn(target, { gate: { timeoutMs: 200 } });
    await service.flush();
    const held = await target.pool.connect();
    service.log({ action: "waited" });
    await expect(service.execute(PAYOUT, () => {})).rejects.toMatchObject({ reason: "unavailable" });
    await eventually(() => expect(service.health().error?.message).toContain("no connection within 4 s"));
    held.release();
    expect(await actionsIn(service)).toEqual(["waited"]);
  });
});

// Debian keeps it outside an ordinary user's PATH.
const env = { ...process.env, PATH: `${process.env.PATH}${delimiter}/usr/sbin` };

/** Gives the URL of a PgBouncer in transaction mode, whose clients all share two sessions. */
async function startPooler(url) {
  const { hostname, port, username, password, pathname } = new URL(url);
  const folder = serverFolder();
  const listenPort = await freePort();
  const [user, secret] = [username, password].map(decodeURIComponent);
  writeFileSync(join(folder, "users"), `"${user}" "${secret}"\n`);
  const settings = [
    "[databases]",
    `pooled = host=${hostname} port=${port || 5432} dbname=${pathname.slice(1)}`,
    "[pgbouncer]",
    `listen_addr = 127.0.0.1\nlisten_port = ${listenPort}\nunix_socket_dir =`,
    `auth_type = ${secret ? "md5" : "trust"}\nauth_file = users`,
    "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1",
  ];
  writeFileSync(join(folder, "pgbouncer.ini"), settings.join("\n"));
  const pooler = spawn("pgbouncer", ["pgbouncer.ini"], { ...serverUser, env, cwd: folder, stdio: "ignore" });
  onTestFinished(() => {
    pooler.kill("SIGKILL");
    rmSync(folder, { recursive: true });
  });
  const pooled = urlWith(url, { host: `127.0.0.1:${listenPort}`, pathname: "pooled", search: "" });
  await eventually(() => runSqlAt(pooled, "SELECT 1"));
  return pooled;
}

if (spawnSync("pgbouncer", ["--version"], { env }).status !== 0) {
  describeMissing("a transaction pooler", "install pgbouncer.");
} else {
  describePostgres("a transaction pooler", (postgres) => {
    it("serves four services from two sessions, and is left with no state", async () => {
      const target = { connectionString: await startPooler(postgres.url), schema: postgres.newSchema() };
      const before = await runSqlAt(target.connectionString, SESSION_STATE);
      const services = Array.from({ length: 4 }, () => serviceOn(target, { gate: { timeoutMs: 30_000 } }));
      await Promise.all(
        services.map(async (service) => {
          for (let n = 0; n < 10; n++) {
            await service.execute(PAYOUT, () => service.log({ action: "pooled", principal_id: "usr_a" }));
            await service.query();
          }
        }),
      );
      expect(await services[0].eraseGDPRData("usr_a")).toMatchObject({ erased: 40 });
      expect(await problemsOf(services[0])).toEqual([]);
      expect(services.flatMap(({ warnings }) => warnings)).toEqual([]);
      for (let n = 0; n < 2; n++)
        expect(await runSqlAt(target.connectionString, SESSION_STATE)).toEqual(before);
    });

    it("takes first events in transactions that hold all of its sessions", async () => {
      const target = { connectionString: await startPooler(postgres.url), schema: postgres.newSchema() };
      await migratePostgres(target);
      const pool = poolOn(target.connectionString);
      const service = await inTransaction(pool, (first) =>
        inTransaction(pool, async (second) => {
          const cold = serviceOn(target);
          await Promise.all([first, second].map((tx) => cold.log({ action: "first" }, { tx })));
          return cold;
        }),
      );
      expect(await actionsIn(service)).toEqual(["first", "first"]);
    });
  });
}

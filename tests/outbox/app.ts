// A process for processes.test.ts. Its argument says what to do, and where.
import pg from "pg";
import { createAuditService, sqliteSink } from "sealtrail";
import { postgresOutbox, postgresSink } from "sealtrail/postgres";

const { task, connectionString, schema, path } = JSON.parse(process.argv[2]);
const pool = new pg.Pool({ connectionString, idleTimeoutMillis: 700 });
const early = task === "commitAndCrash" ? await pool.connect() : undefined;
await early?.query("BEGIN");
const service = createAuditService(
  path
    ? { sink: sqliteSink({ path }), outbox: postgresOutbox({ pool, schema }), spool: false }
    : { sink: postgresSink({ pool, schema }), spool: false },
);

async function pay(end) {
  const tx = await pool.connect();
  await tx.query("BEGIN");
  const { rows } = await tx.query(`INSERT INTO ${schema}.payments DEFAULT VALUES RETURNING id`);
  await service.log({ action: "paid", details: rows[0].id }, { tx });
  await tx.query(await end());
  tx.release();
}

const tasks = {
  async work() {
    for (let n = 0; ; n++) {
      await pay(() => (n % 4 === 3 ? "ROLLBACK" : "COMMIT"));
      // Sealing often gives a kill more chances to fall between the store's commit and the delete.
      if (n % 5 === 0) service.flush();
      if (n === 10) console.log("working");
    }
  },
  once: () => pay(() => "COMMIT"),
  crash: () => pay(() => process.kill(process.pid, "SIGKILL")),
  async commitAndCrash() {
    service.log({ action: "paid" }, { tx: early });
    await early.query("COMMIT");
    process.kill(process.pid, "SIGKILL");
  },
  async repeat() {
    const occurred_at = "2026-03-01T12:00:00+02:00";
    console.log("ready");
    await new Promise((resolve) => process.stdin.on("end", resolve).resume());
    for (let n = 0; n < 30; n++) {
      const event = { action: "sent", idempotency_key: n % 15, tenant_id: `t${n % 2}`, occurred_at };
      await service.log(event);
    }
    await service.close();
  },
};
await tasks[task]();

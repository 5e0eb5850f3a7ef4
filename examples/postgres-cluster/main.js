// Starts two app processes on one PostgreSQL, sends requests to both, and verifies their one trail.
//   DATABASE_URL=postgres://user:password@localhost/database node examples/postgres-cluster/main.js
import { fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createAuditService } from "sealtrail";
import { migratePostgres, postgresSink } from "sealtrail/postgres";

const { DATABASE_URL: connectionString } = process.env;
if (!connectionString) {
  console.error("Set DATABASE_URL to postgres://user:password@host/database.");
  process.exit(2);
}

// A new key and schema for each run. A real app keeps both for good.
const secretKey = randomBytes(32).toString("hex");
const schema = process.env.AUDIT_SCHEMA ?? `sealtrail_example_${Date.now()}`;
await migratePostgres({ connectionString, schema });

const env = { ...process.env, SEALTRAIL_SECRET_KEY: secretKey, AUDIT_SCHEMA: schema };
await Promise.all(
  ["u_1", "u_2"].map(async (user) => {
    const app = fork(new URL("app.js", import.meta.url), { env });
    const [port] = await once(app, "message");
    const headers = { "x-user": user };
    await fetch(`http://127.0.0.1:${port}/balance`, { headers });
    await fetch(`http://127.0.0.1:${port}/payouts`, { method: "POST", headers });
    app.disconnect();
    await once(app, "exit");
  }),
);

const service = createAuditService({ sink: postgresSink({ connectionString, schema }), secretKey });
const { records } = await service.query();
console.table(records.reverse(), ["chain", "seq", "principal_id", "action", "status"]);
const { ok, checked, chains } = await service.verifyChainIntegrity();
console.log(`${ok ? "Verified" : "Could not verify"} ${checked} records in ${chains.length} chains.`);
console.log(`To remove them: DROP SCHEMA ${schema} CASCADE`);
await service.close();
process.exitCode = ok ? 0 : 1;

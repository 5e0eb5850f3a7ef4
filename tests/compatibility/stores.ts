import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { createAuditService, sqliteSink } from "sealtrail";
import { migrateFile, openTrail, verifyStore } from "sealtrail/internal";
import { migratePostgres, postgresSink } from "sealtrail/postgres";
import { onTestFinished, vi } from "vitest";
import { exportOf } from "../evidence/trails.ts";
import { KEYS } from "../release/history.ts";
import { buildProgram, startProgram } from "../support/child.ts";
import { openSqlite, runSql } from "../support/raw-sqlite.ts";
import { collectingLogger, scratchFolder } from "../support/scratch.ts";

// 0.1.0 wrote these files, by release/history.ts. They stand for what users have stored, and are never made anew.
const fixture = (name) =>
  gunzipSync(readFileSync(new URL(`../fixtures/format-1-histories/${name}.gz`, import.meta.url)));

/** What 0.1.0 itself said of a store: its `records`, `incomplete` executions, `checkpoint` and `findings`. */
export const saidOf = (name) => JSON.parse(String(fixture(`${name}.json`)));

function withTools(store) {
  const folder = scratchFolder();
  return {
    ...store,
    /** For journals. */
    folder,
    trail() {
      const trail = openTrail(store.sink(), KEYS);
      onTestFinished(() => trail.close());
      return trail;
    },
    service(options = {}) {
      vi.stubEnv("SEALTRAIL_DIR", folder);
      onTestFinished(() => void vi.unstubAllEnvs());
      const logger = collectingLogger();
      const service = createAuditService({ sink: store.sink(), logger, ...KEYS, ...options });
      onTestFinished(() => service.close({ timeoutMs: 500 }));
      return Object.assign(service, { warnings: logger.lines });
    },
  };
}

export function sqliteAt(path) {
  return withTools({
    path,
    args: ["--db", path],
    sink: () => sqliteSink({ path }),
    migrate: (onProgress = () => {}) => migrateFile(path, onProgress),
    rows: async (text) => runSql(path, text).map((row) => ({ ...row })),
    async sql(text) {
      const db = openSqlite(path);
      try {
        db.exec(`PRAGMA busy_timeout = 5000; ${text}`);
      } finally {
        db.close();
      }
    },
  });
}

export function postgresAt(postgres, schema = postgres.newSchema(), url = postgres.url) {
  const sql = (text) => postgres.sql(`SET search_path = ${schema}; ${text}`);
  const target = { connectionString: url, schema };
  return withTools({
    schema,
    args: ["--db", url, "--schema", schema],
    sink: () => postgresSink(target),
    migrate: (onProgress?, from?) => migratePostgres({ ...target, onProgress, from }),
    sql,
    rows: sql,
  });
}

export async function oldSqlite(name = "sqlite") {
  const path = join(scratchFolder(), "audit.db");
  writeFileSync(path, fixture(`${name}.db`));
  return { ...sqliteAt(path), said: saidOf(name) };
}

export async function oldPostgres(postgres) {
  const store = postgresAt(postgres);
  await postgres.sql(String(fixture("postgres.sql")).replace(/(?<= )sealtrail(?=[.;])/g, store.schema));
  return { ...store, said: saidOf("postgres") };
}

/** Adds rows without seals to the store `unsealed`, so that a migration takes several steps. */
export function enlarge(store, count) {
  return store.sql(`CREATE TEMP TABLE more AS
      WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})
      SELECT n, audit_entries.* FROM numbers, audit_entries WHERE chain = 'trail:default' AND seq = 9;
    UPDATE more SET chain = 'trail:more', seq = n, id = substr(id, 1, 30) || (100000 + n),
      envelope = replace(envelope, id, substr(id, 1, 30) || (100000 + n));
    ALTER TABLE more DROP COLUMN n; INSERT INTO audit_entries SELECT * FROM more`);
}

export async function findingsOf(trail, checkpoint) {
  const { problems } = await verifyStore(trail, { checkpoint });
  return problems.map(({ reason, chain, seq }) => ({ reason, chain, seq }));
}

const byPlace = (a, b) => (a.chain === b.chain ? a.seq - b.seq : a.chain < b.chain ? -1 : 1);
export const inOrder = (records) => records.toSorted(byPlace);
export const recordsOf = async (trail) => inOrder(await exportOf(trail));

/** Another process has the SQLite store open, as one of 0.1.0 would, until the test ends. */
export async function holdOpen({ path }) {
  const program = await buildProgram(`
    const { DatabaseSync } = require("@photostructure/sqlite".toString());
    globalThis.db = new DatabaseSync(process.argv[2]);
    db.exec("PRAGMA journal_mode = WAL; SELECT * FROM audit_meta");
    console.log("open");
    process.stdin.resume();`);
  await startProgram(program, { args: [path] }).nextLine();
}

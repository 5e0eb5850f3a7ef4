import type { Variant } from "../variants.ts";
import { openPool, openSqlite, runSql, tableName } from "./database.ts";
import type { Place } from "./place.ts";

export const PEER_TABLE = "audit_log";

const COLUMNS = {
  time: "timestamptz NOT NULL",
  principal_id: "text",
  tenant_id: "text",
  action: "text",
  method: "text",
  url: "text",
  ip: "text",
  user_agent: "text",
  request_id: "text",
  status: "integer",
  duration_ms: "real",
};
const NAMES = Object.keys(COLUMNS);

/** In the order of `COLUMNS`. */
export type Row = (string | number | null)[];

interface PeerTable {
  insert(row: Row): number | Promise<number>;
  update(id: number, status: number, durationMs: number): unknown;
  insertMany(rows: Row[]): Promise<unknown>;
  close(): Promise<void>;
}

export async function createPeerTable(place: Place, variant: Variant): Promise<void> {
  const postgres = variant.store === "postgres";
  const table = tableName(place, variant, PEER_TABLE);
  const columns = Object.entries(COLUMNS).map((column) => column.join(" "));
  await runSql(
    place,
    variant,
    postgres ? `CREATE SCHEMA ${place.schema}` : "PRAGMA journal_mode = WAL",
    `CREATE TABLE ${table} (id ${postgres ? "bigserial" : "integer"} PRIMARY KEY, ${columns})`,
    `CREATE INDEX by_time ON ${table} (time)`,
    `CREATE INDEX by_principal ON ${table} (principal_id, time)`,
  );
}

function sqliteTable(place: Place, { gated }: Variant): PeerTable {
  const db = openSqlite(place);
  db.exec(`PRAGMA synchronous = ${gated ? "FULL" : "NORMAL"}`);
  const insert = db.prepare(`INSERT INTO ${PEER_TABLE} (${NAMES}) VALUES (${NAMES.map(() => "?")})`);
  const update = db.prepare(`UPDATE ${PEER_TABLE} SET status = ?, duration_ms = ? WHERE id = ?`);
  return {
    insert: (row) => Number(insert.run(...row).lastInsertRowid),
    update: (id, status, durationMs) => update.run(status, durationMs, id),
    async insertMany(rows) {
      db.exec("BEGIN");
      for (const row of rows) insert.run(...row);
      db.exec("COMMIT");
    },
    close: async () => db.close(),
  };
}

export const postgresInsert = (table: string): string =>
  `INSERT INTO ${table} (${NAMES}) VALUES (${NAMES.map((_, n) => `$${n + 1}`)}) RETURNING id`;

async function postgresTable(table: string): Promise<PeerTable> {
  const pool = await openPool();
  const insert = postgresInsert(table);
  const update = `UPDATE ${table} SET status = $2, duration_ms = $3 WHERE id = $1`;
  const arrays = Object.values(COLUMNS).map((type, n) => `$${n + 1}::${type.split(" ")[0]}[]`);
  return {
    insert: async (values) => (await pool.query({ name: "insert", text: insert, values })).rows[0].id,
    update: (...values) => pool.query({ name: "update", text: update, values }),
    insertMany(rows) {
      const columns = NAMES.map((_, n) => rows.map((row) => row[n]));
      return pool.query(`INSERT INTO ${table} (${NAMES}) SELECT * FROM unnest(${arrays})`, columns);
    },
    close: () => pool.end(),
  };
}

export async function openPeerTable(place: Place, variant: Variant): Promise<PeerTable> {
  if (variant.store === "sqlite") return sqliteTable(place, variant);
  return postgresTable(tableName(place, variant, PEER_TABLE));
}

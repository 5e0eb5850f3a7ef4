import { createRequire } from "node:module";
import type { DatabaseSync } from "node:sqlite";
import type { Pool } from "pg";
import type { Variant } from "../variants.ts";
import { type Place, POSTGRES_URL, sqliteFile } from "./place.ts";

/** The driver that Sealtrail uses on the same Node. */
export function openSqlite(place: Place): DatabaseSync {
  const driver =
    process.getBuiltinModule("node:sqlite") ?? createRequire(import.meta.url)("@photostructure/sqlite");
  const db = new driver.DatabaseSync(sqliteFile(place));
  db.exec("PRAGMA busy_timeout = 60000");
  return db;
}

export async function openPool(): Promise<Pool> {
  const { Pool } = await import("pg");
  return new Pool({ connectionString: process.env[POSTGRES_URL], max: 20 });
}

export function tableName(place: Place, { store }: Pick<Variant, "store">, table: string): string {
  return store === "postgres" ? `${place.schema}.${table}` : table;
}

/** Runs statements on a connection of their own, and gives the last one's rows. */
export async function runSql(
  place: Place,
  { store }: Pick<Variant, "store">,
  ...statements: string[]
): Promise<unknown[]> {
  let rows: unknown[] = [];
  if (store === "postgres") {
    const pool = await openPool();
    for (const sql of statements) ({ rows } = await pool.query(sql));
    await pool.end();
  } else {
    const db = openSqlite(place);
    for (const sql of statements) rows = db.prepare(sql).all();
    db.close();
  }
  return rows;
}

import { createRequire } from "node:module";

const { DatabaseSync } =
  process.getBuiltinModule("node:sqlite") ?? createRequire(import.meta.url)("@photostructure/sqlite");

/** Opens a store's file behind the product's back. */
export const openSqlite = (path) => new DatabaseSync(path);

export function runSql(path, sql, ...params) {
  const db = openSqlite(path);
  try {
    db.exec("PRAGMA busy_timeout = 5000");
    return db.prepare(sql).all(...params);
  } finally {
    db.close();
  }
}

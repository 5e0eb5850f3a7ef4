import { copyInserts } from "../../packages/core/src/storage/sql/copy.ts";
import { tableOf } from "../../packages/core/src/storage/sql/row.ts";
import { decodeRows, entryFields, SHAPE_FIELDS } from "../../packages/core/src/storage/sql/selected-rows.ts";
import { ShapeNumbers } from "../../packages/core/src/storage/sql/shapes.ts";
import { SQLITE } from "../../packages/core/src/storage/sqlite/schema.ts";
import { openSqlite } from "./raw-sqlite.ts";

/** Changes a SQLite store as someone would who has its file and knows its format. */
export function tamper(path) {
  const db = openSqlite(path);
  db.exec("PRAGMA busy_timeout = 5000");
  const sql = (text, ...values) => db.prepare(text).all(...values);
  const table = (chain) => `audit_${tableOf(chain)}`;
  const remove = (chain, from, through = from) => {
    for (const name of [table(chain), "audit_targets"])
      sql(`DELETE FROM ${name} WHERE chain = ? AND seq BETWEEN ? AND ?`, chain, from, through);
  };
  return {
    sql,
    remove,
    close: () => db.close(),
    entries(chain) {
      const shapes = sql(`SELECT ${SHAPE_FIELDS} FROM audit_shapes`);
      const rows = sql(
        `SELECT ${entryFields(SQLITE)} FROM ${table(chain)} WHERE chain = ? ORDER BY seq`,
        chain,
      );
      return [...decodeRows({ rows, shapes })];
    },
    /** Inserts or replaces a record, with every column as a writer would derive it. */
    put(entry) {
      const [last] = sql(
        "SELECT anchors FROM audit_steps WHERE chain = ? ORDER BY seq DESC LIMIT 1",
        entry.chain,
      );
      remove(entry.chain, entry.seq);
      const settings = { shapes: new ShapeNumbers("forged"), anchors: last?.anchors ?? 0, hasRepeats: true };
      for (const { table: name, columns, rows, onConflict = "" } of copyInserts([entry], settings)) {
        const values = Object.values(columns).map((type) => (type === "bytes" ? "unhex(?)" : "?"));
        for (const row of rows)
          sql(
            `INSERT INTO audit_${name} (${Object.keys(columns)}) VALUES (${values}) ${onConflict}`,
            ...Object.values(row),
          );
      }
    },
    putStub(chain, seq, hash) {
      const [{ hashes = "" } = {}] = sql(
        "SELECT lower(hex(hashes)) AS hashes FROM audit_stubs WHERE chain = ? AND block = ?",
        chain,
        seq >> 8,
      );
      const place = (seq & 255).toString(16).padStart(2, "0");
      const others = (hashes.match(/.{66}/g) ?? []).filter((stub) => !stub.startsWith(place));
      sql(
        "INSERT OR REPLACE INTO audit_stubs VALUES (?, ?, unhex(?))",
        chain,
        seq >> 8,
        [...others, place + hash].sort().join(""),
      );
    },
  };
}

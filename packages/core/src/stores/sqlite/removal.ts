import type { Removal, Sql, SqlValue } from "../sql/database.ts";

/** Of any chain, since all that lie between the removed rows are rewritten too. */
const ROWS_PER_STEP = 2000;
const CONTENT_BYTES_PER_STEP = 4 * 1024 * 1024;
/** A deletion moves rows among three pages at a time, and a page holds at most 60. */
const NEIGHBOURS = 180;

const PERSONAL = [
  "actor",
  "actor_salt",
  "content",
  "content_salt",
  "principal_id",
  "request_id",
  "target_id",
];
const BLANK = PERSONAL.map(
  (name) => `${name} = iif(${name} IS NULL, NULL, printf('%.*c', octet_length(${name}), ' '))`,
).join(", ");
const RESTORE = PERSONAL.map((name) => `${name} = ?`).join(", ");

const REMOVED = "chain = ?1 AND seq <= ?2";
const outermost = (end: "min" | "max", beyond: string, order: string): string => `(
  SELECT ${end}(rowid) FROM (
    SELECT rowid FROM audit_entries
    WHERE rowid ${beyond} (SELECT ${end}(rowid) FROM audit_entries WHERE ${REMOVED})
    ORDER BY rowid ${order} LIMIT ${NEIGHBOURS + 1}))`;

/**
 * When SQLite deletes rows it moves those near them between pages, and leaves copies in unused space that
 * neither secure_delete nor a later erasure reaches. So they are moved blank, and then filled in again:
 * a value of the same size is written in place.
 */
export function removalOn({ all }: Sql): Removal {
  return {
    async reach(chain: string, seq: number): Promise<number> {
      const [reached] = await all<{ seq: number | null }>(
        `SELECT max(seq) AS seq FROM (
           SELECT chain, seq, total(octet_length(content)) OVER (ORDER BY rowid) AS bytes FROM audit_entries
           WHERE rowid >= (SELECT rowid FROM audit_entries WHERE chain = ?1 ORDER BY seq LIMIT 1)
           ORDER BY rowid LIMIT ${ROWS_PER_STEP}
         ) WHERE ${REMOVED} AND bytes <= ${CONTENT_BYTES_PER_STEP}`,
        [chain, seq],
      );
      return reached?.seq ?? seq;
    },

    async remove(chain: string, seq: number): Promise<void> {
      const near = `rowid BETWEEN ${outermost("min", "<=", "DESC")} AND ${outermost("max", ">=", "ASC")}
        AND (actor IS NOT NULL OR content IS NOT NULL)`;
      const kept = await all<Record<string, SqlValue>>(
        `SELECT ${PERSONAL.join(", ")}, rowid FROM audit_entries WHERE ${near} AND NOT (${REMOVED})`,
        [chain, seq],
      );
      await all(`UPDATE audit_entries SET ${BLANK} WHERE ${near}`, [chain, seq]);
      await all(`DELETE FROM audit_entries WHERE ${REMOVED}`, [chain, seq]);
      for (const row of kept)
        await all(`UPDATE audit_entries SET ${RESTORE} WHERE rowid = ?`, Object.values(row));
    },
  };
}

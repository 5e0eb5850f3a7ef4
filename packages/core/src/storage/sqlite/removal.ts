import type { Removal, Sql, SqlValue } from "../sql/database.ts";

/** Of any chain, since all that lie between the removed rows are rewritten too. */
const ROWS_PER_STEP = 2000;
const CONTENT_BYTES_PER_STEP = 4 * 1024 * 1024;

// SQLite moves rows among three pages at a time. A row that is larger than a page keeps nearly an eighth of a
// page there, and erasing part of such a row can make that share grow.
const PAGE_BYTES = "(SELECT page_size FROM pragma_page_size)";
const REACH_BYTES = `3 * ${PAGE_BYTES}`;
const REACH_ROWS = 300;
const LEAST_SHARE = `${PAGE_BYTES} / 8 - 48`;
/** Leaves room for the columns that `SIZE` does not count. */
const MAY_SPILL = `${PAGE_BYTES} - 4400`;
const SIZE = "octet_length(envelope) + ifnull(octet_length(actor), 0) + ifnull(octet_length(content), 0)";

const PERSONAL = [
  "actor",
  "actor_salt",
  "content",
  "content_salt",
  "principal_id",
  "request_id",
  "target_id",
];
const setUnlessNull = (value: (column: string) => string): string =>
  PERSONAL.map((column) => `${column} = iif(${column} IS NULL, NULL, ${value(column)})`).join(", ");
const BLANK = setUnlessNull((column) => `printf('%.*c', octet_length(${column}), ' ')`);
const RESTORE = setUnlessNull(() => "?");

const edge = (rowid: string, side: "<" | ">"): string => {
  const [end, order] = side === "<" ? ["min", "DESC"] : ["max", "ASC"];
  return `(SELECT ifnull(${end}(position), ${rowid}) FROM (
    SELECT position, total(share) OVER (ORDER BY position ${order}) AS bytes FROM (
      SELECT rowid AS position, min(${SIZE}, ${LEAST_SHARE}) AS share FROM audit_entries
      WHERE rowid ${side} ${rowid} ORDER BY rowid ${order} LIMIT ${REACH_ROWS}
    )) WHERE bytes <= ${REACH_BYTES})`;
};
const NEAR = `rowid BETWEEN ${edge("?1", "<")} AND ${edge("?2", ">")} AND (actor IS NOT NULL OR content IS NOT NULL)`;

/** By rowid. */
interface Span {
  first: number;
  last: number;
}

/**
 * When SQLite moves rows between pages it leaves copies in unused space, which neither secure_delete nor
 * a later erasure reaches. So the rows near a change are moved blank, and then filled in again: a value
 * of the same size is written in place.
 */
async function whileBlank<Result>(
  { all }: Sql,
  spans: Span[],
  change: () => Promise<Result>,
  removed: [chain: string, seq: number] = ["", 0],
): Promise<Result> {
  const saved = new Map<number, SqlValue[]>();
  for (const { first, last } of spans) {
    const rows = await all<{ rowid: number }>(
      `SELECT ${PERSONAL.join(", ")}, rowid FROM audit_entries WHERE ${NEAR} AND NOT (chain = ?3 AND seq <= ?4)`,
      [first, last, ...removed],
    );
    for (const row of rows) saved.set(row.rowid, Object.values(row));
  }
  for (const { first, last } of spans)
    await all(`UPDATE audit_entries SET ${BLANK} WHERE ${NEAR}`, [first, last]);
  const result = await change();
  for (const values of saved.values())
    await all(`UPDATE audit_entries SET ${RESTORE} WHERE rowid = ?`, values);
  return result;
}

export function removalOn(sql: Sql): Removal {
  const { all } = sql;
  return {
    async reach(chain: string, seq: number): Promise<number> {
      const [reached] = await all<{ seq: number | null }>(
        `SELECT max(seq) AS seq FROM (
           SELECT chain, seq, total(octet_length(content)) OVER (ORDER BY rowid) AS bytes FROM audit_entries
           WHERE rowid >= (SELECT rowid FROM audit_entries WHERE chain = ?1 ORDER BY seq LIMIT 1)
           ORDER BY rowid LIMIT ${ROWS_PER_STEP}
         ) WHERE chain = ?1 AND seq <= ?2 AND bytes <= ${CONTENT_BYTES_PER_STEP}`,
        [chain, seq],
      );
      return reached?.seq ?? seq;
    },

    async remove(chain: string, seq: number): Promise<void> {
      const rows = "FROM audit_entries WHERE chain = ? AND seq <= ?";
      const spans = await all<Span>(`SELECT min(rowid) AS first, max(rowid) AS last ${rows}`, [chain, seq]);
      await whileBlank(sql, spans, () => all(`DELETE ${rows}`, [chain, seq]), [chain, seq]);
    },

    async shield<Result>(chain: string, seqs: number[], erase: () => Promise<Result>): Promise<Result> {
      const large = await all<Span>(
        `SELECT rowid AS first, rowid AS last FROM audit_entries
         WHERE chain = ? AND seq IN (SELECT value FROM json_each(?)) AND ${SIZE} > ${MAY_SPILL}`,
        [chain, JSON.stringify(seqs)],
      );
      return whileBlank(sql, large, erase);
    },
  };
}

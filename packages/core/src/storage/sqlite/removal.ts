import type { ChangedRows, Sql } from "../sql/driver.ts";

// SQLite moves rows among three pages at a time. A row that is larger than a page keeps nearly an eighth of a
// page there, and erasing part of such a row can make that share grow.
const PAGE_BYTES = "(SELECT page_size FROM pragma_page_size)";
const REACH_BYTES = `3 * ${PAGE_BYTES}`;
const REACH_ROWS = 300;
const LEAST_SHARE = `${PAGE_BYTES} / 8 - 48`;
/** Leaves room for the columns that `SIZE` does not count. */
const MAY_SPILL = `${PAGE_BYTES} - 800`;
/** A digest is this much longer than the salt whose place it takes. */
const DIGEST_GROWTH = 16;
/** Changed rows that are closer than this are treated as one span. */
const SPAN_GAP = 64;

const TEXTS = ["tenant", "rest", "actor", "content", "verbatim"];
const SALTS = ["actor_salt", "content_salt"];
const PERSONAL = [...TEXTS, ...SALTS];
const SIZE = `40 + ${TEXTS.map((column) => `ifnull(octet_length(${column}), 0)`).join(" + ")}`;
const MAY_GROW = `(${SIZE} > ${MAY_SPILL} OR octet_length(actor) < ${DIGEST_GROWTH + 2} OR octet_length(content) < ${DIGEST_GROWTH + 2})`;

function unlessNull(value: (column: string) => string): string {
  return PERSONAL.map((column) => `iif(changed.${column} IS NULL, NULL, ${value(column)})`).join(", ");
}

const BLANK = unlessNull((column) =>
  SALTS.includes(column) ? `zeroblob(length(${column}))` : `CAST(zeroblob(octet_length(${column})) AS TEXT)`,
);
// A part that has just been erased keeps the digest that it was given.
const RESTORED = unlessNull((column) => {
  const part = column.replace("_salt", "");
  return part === column
    ? `saved.${column}`
    : `iif(changed.${part} IS NULL AND saved.${part} IS NOT NULL, changed.${column}, saved.${column})`;
});

/** The last rowid on one side that a rebalancing of the pages around `?` can reach. */
function edge(table: string, side: "<" | ">"): string {
  const [farthest, nearest] = side === "<" ? ["min", "max"] : ["max", "min"];
  const total = `bytes + min(${SIZE}, ${LEAST_SHARE})`;
  return `(WITH RECURSIVE near(position, bytes) AS (
    SELECT ?, 0
    UNION ALL SELECT next.rowid, ${total} FROM near CROSS JOIN ${table} AS next
    WHERE next.rowid = (SELECT ${nearest}(rowid) FROM ${table} WHERE rowid ${side} position) AND ${total} <= ${REACH_BYTES}
    LIMIT ${REACH_ROWS + 1}
  ) SELECT ${farthest}(position) FROM near)`;
}

function spansOf(rowids: readonly number[]): [first: number, last: number][] {
  const spans: [number, number][] = [];
  for (const rowid of rowids) {
    const last = spans.at(-1);
    if (last && rowid - last[1] <= SPAN_GAP) last[1] = rowid;
    else spans.push([rowid, rowid]);
  }
  return spans;
}

/**
 * When SQLite moves rows between pages it leaves copies in unused space, which neither secure_delete nor a later
 * erasure reaches. So the rows near a change are moved blank, and then filled in again: a value of the same size
 * is written in place. A row that only shrinks stays where it is, and needs none of this.
 */
export async function leavingNoCopies(
  { all }: Sql,
  { table: name, where, values, isDeleted }: ChangedRows,
  change: () => Promise<unknown>,
): Promise<void> {
  const table = `audit_${name}`;
  const moving = await all<{ id: number }>(
    `SELECT rowid AS id FROM ${table} WHERE ${where} ${isDeleted ? "" : `AND ${MAY_GROW}`} ORDER BY 1`,
    values,
  );
  if (moving.length === 0) return void (await change());
  await all(`CREATE TEMP TABLE IF NOT EXISTS saved (id INTEGER PRIMARY KEY, ${PERSONAL.join(", ")})`);
  const near: [number, number][] = [];
  for (const [first, last] of spansOf(moving.map(({ id }) => id))) {
    const [reach] = await all<{ low: number; high: number }>(
      `SELECT ${edge(table, "<")} AS low, ${edge(table, ">")} AS high`,
      [first, last],
    );
    const span: [number, number] = [reach?.low ?? first, reach?.high ?? last];
    near.push(span);
    await all(
      `INSERT OR IGNORE INTO saved SELECT rowid, ${PERSONAL.join(", ")} FROM ${table} WHERE rowid BETWEEN ? AND ? ${isDeleted ? `AND NOT (${where})` : ""}`,
      [...span, ...(isDeleted ? values : [])],
    );
  }
  for (const span of near)
    await all(`UPDATE ${table} AS changed SET (${PERSONAL}) = (${BLANK}) WHERE rowid BETWEEN ? AND ?`, span);
  await change();
  await all(
    `UPDATE ${table} AS changed SET (${PERSONAL}) = (SELECT ${RESTORED} FROM saved WHERE id = changed.rowid) WHERE rowid IN (SELECT id FROM saved)`,
  );
  await all("DELETE FROM saved");
}

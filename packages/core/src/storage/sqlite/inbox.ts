import { STEP_ACTIONS } from "../../record/execution-state.ts";
import type { Sql, SqlDriver, Transaction } from "../sql/driver.ts";
import { Format1 } from "../sql/format-1.ts";
import { readMeta } from "../sql/meta.ts";
import { copyChains, targetIn } from "../sql/migration.ts";
import { ShapeNumbers } from "../sql/shapes.ts";
import { hasTable, SQLITE } from "./schema.ts";

// A process of 0.1.0 has no spool on SQLite, so refusing it would lose its records. After a migration it finds a
// view under its table's name, which sends its rows to a small table, from where they are copied like the rest.
const INBOX = "audit_inbox";
const QUIET_MS = 7 * 86_400_000;
const OPENED_AT = "migration/finished";
const PARTS = [
  "actor",
  "actor_salt",
  "content",
  "content_salt",
  "request_id",
  "request_key",
  "target_type",
  "target_id",
  "target_key",
];

async function columnsOf({ all }: Sql, table: string): Promise<string[]> {
  return (await all<{ name: string }>("SELECT name FROM pragma_table_info(?)", [table])).map(
    ({ name }) => name,
  );
}

/** What such a process reads before it writes: each chain's last row, and the steps of unfinished executions. */
async function neededRows(sql: Sql, table: string): Promise<string> {
  const columns = (await columnsOf(sql, table)).map((name) => {
    const isPersonal = PARTS.includes(name) || name.startsWith("principal_");
    return isPersonal ? `NULL AS ${name}` : name;
  });
  return `SELECT ${columns.join(", ")} FROM ${table} WHERE rowid IN (
    SELECT (SELECT rowid FROM ${table} AS last WHERE last.chain = chains.chain ORDER BY seq DESC LIMIT 1) FROM audit_chains AS chains
    UNION SELECT rowid FROM ${table} WHERE (audit_ref, chain) IN (
      SELECT audit_ref, chain FROM ${table} WHERE audit_ref IS NOT NULL GROUP BY audit_ref, chain
      HAVING count(*) FILTER (WHERE action = '${STEP_ACTIONS.anchor}') > count(*) FILTER (WHERE action = '${STEP_ACTIONS.final}')))`;
}

export async function openInbox(transaction: Transaction, oldTable: string): Promise<void> {
  const { all } = transaction;
  const columns = await columnsOf(transaction, oldTable);
  await all(`CREATE TABLE ${INBOX} AS SELECT * FROM ${oldTable} LIMIT 0`);
  await all(`CREATE UNIQUE INDEX audit_inbox_by_seq ON ${INBOX} (chain, seq)`);
  await all(`INSERT OR IGNORE INTO ${INBOX} ${await neededRows(transaction, oldTable)}`);
  // It also looks for the hash of the last record that it wrote itself.
  const copied = columns.map((name) =>
    name === "hash" ? SQLITE.hex("substr(seal, 33, 32)") : name === "chain" || name === "seq" ? name : "NULL",
  );
  const earlier = (table: string): string =>
    `SELECT ${copied.join(", ")} FROM ${table} AS copy WHERE seq < (SELECT max(seq) FROM ${INBOX} WHERE chain = copy.chain)`;
  await all(
    `CREATE VIEW audit_entries AS SELECT * FROM ${INBOX} UNION ALL ${earlier("audit_log")} UNION ALL ${earlier("audit_steps")}`,
  );
  await all(`CREATE TRIGGER audit_entries_insert INSTEAD OF INSERT ON audit_entries
    BEGIN INSERT INTO ${INBOX} VALUES (${columns.map((name) => `NEW.${name}`).join(", ")}); END`);
  await all("INSERT OR REPLACE INTO audit_state VALUES (?, ?)", [OPENED_AT, String(Date.now())]);
}

async function hasNews({ all }: Sql): Promise<boolean> {
  const isIn = (table: string): string =>
    `EXISTS (SELECT 1 FROM ${table} AS copy WHERE copy.chain = last.chain AND copy.seq >= last.seq)`;
  const rows = await all(
    `SELECT 1 FROM (SELECT chain, max(seq) AS seq FROM ${INBOX} GROUP BY chain) AS last WHERE NOT ${isIn("audit_log")} AND NOT ${isIn("audit_steps")}`,
  );
  return rows.length > 0;
}

async function isAbandoned({ all }: Sql): Promise<boolean> {
  const [row] = await all<{ at: number }>(
    `SELECT max((SELECT ifnull(max(time), 0) FROM ${INBOX}), (SELECT ifnull(max(value), 0) + 0 FROM audit_state WHERE name = ?)) AS at`,
    [OPENED_AT],
  );
  return Date.now() - (row?.at ?? 0) > QUIET_MS;
}

async function drain(transaction: Transaction, name: string): Promise<void> {
  const { all } = transaction;
  const old = new Format1(transaction, SQLITE, INBOX);
  const shapes = new ShapeNumbers((await readMeta(transaction, SQLITE, name)).salt);
  await copyChains((work) => work(old, transaction), targetIn(transaction, SQLITE, shapes));
  // Emptied whole, which leaves no copy of a row in a page that lives on.
  await all(`CREATE TEMP TABLE needed AS ${await neededRows(transaction, INBOX)}`);
  await all(`DELETE FROM ${INBOX}`);
  await all(`INSERT INTO ${INBOX} SELECT * FROM needed`);
  await all("DROP TABLE needed");
}

/**
 * Copies what processes of 0.1.0 have written, and says whether the inbox is still there. It goes after a quiet
 * week, or as soon as one of `chains`, which are about to be extended, is among theirs.
 */
export async function tendInbox(driver: SqlDriver, chains: readonly string[] = []): Promise<boolean> {
  const mustClose = async (sql: Sql): Promise<boolean> =>
    (await isAbandoned(sql)) ||
    (await sql.all<{ chain: string }>(`SELECT DISTINCT chain FROM ${INBOX}`)).some(({ chain }) =>
      chains.includes(chain),
    );
  const state = await driver.read(async (sql) => {
    if (!(await hasTable(sql, INBOX))) return "gone";
    return (await hasNews(sql)) || (await mustClose(sql)) ? "due" : "idle";
  });
  if (state !== "due") return state === "idle";
  return driver.write(async (transaction) => {
    if (!(await hasTable(transaction, INBOX))) return false;
    await drain(transaction, driver.name);
    if (!(await mustClose(transaction))) return true;
    for (const what of ["VIEW audit_entries", `TABLE ${INBOX}`, "TABLE audit_chains", "TABLE audit_cursors"])
      await transaction.all(`DROP ${what}`);
    await transaction.all("DELETE FROM audit_state WHERE name = ?", [OPENED_AT]);
    return false;
  });
}

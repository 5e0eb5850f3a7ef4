import type { Entry } from "../../format/entry.ts";
import { STEP_ACTIONS } from "../../record/execution-state.ts";
import { copyWithin } from "../sql/copy.ts";
import { placeholders, type Sql, type SqlDriver, type Transaction } from "../sql/driver.ts";
import { Format1 } from "../sql/format-1.ts";
import { readMeta } from "../sql/meta.ts";
import { ShapeNumbers } from "../sql/shapes.ts";
import { hasTable, SQLITE } from "./schema.ts";

// A process of 0.1.0 has no spool on SQLite, so refusing it would lose its records. After a migration it finds a
// view under its table's name, which sends its rows to a small table, from where they are copied like the rest.
const INBOX = "audit_inbox";
/** What such a process reads before it writes, with no erasable part. */
const CONTEXT = "audit_inbox_context";
const LOGS = ["audit_log", "audit_steps"];
/** The table that `audit_meta` is a view of, meanwhile. */
const META = "audit_inbox_meta";
const META_COLUMNS = ["format_version", "store_id", "sealed", "salt", "migrating"];
const ENTRY_COLUMNS = [
  "chain",
  "seq",
  "envelope",
  "prev_hash",
  "hash",
  "mac",
  "key_id",
  "actor_digest",
  "content_digest",
] as const;
const CONTEXT_COLUMNS = [...ENTRY_COLUMNS, "action", "audit_ref"].join(", ");

/** Each chain's last row, and the steps of unfinished executions. */
function neededRows(table: string): string {
  return `SELECT last FROM (
      SELECT (SELECT rowid FROM ${table} WHERE chain = chains.chain ORDER BY seq DESC LIMIT 1) AS last FROM audit_chains AS chains
    ) WHERE last IS NOT NULL
    UNION SELECT rowid FROM ${table} WHERE (audit_ref, chain) IN (
      SELECT audit_ref, chain FROM ${table} WHERE audit_ref IS NOT NULL GROUP BY audit_ref, chain
      HAVING count(*) FILTER (WHERE action = '${STEP_ACTIONS.anchor}') > count(*) FILTER (WHERE action = '${STEP_ACTIONS.final}'))`;
}

function addContext({ all }: Sql, rows: string): Promise<unknown> {
  return all(`INSERT OR REPLACE INTO ${CONTEXT} (${CONTEXT_COLUMNS}) SELECT ${CONTEXT_COLUMNS} FROM ${rows}`);
}

/** Without the pragma, SQLite would point users' own views at the new name, and fail on those over a dropped view. */
export async function renameTable({ all }: Sql, from: string, to: string): Promise<void> {
  await all("PRAGMA legacy_alter_table = ON");
  await all(`ALTER TABLE ${from} RENAME TO ${to}`);
  await all("PRAGMA legacy_alter_table = OFF");
}

/**
 * Such a process reads the format again after a failed write, on the connection that it has written through. Only
 * such a connection is told the old format, so 0.1.0 still neither starts on this store nor reads it.
 */
async function keepOldWritersIn({ all }: Transaction): Promise<void> {
  await renameTable({ all }, "audit_meta", META);
  await all(`CREATE VIEW audit_meta AS SELECT iif(total_changes() > 0, 1, format_version) AS format_version,
    ${META_COLUMNS.slice(1).join(", ")}, format_version AS true_format FROM ${META}`);
  for (const column of META_COLUMNS) {
    await all(`CREATE TRIGGER audit_meta_${column} INSTEAD OF UPDATE OF ${column} ON audit_meta
      BEGIN UPDATE ${META} SET ${column} = NEW.${column}; END`);
  }
}

export async function openInbox(transaction: Transaction, oldTable: string): Promise<void> {
  const { all } = transaction;
  const columns = (await all<{ name: string }>("SELECT name FROM pragma_table_info(?)", [oldTable])).map(
    ({ name }) => name,
  );
  for (const table of [INBOX, CONTEXT]) {
    await all(`CREATE TABLE ${table} AS SELECT * FROM ${oldTable} LIMIT 0`);
    await all(`CREATE UNIQUE INDEX ${table}_by_seq ON ${table} (chain, seq)`);
  }
  await all(`CREATE INDEX ${CONTEXT}_by_ref ON ${CONTEXT} (audit_ref, chain) WHERE audit_ref IS NOT NULL`);
  await addContext(transaction, `${oldTable} WHERE rowid IN (${neededRows(oldTable)})`);

  // It also looks for the hash of the last record that it wrote itself, and seals an audit.break if that is gone.
  const hashIn = (row: string): string => SQLITE.hex(`substr(${row}.seal, 33, 32)`);
  const copied = columns.map(
    (name) => ({ chain: "chain", seq: "seq", hash: hashIn("copy") })[name] ?? "NULL",
  );
  const earlier = (log: string): string =>
    `SELECT ${copied.join(", ")} FROM ${log} AS copy WHERE seq < (SELECT max(seq) FROM ${CONTEXT} WHERE chain = copy.chain)`;
  await all(
    `CREATE VIEW audit_entries AS ${[`SELECT * FROM ${INBOX}`, `SELECT * FROM ${CONTEXT}`, ...LOGS.map(earlier)].join(" UNION ALL ")}`,
  );
  await all(`CREATE TRIGGER audit_entries_insert INSTEAD OF INSERT ON audit_entries
    BEGIN INSERT INTO ${INBOX} VALUES (${columns.map((name) => `NEW.${name}`).join(", ")}); END`);
  for (const log of LOGS) {
    await all(`CREATE TRIGGER ${log}_delete AFTER DELETE ON ${log} WHEN OLD.chain IN (SELECT chain FROM audit_chains)
      BEGIN INSERT OR REPLACE INTO ${CONTEXT} (chain, seq, hash) VALUES (OLD.chain, OLD.seq, ${hashIn("OLD")}); END`);
  }
  await keepOldWritersIn(transaction);
}

async function closeInbox({ all }: Transaction): Promise<void> {
  for (const log of LOGS) await all(`DROP TRIGGER ${log}_delete`);
  await all("DROP VIEW audit_entries");
  for (const table of [INBOX, CONTEXT, "audit_chains", "audit_cursors"]) await all(`DROP TABLE ${table}`);
  await all("DROP VIEW audit_meta");
  await renameTable({ all }, META, "audit_meta");
}

/** Whether processes of 0.1.0 have written rows that are not in the log yet. */
export async function hasNews(sql: Sql): Promise<boolean> {
  return (await hasTable(sql, INBOX)) && (await sql.all(`SELECT 1 FROM ${INBOX} LIMIT 1`)).length > 0;
}

async function drain(transaction: Transaction, name: string): Promise<void> {
  const { all } = transaction;
  const shapes = new ShapeNumbers((await readMeta(transaction, SQLITE, name)).salt);
  await copyWithin(transaction, new Format1(transaction, SQLITE, INBOX), SQLITE, shapes);
  await addContext(transaction, INBOX);
  await all(`DELETE FROM ${CONTEXT} WHERE envelope IS NOT NULL AND rowid NOT IN (${neededRows(CONTEXT)})`);
  // Emptied whole, which leaves no copy of a row in a page that lives on.
  await all(`DELETE FROM ${INBOX}`);
}

/** Call it in the transaction that appends these entries to chains of 0.1.0, whose processes then go on after them. */
export async function shareChains(transaction: Transaction, name: string, entries: Entry[]): Promise<void> {
  const { all } = transaction;
  if (!(await hasTable(transaction, INBOX))) return;
  await drain(transaction, name);
  for (const last of new Map(entries.map((entry) => [entry.chain, entry])).values()) {
    await all("INSERT OR IGNORE INTO audit_chains (chain) VALUES (?)", [last.chain]);
    await all(
      `INSERT OR REPLACE INTO ${CONTEXT} (${ENTRY_COLUMNS.join(", ")}) VALUES (${placeholders(ENTRY_COLUMNS, "nullif(?, '')")})`,
      ENTRY_COLUMNS.map((column) => last[column] ?? ""),
    );
  }
}

/**
 * Copies what processes of 0.1.0 have written, and gives their chains while the inbox is there. It goes once no
 * other process has the store open, since none of 0.1.0 can open it anew.
 */
export async function tendInbox(
  driver: SqlDriver,
  isAlone: () => Promise<boolean>,
): Promise<string[] | undefined> {
  const found = await driver.read(async (sql) => {
    if (!(await hasTable(sql, INBOX))) return undefined;
    return {
      isDue: await hasNews(sql),
      rows: await sql.all<{ chain: string }>("SELECT chain FROM audit_chains"),
    };
  });
  if (!found) return undefined;
  const mayClose = await isAlone();
  if (found.isDue || mayClose) {
    await driver.write(async (transaction) => {
      if (!(await hasTable(transaction, INBOX))) return;
      await drain(transaction, driver.name);
      if (mayClose) await closeInbox(transaction);
    });
  }
  return mayClose ? undefined : found.rows.map(({ chain }) => chain);
}

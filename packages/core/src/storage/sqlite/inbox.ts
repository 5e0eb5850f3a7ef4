import { writeFailed } from "../../base/errors.ts";
import { STEP_ACTIONS } from "../../record/execution-state.ts";
import { copyWithin } from "../sql/copy.ts";
import type { Sql, SqlDriver, Transaction } from "../sql/driver.ts";
import { Format1 } from "../sql/format-1.ts";
import { readMeta } from "../sql/meta.ts";
import { ShapeNumbers } from "../sql/shapes.ts";
import { hasTable, SQLITE } from "./schema.ts";

// A process of 0.1.0 has no spool on SQLite, so refusing it would lose its records. After a migration it finds a
// view under its table's name, which sends its rows to a small table, from where they are copied like the rest.
const INBOX = "audit_inbox";
/** What such a process reads before it writes, with no erasable part. */
const CONTEXT = "audit_inbox_context";
const CONTEXT_COLUMNS =
  "chain, seq, time, action, audit_ref, envelope, prev_hash, hash, mac, key_id, actor_digest, content_digest";
const LOGS = ["audit_log", "audit_steps"];
const OPENED_AT = "migration/finished";
const ABANDONED_MS = 7 * 86_400_000;
const RUNNING_MS = 600_000;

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
  await all("INSERT OR REPLACE INTO audit_state VALUES (?, ?)", [OPENED_AT, String(Date.now())]);
}

async function closeInbox({ all }: Transaction): Promise<void> {
  for (const log of LOGS) await all(`DROP TRIGGER ${log}_delete`);
  await all("DROP VIEW audit_entries");
  for (const table of [INBOX, CONTEXT, "audit_chains", "audit_cursors"]) await all(`DROP TABLE ${table}`);
  await all("DELETE FROM audit_state WHERE name = ?", [OPENED_AT]);
}

/** Whether processes of 0.1.0 have written rows that are not in the log yet. */
export async function hasNews(sql: Sql): Promise<boolean> {
  return (await hasTable(sql, INBOX)) && (await sql.all(`SELECT 1 FROM ${INBOX} LIMIT 1`)).length > 0;
}

interface ChainEnd {
  chain: string;
  time: number;
  action: string;
}

function chainEnds({ all }: Sql): Promise<ChainEnd[]> {
  return all(`SELECT chain, time, action FROM audit_chains AS chains CROSS JOIN ${CONTEXT} USING (chain)
    WHERE seq = (SELECT max(seq) FROM ${CONTEXT} WHERE chain = chains.chain)`);
}

async function mustClose(sql: Sql, extended: readonly string[]): Promise<boolean> {
  const ends = await chainEnds(sql);
  const [opened] = await sql.all<{ value: string }>("SELECT value FROM audit_state WHERE name = ?", [
    OPENED_AT,
  ]);
  const usedAt = Math.max(Number(opened?.value ?? 0), ...ends.map(({ time }) => time));
  return Date.now() - usedAt > ABANDONED_MS || ends.some(({ chain }) => extended.includes(chain));
}

async function requireStopped(sql: Sql, name: string): Promise<void> {
  const ends = await chainEnds(sql);
  const stoppedAt = (chain: string): number =>
    ends.find((end) => end.action === "audit.stopped" && end.chain === chain.replace("execution:", "trail:"))
      ?.time ?? 0;
  if (!ends.some(({ chain, time }) => time > stoppedAt(chain) && Math.abs(Date.now() - time) < RUNNING_MS))
    return;
  throw writeFailed(
    `A process of Sealtrail 0.1.0 has written to ${name} in the last 10 minutes, and needs its last record. Stop it, and run this again.`,
    { reason: "locked" },
  );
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

/**
 * Copies what processes of 0.1.0 have written, and says whether the inbox is still there. It goes after a quiet
 * week, or as soon as one of the chains that are about to be `extended` is among theirs.
 */
export async function tendInbox(driver: SqlDriver, extended: readonly string[] = []): Promise<boolean> {
  const state = await driver.read(async (sql) => {
    if (!(await hasTable(sql, INBOX))) return "gone";
    return (await hasNews(sql)) || (await mustClose(sql, extended)) ? "due" : "idle";
  });
  if (state !== "due") return state === "idle";
  return driver.write(async (transaction) => {
    if (!(await hasTable(transaction, INBOX))) return false;
    await drain(transaction, driver.name);
    if (!(await mustClose(transaction, extended))) return true;
    await requireStopped(transaction, driver.name);
    await closeInbox(transaction);
    return false;
  });
}

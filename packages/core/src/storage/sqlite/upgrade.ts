import { setTimeout as sleep } from "node:timers/promises";
import { initFailed } from "../../base/errors.ts";
import type { SqlDriver, Transaction, Upgrade } from "../sql/driver.ts";
import { BEING_MIGRATED } from "../sql/migration.ts";
import { openInbox, renameTable } from "./inbox.ts";
import { hasTable, newTables, view } from "./schema.ts";

const RETIRED = "audit_retired";
const CHANGES = ["update", "delete"];
const ROWS_PER_STEP = 2000;
const PAUSE_MS = 2;
const OLD_TABLE = /\baudit_(entries|chains|cursors)\b/i;

/** A trigger would go with the old tables unnoticed, a view show some of the records, and a foreign key cascade. */
async function refuseDependents({ all }: Transaction): Promise<void> {
  const objects = await all<{ type: string; name: string; text: string }>(
    `SELECT type, name, iif(type = 'trigger' AND lower(tbl_name) = 'audit_records', 'audit_entries', sql) AS text
     FROM sqlite_master WHERE type IN ('trigger', 'view') AND name <> 'audit_records'
     UNION SELECT 'a foreign key of', own.name, foreign_key."table"
     FROM sqlite_master AS own, pragma_foreign_key_list(own.name) AS foreign_key WHERE own.type = 'table'`,
  );
  const names = objects.filter(({ text }) => OLD_TABLE.test(text)).map(({ type, name }) => `${type} ${name}`);
  if (names.length === 0) return;
  throw initFailed(
    `The audit store cannot be migrated to format 2 while these depend on its tables: ${names.join(", ")}. Drop them, and afterwards make them anew on audit_records or the new tables.`,
  );
}

/** One short step of emptying the old table, which at once would keep other writers out for too long. */
async function clearSome({ all }: Transaction): Promise<boolean> {
  if (!(await hasTable({ all }, RETIRED))) return false;
  const [last] = await all<{ id: number }>(
    `SELECT rowid AS id FROM ${RETIRED} ORDER BY rowid DESC LIMIT 1 OFFSET ${ROWS_PER_STEP}`,
  );
  if (!last) await all(`DROP TABLE ${RETIRED}`);
  else await all(`DELETE FROM ${RETIRED} WHERE rowid > ?`, [last.id]);
  return true;
}

export function upgradeOn(driver: Pick<SqlDriver, "write">): Upgrade {
  return {
    // A transaction already holds the whole file's write lock.
    lock: async () => {},
    async begin(transaction: Transaction): Promise<void> {
      const { all } = transaction;
      await refuseDependents(transaction);
      for (const statement of newTables()) await all(statement);
      for (const change of CHANGES) {
        await all(`CREATE TRIGGER audit_no_${change} BEFORE ${change} ON audit_entries
          BEGIN SELECT RAISE(ABORT, '${BEING_MIGRATED}'); END`);
      }
    },
    async finish(transaction: Transaction): Promise<void> {
      const { all } = transaction;
      for (const change of CHANGES) await all(`DROP TRIGGER IF EXISTS audit_no_${change}`);
      await all("DROP VIEW IF EXISTS audit_records");
      await renameTable(transaction, "audit_entries", RETIRED);
      await all(view());
      await openInbox(transaction, RETIRED);
    },
    async cleanUp(): Promise<void> {
      while (await driver.write(clearSome)) await sleep(PAUSE_MS);
    },
  };
}

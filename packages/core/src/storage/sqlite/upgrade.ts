import { setTimeout as sleep } from "node:timers/promises";
import type { SqlDriver, Transaction, Upgrade } from "../sql/driver.ts";
import { BEING_MIGRATED } from "../sql/migration.ts";
import { openInbox, renameTable } from "./inbox.ts";
import { hasTable, newTables, view } from "./schema.ts";

const RETIRED = "audit_retired";
const CHANGES = ["update", "delete"];
const ROWS_PER_STEP = 2000;
const PAUSE_MS = 2;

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
    async begin({ all }: Transaction): Promise<void> {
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

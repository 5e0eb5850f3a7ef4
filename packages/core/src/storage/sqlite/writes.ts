import type { ChainRow, StoreMeta, Transaction } from "../sql/database.ts";
import { COLUMNS, ROW_FIELDS, type Row } from "../sql/row.ts";
import { placeholders, readMeta } from "../sql/scan.ts";
import type { Connection } from "./driver.ts";
import { removalOn } from "./removal.ts";
import { hasSchema, SCHEMA, TABLES } from "./schema.ts";

const INSERT = `INSERT INTO audit_entries (${ROW_FIELDS}) VALUES (${placeholders(Object.keys(COLUMNS))})`;

function transactionOn(connection: Connection): Transaction {
  const { all } = connection;
  return {
    all,
    tables: TABLES,
    removal: removalOn(connection),
    // The transaction already holds the whole file's write lock.
    async lockChain(chain: string): Promise<ChainRow> {
      const [found] = await all<ChainRow>("SELECT vouchers, anchors FROM audit_chains WHERE chain = ?", [
        chain,
      ]);
      if (!found) await all("INSERT INTO audit_chains (chain) VALUES (?)", [chain]);
      return found ?? { vouchers: "{}", anchors: 0 };
    },
    async insert(rows: readonly Row[]): Promise<void> {
      const statement = connection.prepare(INSERT);
      for (const row of rows) statement.run(...Object.values(row));
    },
  };
}

export async function inTransaction<Result>(
  connection: Connection,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  connection.exec("BEGIN IMMEDIATE");
  try {
    const result = await work(transactionOn(connection));
    connection.exec("COMMIT");
    return result;
  } catch (error) {
    connection.rollBack();
    throw error;
  }
}

export function createStore(connection: Connection, fresh: StoreMeta): Promise<StoreMeta> {
  return inTransaction(connection, async (transaction) => {
    // Another process may have been first.
    if (!(await hasSchema(connection))) {
      connection.exec(SCHEMA);
      const { format_version, store_id, sealed } = fresh;
      await connection.all("INSERT INTO audit_meta VALUES (?, ?, ?)", [format_version, store_id, sealed]);
    }
    return readMeta(transaction);
  });
}

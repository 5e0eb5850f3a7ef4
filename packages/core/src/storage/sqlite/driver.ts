import { type AuditError, messageOf, writeFailed } from "../../base/errors.ts";
import { Mutex } from "../../base/mutex.ts";
import {
  type Append,
  CONFLICT,
  type Dialect,
  type Insert,
  type Sql,
  type SqlDriver,
  type Transaction,
  type Upgrade,
} from "../sql/driver.ts";
import { tooSlow } from "../sql/matches.ts";
import type { Connection } from "./connection.ts";
import { noStore } from "./faults.ts";
import { leavingNoCopies } from "./removal.ts";
import { hasTable, SQLITE, wholeSchema } from "./schema.ts";
import { upgradeOn } from "./upgrade.ts";

export type Doing = "open" | "read" | "write to";

function conflict(): AuditError {
  return writeFailed("Another writer was first.", { reason: CONFLICT });
}

/** By table and conflict clause. Each table is always given the same columns. */
const insertTexts = new Map<string, string>();

function insertText({ table, columns, onConflict = "" }: Insert): string {
  let text = insertTexts.get(table + onConflict);
  if (text === undefined) {
    const values = Object.values(columns).map((type) => (type === "bytes" ? "unhex(?)" : "?"));
    text = `INSERT INTO audit_${table} (${Object.keys(columns).join(", ")}) VALUES (${values.join(", ")}) ${onConflict}`;
    insertTexts.set(table + onConflict, text);
  }
  return text;
}

/** The transaction holds the whole file's write lock, so the guard stays true and appends take turns. */
async function append(connection: Connection, { guard, inserts }: Append): Promise<void> {
  const [row] = await connection.all<{ holds: number }>(`SELECT ${guard.where} AS holds`, guard.values);
  if (!row?.holds) throw conflict();
  try {
    for (const insert of inserts) {
      const statement = connection.prepare(insertText(insert));
      for (const values of insert.rows) statement.run(...Object.values(values));
    }
  } catch (error) {
    throw messageOf(error).includes("UNIQUE constraint failed") ? conflict() : error;
  }
}

function transactionOn(connection: Connection): Transaction {
  return {
    all: connection.all,
    async append(rows: Append): Promise<void> {
      connection.exec("SAVEPOINT append");
      await append(connection, rows).catch((error: AuditError) => {
        if (error.reason === CONFLICT) connection.exec("ROLLBACK TO append");
        throw error;
      });
      connection.exec("RELEASE append");
    },
    leavingNoCopies: (rows, change) => leavingNoCopies(connection, rows, change),
  };
}

/** A store on one SQLite connection, which does one thing at a time. Subclasses say where the connection comes from. */
export abstract class SqliteDriver implements SqlDriver {
  readonly dialect: Dialect = SQLITE;
  readonly upgrade: Upgrade = upgradeOn(this);
  readonly name: string;
  protected readonly mutex: Mutex = new Mutex();

  constructor(name: string) {
    this.name = name;
  }

  /** Throws if there is none to be had. */
  protected abstract connection(): Connection;
  protected abstract explain(error: unknown, doing: Doing): unknown;
  abstract scrub(): Promise<void>;
  abstract close(): Promise<void>;

  async connect(fill?: (transaction: Transaction) => Promise<unknown>): Promise<void> {
    const exists = (sql: Sql): Promise<boolean> => hasTable(sql, "audit_meta");
    if (await this.#transact("open", "BEGIN", exists)) return;
    if (!fill) throw noStore(this.name);
    await this.#transact("open", "BEGIN IMMEDIATE", async (connection) => {
      // Another process may have been first.
      if (await exists(connection)) return;
      connection.exec(wholeSchema().join(";"));
      await fill(transactionOn(connection));
    });
  }

  read<Result>(work: (sql: Sql) => Promise<Result>, timeoutMs?: number): Promise<Result> {
    return this.#transact("read", "BEGIN", (connection) => {
      connection.limitTime(timeoutMs);
      return work(connection).catch((error) => {
        if (messageOf(error).includes("no such table: audit_meta")) throw noStore(this.name);
        throw performance.now() >= connection.deadline ? tooSlow() : error;
      });
    });
  }

  write<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.#transact("write to", "BEGIN IMMEDIATE", (connection) => work(transactionOn(connection)));
  }

  append(rows: Append): Promise<void> {
    return this.#transact("write to", "BEGIN IMMEDIATE", (connection) => append(connection, rows));
  }

  /** Writes take turns, so all earlier ones have ended. */
  async awaitWriters(): Promise<void> {}

  /** An index that disagrees with its table would hide records from queries. */
  async checkIndexes({ all }: Sql): Promise<string[]> {
    const rows = await all<{ integrity_check: string }>("PRAGMA integrity_check(10)");
    return rows.map((row) => row.integrity_check).filter((finding) => finding !== "ok");
  }

  #transact<Result>(
    doing: Doing,
    begin: string,
    work: (connection: Connection) => Promise<Result>,
  ): Promise<Result> {
    return this.mutex.run(async () => {
      let connection: Connection | undefined;
      try {
        connection = this.connection();
        connection.run(begin);
        const result = await work(connection);
        connection.run("COMMIT");
        return result;
      } catch (error) {
        connection?.rollBack();
        throw this.explain(error, doing);
      }
    });
  }
}

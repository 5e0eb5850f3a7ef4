export type SqlValue = string | number;

/** Runs SQL that both SQLite and PostgreSQL accept, with `?` for each value. Numbers come back as numbers. */
export interface Sql {
  all: <Result>(text: string, values?: readonly SqlValue[]) => Promise<Result[]>;
  /** PostgreSQL: a query's rows, in the binary format of COPY and a buffer of their own. Await one before the next. */
  copy?(text: string, values: readonly SqlValue[]): Promise<Uint8Array<ArrayBuffer>>;
}

export interface Condition {
  where: string;
  values: SqlValue[];
}

/** `bytes` are given and read as hex. */
export type ColumnType = "text" | "int32" | "int64" | "real" | "bytes";

export type TableName =
  | "meta"
  | "records"
  | "log"
  | "steps"
  | "shapes"
  | "targets"
  | "stubs"
  | "tombstones"
  | "state"
  | "entries"
  | "chains"
  | "cursors";

export interface Insert {
  table: TableName;
  columns: Readonly<Record<string, ColumnType>>;
  /** Each has a value or `null` for every column, in the order of `columns`. */
  rows: readonly object[];
  /** An `ON CONFLICT` clause. */
  onConflict?: string;
}

/** Rows to insert if a condition holds. */
export interface Append {
  guard: Condition;
  inserts: Insert[];
  /** Appends with the same name take turns, and each one's guard sees what the one before did. */
  lock?: string;
}

/** The reason of the error that an append rejects with when its guard fails or something unique is taken. */
export const CONFLICT = "conflict";

/** How to reach rows through one index. */
export interface IndexPath {
  from: string;
  /** A condition that the index needs. */
  where?: string;
  /** In place of `where`, for the rows in a range of `seq`. Absent if the index is no help with that. */
  within?(after: number, through: number): string;
  /** The rows' time, spelled as the index has it. */
  time: string;
  /** Where `from` is a join that cannot stop early: the index's own table, and a test of an entry's row. */
  unjoined?: { from: string; rowMeets(where: string): string };
}

/** Where the two databases' SQL differs. Arguments and results are SQL. */
export interface Dialect {
  table(name: TableName): string;
  /** Bytes as lower-case hex, and back. */
  hex(bytes: string): string;
  bytes(hex: string): string;
  /** Hex in either case, where that is quicker. It may give an empty text for NULL. */
  anyCaseHex?(bytes: string): string;
  /** A query for the numbers in the JSON array `?`, where each new statement text would cost time and memory. */
  numbers?: string;
  /** Where `part` starts, from 1, or 0. */
  position(text: string, part: string): string;
  /** `LIKE ?`, with `\` as its escape, in any case of the ASCII letters. */
  like(text: string): string;
  /** A member of a JSON object, as text. */
  member(json: string, name: string): string;
  /** Of a row of the log or the steps: its id and time as the record spells them. */
  id: string;
  isoTime: string;
  /** Through the index on a key column of the log, or on `target_key`. */
  byKey(column: string): IndexPath;
  /** A statement that readies the planner, within one read, for counting many rows. */
  beforeCounting?: string;
  /** A condition that fails the statement once the read's time is up, where the database has no timeout. */
  inTime?: string;
}

export interface Transaction extends Sql {
  append(append: Append): Promise<void>;
  /**
   * Runs `change`, which deletes or shortens rows, in a way that leaves no copy of those or other
   * rows behind.
   */
  leavingNoCopies(rows: ChangedRows, change: () => Promise<unknown>): Promise<void>;
}

export interface ChangedRows extends Condition {
  table: "log" | "steps";
  isDeleted: boolean;
}

/** A connection to a SQL database. Errors are `AuditError`s that say what to do. */
export interface SqlDriver {
  dialect: Dialect;
  /** For messages, with no credential. */
  name: string;
  /**
   * Connects for writing. Where there is no store, it creates the tables and calls `fill` in the same
   * transaction, or without `fill` rejects with the reason `no_store`.
   */
  connect(fill?: (transaction: Transaction) => Promise<unknown>): Promise<void>;
  /** One unchanging view, which holds up no writer. Rejects with the reason `no_store` if there is none. */
  read<Result>(work: (sql: Sql) => Promise<Result>, timeoutMs?: number): Promise<Result>;
  /** Resolves once the commit is durable, and rolls back if `work` throws. */
  write<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
  /** A transaction of its own. Across a network it is one statement and one round trip. */
  append(append: Append): Promise<void>;
  /** Resolves when every write that had begun has ended, and holds up none. */
  awaitWriters(): Promise<void>;
  /** The faults of the database's own check of its indexes, if it has one. */
  checkIndexes(sql: Sql): Promise<string[]>;
  scrub(): Promise<void>;
  close(): Promise<void>;
  upgrade: Upgrade;
}

/** The steps of a migration from format 1 that differ between databases. */
export interface Upgrade {
  /** Keeps other migrations, and with `writers` those of 0.1.0, out until the transaction ends. */
  lock(transaction: Transaction, writers: boolean): Promise<void>;
  /** Adds the tables of format 2 beside those of format 1. */
  begin(transaction: Transaction): Promise<void>;
  /** Once every row is copied: retires the old tables. */
  finish(transaction: Transaction): Promise<void>;
  /** Whatever is left to do after that, in short steps. */
  cleanUp(): Promise<void>;
}

export const ALWAYS: Condition = { where: "TRUE", values: [] };

export function placeholders(values: readonly unknown[], each: string = "?"): string {
  return values.map(() => each).join(", ");
}

export function allOf(conditions: readonly Condition[]): Condition {
  return {
    where: conditions.map(({ where }) => where).join(" AND ") || "TRUE",
    values: conditions.flatMap(({ values }) => values),
  };
}

export function condition(where: string, ...values: SqlValue[]): Condition {
  return { where, values };
}

/** The numbers are one value or part of the text, since there may be more of them than a statement takes values. */
export function isAmong({ numbers }: Dialect, column: string, list: readonly number[]): Condition {
  if (numbers) return condition(`${column} IN (${numbers})`, JSON.stringify(list));
  return condition(list.length > 0 ? `${column} IN (${list.map(Number).join(", ")})` : "FALSE");
}

/** A row of NULLs. Parsing gives it a fixed shape, which is quick to copy. */
export function blankRow(columns: readonly string[]): Record<string, unknown> {
  return JSON.parse(JSON.stringify(Object.fromEntries(columns.map((name) => [name, null]))));
}

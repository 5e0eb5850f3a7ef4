import type { DatabaseSync, StatementSync } from "node:sqlite";
import { messageOf } from "../../base/errors.ts";
import { blankRow, type Sql, type SqlValue } from "../sql/driver.ts";
import { loadLibrary } from "./library.ts";

const MAX_CACHED_STATEMENTS = 100;
const pause = new Int32Array(new SharedArrayBuffer(4));

/** SQLite's own words for it. The optional driver keeps those, but not always the result code. */
export const BUSY = "database is locked";

/** Blocks the thread. SQLite's own handler backs off to 100 ms, which starves one of several busy writers. */
export function retryWhileBusy<Result>(work: () => Result, timeoutMs: number = 2000): Result {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!messageOf(error).includes(BUSY) || performance.now() > deadline) throw error;
      Atomics.wait(pause, 0, 0, 1);
    }
  }
}

type Shape = { names: string[]; blank: Record<string, unknown> };
const shapes = new WeakMap<StatementSync, Shape>();

function shapeOf(statement: StatementSync, width: number): Shape {
  let shape = shapes.get(statement);
  // A `SELECT *` grows when a migration adds columns.
  if (shape?.names.length !== width) {
    const names = statement.columns().map(({ name }) => name);
    shape = { names, blank: blankRow(names) };
    shapes.set(statement, shape);
  }
  return shape;
}

/** The drivers' own row objects are slow to make and to read. Not every runtime has others. */
function allRows(statement: StatementSync, values: readonly SqlValue[]): object[] {
  if (!statement.setReturnArrays) return statement.all(...values);
  statement.setReturnArrays(true);
  const arrays = statement.all(...values) as unknown as unknown[][];
  statement.setReturnArrays(false);
  if (arrays.length === 0) return arrays;
  const { names, blank } = shapeOf(statement, arrays[0]?.length ?? 0);
  return arrays.map((array) => {
    const row = { ...blank };
    for (let index = 0; index < names.length; index++) row[names[index] as string] = array[index];
    return row;
  });
}

export class Connection implements Sql {
  readonly #database: DatabaseSync;
  readonly #statements: Map<string, StatementSync> = new Map();
  /** By `performance.now()`: when the SQL function `in_time` starts to fail statements. */
  deadline: number = Number.POSITIVE_INFINITY;
  #hasDeadlineFunction: boolean = false;

  /** `resolveFrom` is a module from which the optional driver can be found. */
  constructor(location: string, resolveFrom: string, readOnly: boolean = false) {
    this.#database = new (loadLibrary(resolveFrom))(location, { readOnly });
  }

  readonly all = async <Result>(text: string, values: readonly SqlValue[] = []): Promise<Result[]> =>
    retryWhileBusy(() => this.#rows(text, values) as Result[]);

  exec(text: string): void {
    retryWhileBusy(() => this.#database.exec(text));
  }

  /** Like `exec`, for one statement that is run often. */
  run(text: string): void {
    retryWhileBusy(() => this.prepare(text).run());
  }

  prepare(text: string): StatementSync {
    let statement = this.#statements.get(text);
    if (!statement) {
      if (this.#statements.size >= MAX_CACHED_STATEMENTS) this.#statements.clear();
      statement = this.#database.prepare(text);
      this.#statements.set(text, statement);
    }
    return statement;
  }

  #rows(text: string, values: readonly SqlValue[]): object[] {
    try {
      return allRows(this.prepare(text), values);
    } catch (error) {
      if (!messageOf(error).startsWith("Value is too large")) throw error;
    }
    // No integer of ours passes 2^53. An edited one is read rounded, so that it can be reported.
    const statement = this.#database.prepare(text);
    statement.setReadBigInts(true);
    const rounded = ([name, value]: [string, unknown]): [string, unknown] => [
      name,
      typeof value === "bigint" ? Number(value) : value,
    ];
    return statement.all(...values).map((row) => Object.fromEntries(Object.entries(row).map(rounded)));
  }

  limitTime(timeoutMs: number = Number.POSITIVE_INFINITY): void {
    this.deadline = performance.now() + timeoutMs;
    if (this.#hasDeadlineFunction || timeoutMs === Number.POSITIVE_INFINITY) return;
    // SQLite cannot be interrupted from here, but a function can make it fail: no integer is the opposite of this one.
    this.#database.function("in_time", () => (performance.now() < this.deadline ? 1 : -(2n ** 63n)));
    this.#hasDeadlineFunction = true;
  }

  rollBack(): void {
    try {
      this.#database.exec("ROLLBACK");
    } catch {
      // There was no transaction: SQLite ends one by itself on some errors.
    }
  }

  /** Moves the log into the main file and empties it. Says whether other connections allowed that in time. */
  emptyLog(timeoutMs: number): boolean {
    const deadline = performance.now() + timeoutMs;
    while (this.prepare("PRAGMA wal_checkpoint(TRUNCATE)").all()[0]?.busy !== 0) {
      if (performance.now() > deadline) return false;
      Atomics.wait(pause, 0, 0, 1);
    }
    return true;
  }

  /** The optional driver lets go of the file only once its statements are collected, so connections are reused. */
  close(): void {
    this.rollBack();
    this.#database.close();
  }
}

import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { tooSlow } from "@sealtrail/core/internal";
import {
  type Append,
  type Dialect,
  initFailed,
  type Sql,
  type SqlDriver,
  type SqlValue,
  type Transaction,
  type Upgrade,
  writeFailed,
} from "@sealtrail/core/store";
import pg from "pg";
import type { Connections } from "./connections.ts";
import { conflict, type Doing, explainFault, noStore } from "./faults.ts";
import { appendStatement } from "./insert.ts";
import { APPENDING, READING, readingWithin, WRITING } from "./modes.ts";
import type { Statement } from "./round-trip.ts";
import { dialectIn, wholeSchema } from "./schema.ts";
import { type Mode, Session } from "./session.ts";
import { upgradeOf } from "./upgrade.ts";

const QUOTED_OR_PLACEHOLDER = /'[^']*'|"[^"]*"|\?/g;
/** Any other would refuse some characters, and with them a whole batch. */
const ENCODINGS = ["UTF8", "SQL_ASCII"];
const WRITERS_TIMEOUT_MS = 15_000;
const POLL_MS = 5;

function statementOf(text: string, values: readonly (SqlValue | Buffer)[] = []): Statement {
  let count = 0;
  return {
    text: text.replace(QUOTED_OR_PLACEHOLDER, (found) => (found === "?" ? `$${++count}` : found)),
    values: values.map((value) => (typeof value === "number" ? String(value) : value)),
  };
}

/** COPY takes no parameters. */
function copyStatement(text: string, values: readonly SqlValue[]): Statement {
  let count = 0;
  const query = text.replace(QUOTED_OR_PLACEHOLDER, (found) =>
    found === "?" ? pg.escapeLiteral(String(values[count++])) : found,
  );
  return { text: `COPY (${query}) TO STDOUT (FORMAT binary)`, isCopy: true };
}

function lockStatement(name: string, lock: string = "pg_advisory_xact_lock"): [string, string[]] {
  return [
    `SELECT ${lock}(?) AS held`,
    [String(hash("sha256", `sealtrail ${name}`, "buffer").readBigInt64BE())],
  ];
}

function sqlOn(session: Session): Sql {
  return {
    all: (text, values) => session.ask(statementOf(text, values)),
    copy: async (text, values) =>
      (await session.ask(copyStatement(text, values)))[0] as Uint8Array<ArrayBuffer>,
  };
}

function requireHeld([row]: { holds: number | null }[]): void {
  if (!row?.holds) throw conflict();
}

/** What the catalogue says of the place where the store should be. */
interface Site {
  encoding: string;
  schemas: number;
  stores: number;
}

/** `queries` share a few connections. The `ledger` reads and writes past them, so no slow query holds up the gate. */
export type Use = "queries" | "ledger";

export class PostgresDriver implements SqlDriver {
  readonly dialect: Dialect;
  readonly name: string;
  readonly upgrade: Upgrade;
  readonly #connections: Connections;
  readonly #schema: string;
  readonly #address: string;
  readonly #use: Use;

  constructor(connections: Connections, schema: string, address: string, use: Use) {
    this.dialect = dialectIn(schema);
    this.name = `in PostgreSQL at ${address}`;
    this.upgrade = upgradeOf(this.dialect, ({ all }) => all(...lockStatement(schema)));
    this.#connections = connections;
    this.#schema = schema;
    this.#address = address;
    this.#use = use;
  }

  async connect(fill?: (transaction: Transaction) => Promise<unknown>): Promise<void> {
    const [site] = (await this.#session("open", WRITING).commitWith(this.#survey())) as [Site];
    if (!ENCODINGS.includes(site.encoding)) {
      throw initFailed(
        `The PostgreSQL database at ${this.#address} has the encoding ${site.encoding}, which cannot hold every record. Use a database with the encoding UTF8.`,
        { reason: "encoding" },
      );
    }
    if (site.stores > 0) return;
    if (!fill) throw noStore(this.#address);
    if (await this.#create(fill)) return;
    // Of processes that start together one creates the store. The others wait side by side, and find it there.
    await this.#session("open", WRITING).commitWith(
      statementOf(...lockStatement(this.#schema, "pg_advisory_xact_lock_shared")),
    );
    await this.connect(fill);
  }

  read<Result>(work: (sql: Sql) => Promise<Result>, timeoutMs?: number): Promise<Result> {
    const read = (): Promise<Result> =>
      this.#session("read", timeoutMs === undefined ? READING : readingWithin(timeoutMs))
        // The ledger's reads are followed at once by another, or by a commit.
        .run((session) => work(sqlOn(session)), this.#use === "ledger")
        .catch((error) => {
          if (error.reason === "timeout" && timeoutMs !== undefined) throw tooSlow();
          throw error.reason === "no_store" && error.message.includes("audit_meta")
            ? noStore(this.#address)
            : error;
        });
    return this.#use === "queries" ? this.#connections.asReader(read) : read();
  }

  write<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.#session("write", WRITING).run((session) => work(this.#transactionOn(session)));
  }

  async append(append: Append): Promise<void> {
    const session = this.#session("write", APPENDING);
    if (append.lock !== undefined)
      session.defer(statementOf(...lockStatement(`${this.#schema} ${append.lock}`)));
    requireHeld(await session.commitWith(statementOf(...appendStatement(this.dialect, append))));
  }

  /** A statement takes its table's lock before its snapshot, so any that missed the last commit holds one now. */
  async awaitWriters(): Promise<void> {
    const writers = async (): Promise<string[]> => {
      const locks =
        "SELECT virtualtransaction AS id FROM pg_locks WHERE relation = CAST(? AS regclass) AND mode = 'RowExclusiveLock'";
      return (await this.read(({ all }) => all<{ id: string }>(locks, [this.dialect.table("log")]))).map(
        ({ id }) => id,
      );
    };
    const deadline = performance.now() + WRITERS_TIMEOUT_MS;
    for (let left = await writers(); left.length > 0; ) {
      if (performance.now() > deadline) {
        throw writeFailed(
          `A process has stalled while it writes to the audit store ${this.name}; see pg_stat_activity. Run this again.`,
          { reason: "locked" },
        );
      }
      await sleep(POLL_MS);
      left = (await writers()).filter((id) => left.includes(id));
    }
  }

  async checkIndexes(): Promise<string[]> {
    return [];
  }

  /** Old row versions are the server's to reuse. */
  async scrub(): Promise<void> {}

  close(): Promise<void> {
    return this.#connections.close();
  }

  /** False if another process is at it. */
  #create(fill: (transaction: Transaction) => Promise<unknown>): Promise<boolean> {
    return this.#session("open", WRITING).run(async (session) => {
      const [[lock], [site]] = await Promise.all([
        session.ask<{ held: string }>(
          statementOf(...lockStatement(this.#schema, "pg_try_advisory_xact_lock")),
        ),
        session.ask<Site>(this.#survey()),
      ]);
      const { schemas, stores } = site as Site;
      if (stores > 0 || lock?.held !== "t") return stores > 0;
      // IF NOT EXISTS would still ask for the right to create schemas.
      if (schemas === 0) session.defer({ text: `CREATE SCHEMA ${pg.escapeIdentifier(this.#schema)}` });
      for (const text of wholeSchema(this.dialect)) session.defer({ text });
      await fill(this.#transactionOn(session));
      return true;
    });
  }

  #session(doing: Doing, mode: Mode): Session {
    return new Session(this.#connections, mode, (error) => explainFault(error, this.#address, doing));
  }

  #transactionOn(session: Session): Transaction {
    return {
      ...sqlOn(session),
      append: async (append) =>
        requireHeld(await session.ask(statementOf(...appendStatement(this.dialect, append)))),
      leavingNoCopies: async (_rows, change) => void (await change()),
    };
  }

  #survey(): Statement {
    return {
      text: `SELECT current_setting('server_encoding') AS encoding,
        (SELECT count(*) FROM pg_namespace WHERE nspname = $1) AS schemas,
        (SELECT count(*) FROM pg_tables WHERE schemaname = $1 AND tablename = 'audit_meta') AS stores`,
      values: [this.#schema],
    };
  }
}

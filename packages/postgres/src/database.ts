import { hash } from "node:crypto";
import {
  type ChainRow,
  initFailed,
  type ReadableDatabase,
  readMeta,
  type Snapshot,
  type SqlValue,
  type StoreMeta,
  type Tables,
  type Transaction,
  type WritableDatabase,
} from "@sealtrail/core/store";
import pg from "pg";
import { Connections } from "./connections.ts";
import { ANOTHER_WRITER, type Doing, explainFault, noStore } from "./faults.ts";
import { insertRows } from "./insert.ts";
import { READING, WRITING } from "./modes.ts";
import type { Target } from "./options.ts";
import type { Statement } from "./round-trip.ts";
import { storeDefinition, tablesIn } from "./schema.ts";
import { Session } from "./session.ts";

const QUOTED_OR_PLACEHOLDER = /'[^']*'|"[^"]*"|\?/g;
const GIVES_NO_ROWS = /^\s*(INSERT|UPDATE|DELETE)\b(?!.*\bRETURNING\b)/is;
/** Any other would refuse some characters, and with them a whole batch. */
const ENCODINGS = ["UTF8", "SQL_ASCII"];

function statementOf(text: string, values: readonly SqlValue[] = []): Statement {
  let count = 0;
  return {
    text: text.replace(QUOTED_OR_PLACEHOLDER, (found) => (found === "?" ? `$${++count}` : found)),
    values: values.map(String),
  };
}

/** Plain SQL cannot raise an error, so a cast that fails stands for one. */
function holds(session: Session, condition: string, values: readonly SqlValue[]): void {
  const text = `SELECT CAST(CASE WHEN ${condition} THEN '1' ELSE '${ANOTHER_WRITER}' END AS integer)`;
  session.defer(statementOf(text, values));
}

/** What the catalogue says of the place where the store should be. */
interface Site {
  encoding: string;
  schemas: number;
  stores: number;
}

export class PostgresDatabase implements ReadableDatabase, WritableDatabase {
  readonly #connections: Connections;
  readonly #schema: string;
  readonly #tables: Tables;
  readonly #name: string;

  constructor(target: Target, name: string) {
    this.#connections = new Connections(target);
    this.#schema = target.schema;
    this.#tables = tablesIn(target.schema);
    this.#name = name;
  }

  async open(fresh: StoreMeta | undefined): Promise<StoreMeta> {
    const site = await this.#transact("open", (session) => this.#survey(session));
    if (!ENCODINGS.includes(site.encoding)) {
      throw initFailed(
        `The PostgreSQL database at ${this.#name} has the encoding ${site.encoding}, which cannot hold ` +
          "every record. Use a database with the encoding UTF8.",
        { reason: "encoding" },
      );
    }
    if (site.stores === 0) {
      if (!fresh) throw noStore(this.#name);
      await this.#transact("open", (session) => this.#create(session, fresh));
    }
    return this.#transact("open", (session) => this.#readMeta(session));
  }

  read<Result>(work: (snapshot: Snapshot) => Promise<Result>): Promise<Result> {
    return this.#connections.asReader(() =>
      this.#transact("read", async (session) => {
        await this.#readMeta(session).catch((error) => {
          throw error.reason === "no_store" ? noStore(this.#name) : error;
        });
        return work(this.#snapshotOn(session));
      }),
    );
  }

  write<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const tables = this.#tables;
    return this.#transact("write", (session) =>
      work({
        tables,
        async all(text, values) {
          if (!GIVES_NO_ROWS.test(text)) return session.ask(statementOf(text, values));
          session.defer(statementOf(text, values));
          return [];
        },
        async lockChain(chain) {
          const values = [chain];
          session.defer({
            text: `INSERT INTO ${tables.chains} (chain) VALUES ($1) ON CONFLICT DO NOTHING`,
            values,
          });
          const text = `SELECT vouchers, anchors FROM ${tables.chains} WHERE chain = $1 FOR UPDATE`;
          const [row] = await session.ask<ChainRow>({ text, values });
          return row as ChainRow;
        },
        guesses: {
          lockChain: (chain, { vouchers, anchors }) =>
            holds(
              session,
              `EXISTS (SELECT FROM ${tables.chains} WHERE chain = ? AND vouchers = ? AND anchors = ?
                 FOR UPDATE SKIP LOCKED)`,
              [chain, vouchers, anchors],
            ),
          holds: (condition, values) => holds(session, condition, values),
        },
        insert: async (rows) => session.defer(insertRows(tables.entries, rows)),
      }),
    );
  }

  close(): Promise<void> {
    return this.#connections.close();
  }

  #transact<Result>(doing: Doing, work: (session: Session) => Promise<Result>): Promise<Result> {
    const mode = doing === "read" ? READING : WRITING;
    return new Session(this.#connections, mode, (error) => explainFault(error, this.#name, doing)).run(work);
  }

  #snapshotOn(session: Session): Snapshot {
    return { tables: this.#tables, all: (text, values) => session.ask(statementOf(text, values)) };
  }

  #readMeta(session: Session): Promise<StoreMeta> {
    return readMeta(this.#snapshotOn(session), `The audit store in PostgreSQL at ${this.#name}`);
  }

  async #survey(session: Session): Promise<Site> {
    const [site] = await session.ask<Site>({
      text: `SELECT current_setting('server_encoding') AS encoding,
        (SELECT count(*) FROM pg_namespace WHERE nspname = $1) AS schemas,
        (SELECT count(*) FROM pg_tables WHERE schemaname = $1 AND tablename = 'audit_meta') AS stores`,
      values: [this.#schema],
    });
    return site as Site;
  }

  /** Of processes that start together one creates the store, and the others wait and find it there. */
  async #create(session: Session, { format_version, store_id, sealed }: StoreMeta): Promise<void> {
    const lockKey = hash("sha256", `sealtrail ${this.#schema}`, "buffer").readBigInt64BE();
    session.defer({ text: "SELECT pg_advisory_xact_lock($1)", values: [String(lockKey)] });
    const { schemas, stores } = await this.#survey(session);
    if (stores > 0) return;
    // IF NOT EXISTS would still ask for the right to create schemas.
    if (schemas === 0) session.defer({ text: `CREATE SCHEMA ${pg.escapeIdentifier(this.#schema)}` });
    for (const text of storeDefinition(this.#schema)) session.defer({ text });
    session.defer(
      statementOf(`INSERT INTO ${this.#tables.meta} VALUES (?, ?, ?)`, [format_version, store_id, sealed]),
    );
  }
}

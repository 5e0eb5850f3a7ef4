import { type OutboxRow, outboxTableIn, ownerColumn } from "@sealtrail/core/internal";
import { initFailed } from "@sealtrail/core/store";
import pg from "pg";
import type { Connections } from "../connections.ts";
import { explainFault } from "../faults.ts";
import { WRITING } from "../modes.ts";
import { nameOf, type Target } from "../options.ts";
import { Session } from "../session.ts";

const PAGE_ROWS = 250;
/** Several times the largest record, so that a forged row cannot fill the memory. */
const MAX_PAYLOAD = 1024 * 1024;
const RIGHTS = ["SELECT", "UPDATE", "DELETE"];

/** The rows of one instance, key and address. */
export interface Group {
  instance: string;
  key_id: string;
  /** Of the store that they were logged for. Empty if that had answered, so that they open in no other. */
  address: string;
  refused: number;
  count: number;
  first_id: string;
  last_id: string;
}

export function countOf(groups: Group[]): number {
  return groups.reduce((sum, { count }) => sum + count, 0);
}

/** What the catalogue says, which any role may read. */
interface Site {
  schemas: number;
  /** The table's `ownerColumn`. `null` if there is no table. */
  owner: string | null;
  usable: number | null;
}

/** Every change is one statement that travels with its commit, so no lock waits on a paused process. */
export class OutboxTable {
  readonly name: string;
  readonly address: string;
  readonly #connections: Connections;
  readonly #schema: string;

  constructor(connections: Connections, target: Target) {
    this.name = outboxTableIn(target.schema);
    this.address = nameOf(target);
    this.#connections = connections;
    this.#schema = target.schema;
  }

  async survey(): Promise<Site> {
    const rights = RIGHTS.map((right) => `has_table_privilege(t.oid, '${right}')`).join(" AND ");
    const [site] = await this.#run<Site>(
      `SELECT count(n.oid) AS schemas,
         min(CASE WHEN t.oid IS NOT NULL THEN coalesce(a.attname::text, '') END) AS owner,
         min((has_schema_privilege(n.oid, 'USAGE') AND ${rights})::int) AS usable
       FROM pg_namespace n
       LEFT JOIN pg_class t ON t.relnamespace = n.oid AND t.relname = 'audit_outbox'
       LEFT JOIN pg_attribute a ON a.attrelid = t.oid AND starts_with(a.attname::text, 'store_')
       WHERE n.nspname = $1`,
      this.#schema,
    );
    return site as Site;
  }

  /** Creates the table for this store, unless there is one. `rights` are statements for the same transaction. */
  async create(storeId: string, rights: readonly string[] = []): Promise<Site> {
    const site = await this.survey();
    if (site.owner !== null) return site;
    const session = this.#session();
    if (site.schemas === 0) session.defer({ text: `CREATE SCHEMA ${pg.escapeIdentifier(this.#schema)}` });
    session.defer({
      text: `CREATE TABLE ${this.name} (
        id text COLLATE "C" PRIMARY KEY,
        instance text NOT NULL,
        key_id text NOT NULL,
        payload text NOT NULL,
        refused boolean NOT NULL DEFAULT false,
        ${ownerColumn(storeId)} boolean,
        address text NOT NULL DEFAULT '')`,
    });
    for (const text of rights) session.defer({ text });
    // ANALYZE would copy payloads into pg_statistic, where no erasure reaches. They do not compress.
    const tuning = `ALTER TABLE ${this.name} ALTER payload SET STATISTICS 0, ALTER payload SET STORAGE EXTERNAL`;
    const failure = await session.commitWith({ text: tuning }).then(
      () => undefined,
      (error) => error,
    );
    // Of processes that start together, all but one fail, and find what that one has made.
    const after = await this.survey();
    if (after.owner !== null) return after;
    if (after.schemas > site.schemas) return this.create(storeId, rights);
    if (failure?.reason !== "permission") throw failure;
    throw initFailed(
      `There is no outbox in PostgreSQL at ${this.address}, and this role may not create it. See docs/guides/transactions.md.`,
      { reason: "permission" },
    );
  }

  /** Throws unless the table is this store's, and this role can empty it. */
  requireUsable({ owner, usable }: Site, storeId: string): void {
    if (owner !== ownerColumn(storeId)) {
      throw initFailed(
        `The outbox in PostgreSQL at ${this.address} is another store's. Give this one its own with outbox: { schema }, ` +
          `or drop ${this.name} if that store is gone.`,
        { reason: "other_store" },
      );
    }
    if (usable) return;
    throw initFailed(
      `The outbox in PostgreSQL at ${this.address} is closed to this role. Grant it USAGE on the schema, and ${RIGHTS.join(", ")} on ${this.name}.`,
      { reason: "permission" },
    );
  }

  /** An index has one page until its first row, and never shrinks. So telling takes no write, and no right. */
  async hasHadRows(): Promise<boolean> {
    const sql = "SELECT 1 WHERE pg_indexes_size($1::regclass) > current_setting('block_size')::int";
    return (await this.#run(sql, this.name)).length > 0;
  }

  /** Fails if the table was made anew for another store, whose rows this one would take for forgeries. */
  groups(storeId: string): Promise<Group[]> {
    return this.#run(
      `SELECT instance, key_id, address, refused::int, count(*), min(id) AS first_id, max(id) AS last_id
       FROM ${this.name} GROUP BY 1, 2, 3, 4 HAVING count(${ownerColumn(storeId)}) >= 0`,
    );
  }

  /** Rows become visible in any order, so no position outlasts the walk. */
  async *pages({
    instance,
    key_id,
    address,
    refused,
    first_id,
    last_id,
  }: Group): AsyncGenerator<OutboxRow[]> {
    for (let [from, comparison] = [first_id, ">="]; ; comparison = ">") {
      const rows = await this.#run<OutboxRow>(
        `SELECT id, instance, key_id, left(payload, ${MAX_PAYLOAD}) AS payload FROM ${this.name}
         WHERE id ${comparison} $1 AND id <= $2 AND instance = $3 AND key_id = $4 AND address = $5 AND refused = $6
         ORDER BY id LIMIT ${PAGE_ROWS}`,
        ...[from, last_id, instance, key_id, address, String(refused)],
      );
      if (rows.length > 0) yield rows;
      if (rows.length < PAGE_ROWS) return;
      from = (rows.at(-1) as OutboxRow).id;
    }
  }

  remove(rows: OutboxRow[]): Promise<void> {
    return this.#change(`DELETE FROM ${this.name}`, rows);
  }

  refuse(rows: OutboxRow[]): Promise<void> {
    return this.#change(`UPDATE ${this.name} SET refused = true`, rows);
  }

  async replacePayload({ id, payload }: OutboxRow): Promise<void> {
    await this.#run(`UPDATE ${this.name} SET payload = $1 WHERE id = $2`, payload, id);
  }

  close(): Promise<void> {
    return this.#connections.close();
  }

  /** A row that another process has locked is left to that one, or to the next look. */
  async #change(statement: string, rows: OutboxRow[]): Promise<void> {
    if (rows.length === 0) return;
    const ids = "ARRAY(SELECT json_array_elements_text($1::json))";
    await this.#run(
      `${statement} WHERE id = ANY (ARRAY(SELECT id FROM ${this.name} WHERE id = ANY (${ids}) FOR UPDATE SKIP LOCKED))`,
      JSON.stringify(rows.map(({ id }) => id)),
    );
  }

  #run<Result>(text: string, ...values: string[]): Promise<Result[]> {
    return this.#session().commitWith({ text, values });
  }

  #session(): Session {
    return new Session(this.#connections, WRITING, (error) => explainFault(error, this.address, "write"));
  }
}

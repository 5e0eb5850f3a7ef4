import type { Job, JobName, JobResult } from "../jobs.ts";
import type { Row } from "./row.ts";
import type { ChainRequest } from "./scan.ts";

export type SqlValue = string | number;

/** Runs SQL that both SQLite and PostgreSQL accept, with `?` for each value. Integers come back as numbers. */
export interface Sql {
  all: <Result>(text: string, values?: readonly SqlValue[]) => Promise<Result[]>;
}

/** Table names, ready to put into a statement. */
export interface Tables {
  /** A row per record, with the columns of `COLUMNS`. Unique on `(chain, seq)`. */
  entries: string;
  /** `chain` (primary key), `vouchers` (text, default `{}`), `anchors` (integer, default 0). */
  chains: string;
  /** One row: `format_version` (integer), `store_id` (text), `sealed` (0 or 1). */
  meta: string;
  /** `subject` (text), `before_id` (text, indexed). */
  tombstones: string;
  /** `name`, `chain`, `seq`, with the primary key `(name, chain)`. */
  cursors: string;
}

/** A filter that an index can serve. A store has one for each of these columns. */
export interface KeyLookup {
  column: "audit_ref" | "parent_id" | "principal_key" | "target_key" | "request_key" | "tenant_id";
  key: SqlValue;
}

/** The entries table with any index hint, and any condition that the index needs. */
export interface EntrySource {
  from: string;
  where?: string;
  /** The index orders rows by `time`, and does not hold their `id`. */
  isByTime?: boolean;
}

/** One unchanging view of the store. It must not hold up writers. */
export interface Snapshot extends Sql {
  tables: Tables;
  /**
   * For a database whose planner needs help. The lookups come with the most selective kind first. With
   * `stopsEarly`, only the first few rows are wanted, and nearly any row with the key will do.
   */
  sourceFor?(lookups: KeyLookup[], stopsEarly: boolean): Promise<EntrySource>;
  /** For a database that is read in other threads: runs the job there, on each page of the chain. */
  mapChain?<Name extends JobName>(request: ChainRequest, job: Job<Name>): AsyncIterable<JobResult<Name>>;
  /** For a database that can check its own indexes against its rows: each fault that it finds. */
  findDamage?(): Promise<string[]>;
}

export interface ChainRow {
  vouchers: string;
  anchors: number;
}

/** For a database in which a plain DELETE or UPDATE leaves copies of rows behind. */
export interface Removal {
  /** How far towards `seq` one short transaction can go. */
  reach(chain: string, seq: number): Promise<number>;
  /** Deletes the chain's rows up to `seq`. */
  remove(chain: string, seq: number): Promise<void>;
  /** Runs `erase`, which empties columns of these rows. */
  shield<Result>(chain: string, seqs: number[], erase: () => Promise<Result>): Promise<Result>;
}

export const GUESSED_WRONG = "guessed_wrong";

/**
 * For a database across a network, where a writer that asks nothing commits in one round trip. Neither call
 * waits. A guess that does not hold when its turn comes fails the transaction, with the reason `GUESSED_WRONG`.
 */
export interface Guesses {
  /** That the chain has this row and that nobody holds its lock, which is then taken. */
  lockChain(chain: string, row: ChainRow): void;
  holds(condition: string, values: readonly SqlValue[]): void;
}

/**
 * Statements run in the order asked, `lockChain` included, and those asked together may share a round trip.
 * The error of a statement that gives no rows may surface at a later one, or at the commit.
 */
export interface Transaction extends Sql {
  tables: Tables;
  /** Creates the chain's row if need be, and keeps other writers off that chain until the transaction ends. */
  lockChain(chain: string): Promise<ChainRow>;
  insert(rows: readonly Row[]): Promise<void>;
  removal?: Removal;
  guesses?: Guesses;
}

export interface StoreMeta {
  format_version: number;
  store_id: string;
  sealed: number;
}

export interface ReadableDatabase {
  /** Never creates or changes anything. Rejects, naming the cause, if there is no store. */
  read<Result>(work: (snapshot: Snapshot) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

export interface WritableDatabase {
  /**
   * Connects, and creates the store with the row `fresh` if there is none and `fresh` is given. Gives
   * the row that the store has, and changes nothing in one that exists. Called again after each failure.
   */
  open(fresh: StoreMeta | undefined): Promise<StoreMeta>;
  /** Resolves once the commit is durable; rolls back if `work` throws. Called for one transaction at a time. */
  write<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
  /** For a database whose files may still hold erased bytes: removes them. */
  scrub?(): Promise<void>;
}

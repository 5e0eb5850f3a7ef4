import * as z from "zod";
import { parseInput } from "../base/input.ts";
import type { EncodedPage, LineFormat } from "../encode/lines.ts";
import type { Checkpoint } from "../format/checkpoint.ts";
import type { Keyring } from "../format/keys.ts";
import { type KeyOptions, keySource } from "../format/secrets.ts";
import type { Store, StoreSink } from "../ports/store.ts";
import type { Execution } from "../record/execution.ts";
import { type AuditRecord, KINDS } from "../record/record.ts";
import type { Snapshot } from "../storage/sql/database.ts";
import { listIncomplete } from "../storage/sql/executions.ts";
import { mapChain } from "../storage/sql/map-chain.ts";
import { RECORD_FIELDS, type RecordRow, readRecord } from "../storage/sql/row.ts";
import { type ChainRequest, listChains, readPage, scanChain } from "../storage/sql/scan.ts";
import type { Verification } from "../verify/report.ts";
import type { VerifyOptions } from "../verify/verifier.ts";
import { type ActivityCount, countActivity } from "./activity.ts";
import { countAppearances, type Erasure, eraseSubject } from "./erasure.ts";
import { type CheckedFilter, conditionOf, type Filter, filterSchema } from "./filter.ts";
import { checkpointOf, readCheckedHeads } from "./heads.ts";
import { type Page, type Query, queryPage, querySchema } from "./query.ts";
import { type PruneRequest, type Pruning, planPruning, prune } from "./retention.ts";
import * as statistics from "./statistics.ts";
import { exportSubject, findAppearances, readSubject, type Subject, type SubjectExport } from "./subject.ts";
import { verifyStore } from "./verify-store.ts";

export const DEFAULT_SUBJECT_TYPES: readonly string[] = ["user"];

export interface TrailOptions extends KeyOptions {
  subjectTypes?: readonly string[];
}

function checked(filter: Filter): CheckedFilter {
  return parseInput("filter", filterSchema, filter);
}

/**
 * A store as its owner sees it, across all its instances. Each read is of one unchanging view. Only
 * `erase`, `prune` and `saveCursor` write, and only they, `verify` and the checkpoint need a key.
 */
export class Trail {
  readonly #store: Store;
  readonly #keys: () => Keyring;
  readonly #subjectTypes: readonly string[];

  constructor(store: Store, keys: () => Keyring, subjectTypes: readonly string[]) {
    this.#store = store;
    this.#keys = keys;
    this.#subjectTypes = subjectTypes;
  }

  async query(query: Query = {}): Promise<Page> {
    const checkedQuery = parseInput("query", querySchema, query);
    return this.#store.reader.read((snapshot) => queryPage(snapshot, checkedQuery));
  }

  /** Hands over records in chain order, a page at a time. Unlike a query, it takes every kind by default. */
  async scan(
    visit: (records: AuditRecord[]) => unknown,
    filter: Filter = {},
    signal?: AbortSignal,
  ): Promise<void> {
    await this.#eachChain(filter, async (snapshot, request) => {
      for await (const rows of scanChain<RecordRow>(snapshot, request, signal))
        await visit(rows.map(readRecord));
    });
  }

  /** Like `scan`, but hands over lines of text, and is several times as fast. */
  async export(
    format: LineFormat,
    visit: (page: EncodedPage) => unknown,
    filter: Filter = {},
    signal?: AbortSignal,
  ): Promise<void> {
    await this.#eachChain(filter, async (snapshot, request) => {
      for await (const page of mapChain(
        snapshot,
        request,
        { name: "encodeRows", settings: format },
        signal,
      )) {
        if (page.count > 0) await visit(page);
      }
    });
  }

  /** The next records of a chain, for those who follow it. With a filter, `kind` defaults as in a query. */
  async after(chain: string, seq: number, limit: number, filter?: Filter): Promise<AuditRecord[]> {
    const request = {
      chain,
      fields: RECORD_FIELDS,
      after: seq,
      limit,
      only: filter && conditionOf(checked(filter)),
    };
    return (await this.#store.reader.read((snapshot) => readPage<RecordRow>(snapshot, request))).map(
      readRecord,
    );
  }

  chains(): Promise<statistics.ChainExtent[]> {
    return this.#store.reader.read(statistics.chainExtents);
  }

  /** When the oldest and the newest matching records were made. */
  timeSpan(filter: Filter = {}): Promise<statistics.TimeSpan | undefined> {
    return this.#store.reader.read((snapshot) => statistics.timeSpan(snapshot, checked(filter)));
  }

  /** Counts by time and outcome. Empty buckets are left out. */
  activity(filter: Filter, bucketMs: number): Promise<ActivityCount[]> {
    return this.#store.reader.read((snapshot) => countActivity(snapshot, checked(filter), bucketMs));
  }

  /** The most frequent values of a field. */
  async top(
    field: (typeof statistics.COUNTABLE)[number],
    filter: Filter,
    limit: number,
  ): Promise<statistics.ValueCount[]> {
    const column = parseInput("field", z.enum(statistics.COUNTABLE), field);
    return this.#store.reader.read((snapshot) =>
      statistics.countValues(snapshot, checked(filter), column, limit),
    );
  }

  incomplete(instance?: string): Promise<Execution[]> {
    return this.#store.reader.read((snapshot) => listIncomplete(snapshot, instance));
  }

  /** Given a public key, it uses that and the checkpoint alone, as an auditor would. */
  verify(options: VerifyOptions = {}): Promise<Verification> {
    return this.#store.reader.read((snapshot) =>
      verifyStore(snapshot, options.publicKey === undefined ? this.#keys() : undefined, options),
    );
  }

  checkpoint(): Promise<Checkpoint> {
    return this.#store.reader.read(async (snapshot) =>
      checkpointOf(await readCheckedHeads(snapshot, this.#keys()), this.#keys()),
    );
  }

  async exportSubject(subject: Subject, signal?: AbortSignal): Promise<SubjectExport> {
    const query = readSubject(subject, this.#subjectTypes);
    signal?.throwIfAborted();
    return this.#store.reader.read((snapshot) => exportSubject(snapshot, query, signal));
  }

  /** What `erase` would do. */
  async planErasure(subject: Subject): Promise<Erasure> {
    const query = readSubject(subject, this.#subjectTypes);
    return countAppearances(await this.#store.reader.read((snapshot) => findAppearances(snapshot, query)));
  }

  async erase(subject: Subject, signal?: AbortSignal): Promise<Erasure> {
    return eraseSubject(this.#store, readSubject(subject, this.#subjectTypes), signal, this.#keys());
  }

  /** What `prune` would do. */
  planPruning(request: PruneRequest): Promise<Pruning> {
    return this.#store.reader.read((snapshot) => planPruning(snapshot, request));
  }

  async prune(request: PruneRequest): Promise<Pruning> {
    return prune(this.#store, this.#keys(), request);
  }

  /** The last `seq` that a named follower has dealt with, by chain. */
  async cursor(name: string): Promise<Map<string, number>> {
    const rows = await this.#store.reader.read(({ all, tables }) =>
      all<{ chain: string; seq: number }>(`SELECT chain, seq FROM ${tables.cursors} WHERE name = ?`, [name]),
    );
    return new Map(rows.map(({ chain, seq }) => [chain, seq]));
  }

  saveCursor(name: string, chain: string, seq: number): Promise<void> {
    return this.#store.ledger.saveCursor(name, chain, seq);
  }

  /** Throws if there is no key to be had. */
  keys(): Keyring {
    return this.#keys();
  }

  close(): Promise<void> {
    return this.#store.close();
  }

  #eachChain(
    filter: Filter,
    work: (snapshot: Snapshot, request: ChainRequest) => Promise<void>,
  ): Promise<void> {
    const { kind, ...rest } = checked(filter);
    const isWhole = !kind && Object.values(rest).every((value) => value === undefined);
    const only = isWhole ? undefined : conditionOf({ ...rest, kind: kind ?? [...KINDS] });
    return this.#store.reader.read(async (snapshot) => {
      for (const chain of await listChains(snapshot))
        await work(snapshot, { chain, fields: RECORD_FIELDS, only });
    });
  }
}

/** Opens an existing store for a tool. It never creates a store or a key, and records no run. */
export function openTrail(sink: StoreSink, { subjectTypes, ...options }: TrailOptions = {}): Trail {
  const keys = keySource(options, sink, false);
  const store = sink.openStore({ instance: "default", capacity: Number.POSITIVE_INFINITY, keys });
  return new Trail(store, keys, subjectTypes ?? DEFAULT_SUBJECT_TYPES);
}

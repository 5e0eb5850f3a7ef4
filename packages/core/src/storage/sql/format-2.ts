import { readRecord, type StoredEntry, type Stub } from "../../format/entry.ts";
import type { Selection } from "../../ports/filter.ts";
import type { ChainRange, ScanRequest } from "../../ports/reader.ts";
import { STEP_ACTIONS } from "../../record/execution-state.ts";
import { type AuditRecord, ERASABLE_PARTS } from "../../record/record.ts";
import { inShapes, keyPathOf, rowConditions, type Source, sourcesOf, timeConditions } from "./conditions.ts";
import { type EntryRow, idOf, type StoredShape } from "./decode.ts";
import {
  allOf,
  type Condition,
  condition,
  type Dialect,
  isAmong,
  placeholders,
  type Sql,
  type SqlValue,
} from "./driver.ts";
import { type Candidates, inRange, type Layout, type PageRequest, rowsAt } from "./layout.ts";
import { KEY_COLUMNS, KEYS, refOf, tableOf } from "./row.ts";
import {
  decodeRows,
  ENTRY_COLUMNS,
  entryFields,
  readShapes,
  type SelectedRows,
  type SelectedShape,
  SHAPE_FIELDS,
} from "./selected-rows.ts";
import { readStubs } from "./stubs.ts";

/** Where fewer than one in so many of a range's rows are read, their targets are looked up one by one. */
const SPARSE = 2;

export interface Statement {
  text: string;
  values: SqlValue[];
  columns: readonly string[];
}

export type RowKeys = Pick<EntryRow, "seq" | "shape">;

export class Format2 implements Layout {
  readonly tables: readonly string[];
  readonly hash: string;
  readonly isAnchor: string;
  readonly #sql: Sql;
  readonly #dialect: Dialect;

  constructor(sql: Sql, dialect: Dialect) {
    this.#sql = sql;
    this.#dialect = dialect;
    this.tables = [dialect.table("log"), dialect.table("steps")];
    this.isAnchor = this.#isStep(STEP_ACTIONS.anchor);
    this.hash = dialect.hex("substr(seal, 33, 32)");
  }

  tableOf(chain: string): string {
    return this.#dialect.table(tableOf(chain));
  }

  async range(request: ScanRequest): Promise<StoredEntry[]> {
    return [...decodeRows(await this.select(request))];
  }

  async select(request: ScanRequest): Promise<SelectedRows> {
    const all = ({ text, values }: Statement): Promise<unknown[]> => this.#sql.all(text, values);
    const { keys: _, ...selected } = await this.selectWith(request, all, (rows) => rows as EntryRow[]);
    return selected as SelectedRows;
  }

  /** `read` gives a statement's rows in any form, from which `keysOf` takes what the later statements need. */
  async selectWith<List>(
    request: ScanRequest,
    read: (statement: Statement) => Promise<List>,
    keysOf: (rows: List) => RowKeys[],
  ): Promise<
    Record<"targets" | "seals", List | undefined> & { rows: List; keys: RowKeys[]; shapes: SelectedShape[] }
  > {
    const statements = this.#statementsFor(request);
    const rows = await read(statements.rows);
    const seals = statements.seals && (await read(statements.seals));
    const keys = keysOf(rows);
    const [shapes, targets] = await Promise.all([
      this.#shapeRows(keys.map(({ shape }) => shape)),
      request.check ? read(this.#targetsOf(request, keys)) : undefined,
    ]);
    return { rows, keys, targets, seals, shapes };
  }

  #targetsOf(request: ScanRequest, rows: readonly RowKeys[]): Statement {
    const isSparse = rows.length < (request.through - request.after) / SPARSE;
    const seqs = rows.map(({ seq }) => seq);
    const { where, values } = isSparse ? rowsAt(this.#dialect, request.chain, seqs) : inRange(request);
    const table = this.#dialect.table("targets");
    const columns = ["seq", "target_time", "target_key"];
    return { text: `SELECT ${columns} FROM ${table} WHERE ${where} ORDER BY seq`, values, columns };
  }

  #statementsFor(request: ScanRequest): { rows: Statement; seals?: Statement } {
    const dialect = this.#dialect;
    const { chain, after, through, selection, check, sealsOnly, limit } = request;
    const { hex, anyCaseHex = hex } = dialect;
    const range = inRange(request);
    const conditions = [range];
    if (sealsOnly) conditions.push(condition(`${this.#isUnusual()} IS TRUE`));
    let from = this.tableOf(chain);
    if (selection) {
      conditions.push(...timeConditions(selection, "(time + 0)"), ...rowConditions(dialect, selection));
      const path = tableOf(chain) === "log" ? keyPathOf(dialect, selection) : undefined;
      const within = path?.within?.(after, through);
      if (path && within) {
        from = path.from;
        conditions.push(condition(within), ...path.key);
      }
    }
    const checked = check ? [...KEY_COLUMNS, ...(tableOf(chain) === "steps" ? ["ref"] : [])] : [];
    const { where, values } = allOf(conditions);
    const fields = [
      entryFields(dialect),
      ...checked,
      ...(check ? ["octet_length(tenant) AS tenant_bytes"] : []),
    ];
    const seals = `SELECT seq, ${anyCaseHex("seal")} AS seal FROM ${from}
      WHERE ${range.where} AND ${this.#isUnusual()} IS NOT TRUE ORDER BY seq`;
    return {
      rows: {
        text: `SELECT ${fields} FROM ${from} WHERE ${where} ORDER BY seq LIMIT ?`,
        values: [...values, limit],
        columns: [...ENTRY_COLUMNS, ...checked, ...(check ? ["tenant_bytes"] : [])],
      },
      ...(sealsOnly && { seals: { text: seals, values: range.values, columns: ["seq", "seal"] } }),
    };
  }

  newest(selection: Selection, page: PageRequest): Promise<Candidates[]> {
    const sources = sourcesOf(this.#dialect, selection, page);
    return Promise.all(sources.map((source) => this.#newestOf(source, page.limit)));
  }

  stubs(range: ChainRange): Promise<Stub[]> {
    return readStubs(this.#sql, this.#dialect, range);
  }

  async steps(instance: string, refs: readonly string[]): Promise<StoredEntry[]> {
    const rows = await this.#sql.all<EntryRow>(
      `SELECT ${entryFields(this.#dialect)} FROM ${this.#dialect.table("steps")} WHERE ref IN (${placeholders(refs)})`,
      refs.map((ref) => refOf(ref, instance)),
    );
    return this.#decode(rows);
  }

  async unfinished(): Promise<[string, string][]> {
    const refsOf = (action: string): string =>
      `SELECT ref FROM ${this.#dialect.table("steps")} WHERE ref IS NOT NULL AND ${this.#isStep(action)}`;
    const rows = await this.#sql.all<{ ref: string }>(
      `${refsOf(STEP_ACTIONS.anchor)} EXCEPT ${refsOf(STEP_ACTIONS.final)}`,
    );
    return rows.flatMap(({ ref }): [string, string][] => {
      const [, json, instance] = /^("(?:[^"\\]|\\["\\])*")(.*)$/s.exec(ref) ?? [];
      return json && instance ? [[instance, JSON.parse(json)]] : [];
    });
  }

  async countedAnchors(chain: string): Promise<number> {
    const [row] = await this.#sql.all<{ anchors: number }>(
      `SELECT anchors FROM ${this.#dialect.table("steps")} WHERE chain = ? ORDER BY seq DESC LIMIT 1`,
      [chain],
    );
    return row?.anchors ?? 0;
  }

  async state(prefix: string): Promise<Map<string, string>> {
    const rows = await this.#sql.all<{ name: string; value: string }>(
      `SELECT name, value FROM ${this.#dialect.table("state")} WHERE name >= ? AND name < ? ORDER BY name`,
      [prefix, `${prefix}\u{10ffff}`],
    );
    return new Map(rows.map(({ name, value }) => [name, value]));
  }

  /** One matching record whose id in `field` has this key, or none. */
  async withKey(selection: Selection, field: keyof typeof KEYS, key: number): Promise<AuditRecord[]> {
    for (const { from, where, values } of sourcesOf(this.#dialect, selection, { byField: field })) {
      const rows = await this.#sql.all<EntryRow>(
        `SELECT ${entryFields(this.#dialect)} FROM ${from} WHERE ${KEYS[field]} = ? AND ${where} LIMIT 1`,
        [key, ...values],
      );
      if (rows.length > 0) return (await this.#decode(rows)).map(readRecord);
    }
    return [];
  }

  async shapes(ids: readonly number[]): Promise<Map<number, StoredShape>> {
    return readShapes(await this.#shapeRows(ids));
  }

  async #shapeRows(ids: readonly number[]): Promise<SelectedShape[]> {
    if (ids.length === 0) return [];
    const { where, values } = isAmong(this.#dialect, "id", [...new Set(ids)].filter(Number.isSafeInteger));
    return this.#sql.all(
      `SELECT ${SHAPE_FIELDS} FROM ${this.#dialect.table("shapes")} WHERE ${where}`,
      values,
    );
  }

  /** Whether a row says more about its chain than its seal does. */
  #isUnusual(): string {
    const isSystem = inShapes(this.#dialect, condition(`kind = '"system"'`)).where;
    const lacksPart = ERASABLE_PARTS.map((part) => `${part} IS NULL AND ${part}_salt IS NOT NULL`);
    return `(${[isSystem, "seq < 1", "seal IS NULL", "verbatim IS NOT NULL", ...lacksPart].join(" OR ")})`;
  }

  #isStep(action: string): string {
    return inShapes(this.#dialect, condition(`action = '"${action}"'`)).where;
  }

  async #newestOf(source: Source, limit: number): Promise<Candidates> {
    const { from, time, times } = source;
    const conditions: Condition[] = [source];
    if (times) {
      // The index tells how far back the page reaches, so that only those rows are read and sorted.
      const [oldest] = await this.#sql.all<{ time: number }>(
        `SELECT ${time} AS time FROM ${times.from} WHERE ${times.where} ORDER BY ${time} DESC LIMIT 1 OFFSET ?`,
        [...times.values, limit - 1],
      );
      if (oldest) conditions.push(condition(`${time} >= ?`, oldest.time));
    }
    const { where, values } = allOf(conditions);
    // A bare `tail` would mean the hex that is selected under that name, which no index has.
    const rows = await this.#sql.all<EntryRow>(
      `SELECT ${entryFields(this.#dialect)} FROM ${from} WHERE ${where} ORDER BY ${time} DESC, audit_${source.table}.tail DESC LIMIT ?`,
      [...values, limit],
    );
    const last = rows[limit - 1];
    return {
      entries: await this.#decode(rows),
      next: last && idOf(last.time, last.tail?.toLowerCase() ?? ""),
    };
  }

  async #decode(rows: EntryRow[]): Promise<StoredEntry[]> {
    return [...decodeRows({ rows, shapes: await this.#shapeRows(rows.map(({ shape }) => shape)) })];
  }
}

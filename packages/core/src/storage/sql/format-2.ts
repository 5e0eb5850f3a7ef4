import { readRecord, type StoredEntry, type Stub } from "../../format/entry.ts";
import type { Selection } from "../../ports/filter.ts";
import type { ChainRange, ScanRequest } from "../../ports/reader.ts";
import { STEP_ACTIONS } from "../../record/execution-state.ts";
import type { AuditRecord } from "../../record/record.ts";
import { inShapes, keyPathOf, rowConditions, type Source, sourcesOf, timeConditions } from "./conditions.ts";
import { type EntryRow, idOf, type StoredShape, toStoredEntry } from "./decode.ts";
import { allOf, type Condition, condition, type Dialect, placeholders, type Sql } from "./driver.ts";
import { type Candidates, inRange, type Layout, type PageRequest } from "./layout.ts";
import { KEY_COLUMNS, KEYS, refOf, type TargetRow, tableOf } from "./row.ts";
import { SHAPE_FILTERS, type ShapeRow, shapeRow } from "./shapes.ts";
import { readStubs } from "./stubs.ts";

export function entryFields({ hex }: Dialect): string {
  const bytes = ["tail", "seal", "actor_salt", "content_salt"].map((name) => `${hex(name)} AS ${name}`);
  return `chain, seq, time, shape, tenant, duration_ms, response_size, rest, actor, content, verbatim, ${bytes.join(", ")}`;
}

export const SHAPE_FIELDS = `*, ${SHAPE_FILTERS.map((name) => `coalesce(octet_length(${name}), 0)`).join(" + ")} AS bytes`;

export function readShapes(rows: readonly (ShapeRow & { bytes: number })[]): Map<number, StoredShape> {
  const shapes = new Map<number, StoredShape>();
  for (const row of rows) {
    try {
      const fields = JSON.parse(row.fields);
      const expected = shapeRow(row.id, JSON.stringify(fields));
      const bytes = Buffer.byteLength(SHAPE_FILTERS.map((name) => expected[name]).join(""));
      const edited = [...SHAPE_FILTERS, "named" as const, "fields" as const].find(
        (name) => row[name] !== expected[name],
      );
      shapes.set(row.id, {
        fields,
        edited: edited ?? (bytes === row.bytes ? undefined : "shape"),
      });
    } catch {
      // Its records read as unreadable.
    }
  }
  return shapes;
}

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
    const dialect = this.#dialect;
    const { chain, after, through, selection, check, limit } = request;
    const conditions = [inRange(request)];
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
    const checked = [
      ...KEY_COLUMNS,
      "octet_length(tenant) AS tenant_bytes",
      ...(tableOf(chain) === "steps" ? ["ref"] : []),
    ];
    const { where, values } = allOf(conditions);
    const [rows, targets] = await Promise.all([
      this.#sql.all<EntryRow>(
        `SELECT ${entryFields(dialect)}${check ? `, ${checked.join(", ")}` : ""} FROM ${from} WHERE ${where} ORDER BY seq LIMIT ?`,
        [...values, limit],
      ),
      check ? this.#targetsIn(request) : undefined,
    ]);
    return this.#decode(rows, targets);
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
    const distinct = [...new Set(ids)].filter(Number.isSafeInteger);
    if (distinct.length === 0) return new Map();
    // In the text, since there may be more of them than a statement takes values.
    return readShapes(
      await this.#sql.all(
        `SELECT ${SHAPE_FIELDS} FROM ${this.#dialect.table("shapes")} WHERE id IN (${distinct.join(", ")})`,
      ),
    );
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
    return { entries: await this.#decode(rows), next: last && idOf(last.time, last.tail ?? "") };
  }

  async #targetsIn(range: ChainRange): Promise<Map<number, TargetRow[]>> {
    const { where, values } = inRange(range);
    const rows = await this.#sql.all<TargetRow>(
      `SELECT * FROM ${this.#dialect.table("targets")} WHERE ${where}`,
      values,
    );
    const bySeq = new Map<number, TargetRow[]>();
    for (const row of rows) bySeq.set(row.seq, [...(bySeq.get(row.seq) ?? []), row]);
    return bySeq;
  }

  async #decode(rows: readonly EntryRow[], targets?: Map<number, TargetRow[]>): Promise<StoredEntry[]> {
    const shapes = await this.shapes(rows.map(({ shape }) => shape));
    return rows.map((row) => {
      const keys =
        targets &&
        (targets.get(row.seq) ?? []).map((one) =>
          one.target_time === row.time ? one.target_key : Number.NaN,
        );
      return toStoredEntry(row, shapes.get(row.shape), keys);
    });
  }
}

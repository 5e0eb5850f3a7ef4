import type { Selection } from "../../ports/filter.ts";
import { isHiddenWithVia, principalOf, targetsOf, withoutHidden } from "../../ports/matching.ts";
import type { ActivityCount, Countable, TimeSpan, ValueCount } from "../../ports/reader.ts";
import type { AuditRecord } from "../../record/record.ts";
import { isExact, type Source, sourcesOf } from "./conditions.ts";
import type { Dialect, Sql, SqlValue } from "./driver.ts";
import { Format2 } from "./format-2.ts";
import type { Layout } from "./layout.ts";
import { newestMatches } from "./matches.ts";
import { KEYS } from "./row.ts";
import type { Shape } from "./shapes.ts";

/** Adds up counts by a key of several values. */
class Tally<Key extends unknown[]> {
  readonly #counts: Map<string, number> = new Map();

  add(key: Key, count: number = 1): void {
    const json = JSON.stringify(key);
    this.#counts.set(json, (this.#counts.get(json) ?? 0) + count);
  }

  entries(): [Key, number][] {
    return [...this.#counts].map(([json, count]) => [JSON.parse(json), count]);
  }
}

type Valued = [value: string | number, type?: string];

function valuesOf(record: AuditRecord, field: Countable): Valued[] {
  if (field === "target")
    return [
      ...new Map(
        targetsOf(record).map(({ id, type }): [string, Valued] => [`${type}:${id}`, [id, type]]),
      ).values(),
    ];
  const value =
    field === "via_id"
      ? record.via?.id
      : field === "principal_id"
        ? principalOf(record, record)
        : record[field];
  return value === undefined ? [] : [[value]];
}

/** Counts in SQL where that is exact, and otherwise by reading the records that match. */
export class Counter {
  readonly #sql: Sql;
  readonly #dialect: Dialect;
  readonly #layout: Layout;

  constructor(sql: Sql, dialect: Dialect, layout: Layout) {
    this.#sql = sql;
    this.#dialect = dialect;
    this.#layout = layout;
  }

  async countValues(selection: Selection, field: Countable, limit: number): Promise<ValueCount[]> {
    await this.#prepare();
    const tally = new Tally<Valued>();
    if (!this.#isExact(selection) || field === "target") {
      const narrowed = field === "target" ? { target: {}, ...selection } : selection;
      await this.#each(narrowed, (record) =>
        valuesOf(withoutHidden(record, selection), field).map((value) => tally.add(value)),
      );
    } else if (field === "path" || field === "tenant_id") {
      const column = field === "path" ? this.#dialect.member("content", "path") : "tenant";
      for (const { value, count } of await this.#top<string>(selection, column, limit)) {
        tally.add([field === "path" ? value : JSON.parse(value)], count);
      }
    } else if (field in KEYS) await this.#countByKey(selection, field as keyof typeof KEYS, limit, tally);
    else {
      for (const { shape, count } of await this.#byShape(selection, "0")) {
        const value = shape[field as keyof Shape] as string | number | undefined;
        if (value !== undefined) tally.add([value], count);
      }
    }
    return tally
      .entries()
      .map(([[value, type], count]): ValueCount => ({ value, ...(type !== undefined && { type }), count }))
      .sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1))
      .slice(0, limit);
  }

  async activity(selection: Selection, bucketMs: number): Promise<ActivityCount[]> {
    await this.#prepare();
    const width = Math.max(1, Math.round(bucketMs));
    const tally = new Tally<[number, string | null]>();
    if (this.#isExact(selection)) {
      // In the text, because a bound number would make SQLite divide as floats.
      for (const { bucket, shape, count } of await this.#byShape(selection, `time / ${width}`)) {
        tally.add([bucket * width, shape.outcome ?? null], count);
      }
    } else {
      await this.#each(selection, ({ time, outcome = null }) =>
        tally.add([Math.floor(Date.parse(time) / width) * width, outcome]),
      );
    }
    return tally
      .entries()
      .map(([[time, outcome], count]) => ({ time, outcome, count }))
      .sort((a, b) => a.time - b.time);
  }

  async timeSpan(selection: Selection): Promise<TimeSpan | undefined> {
    let span: TimeSpan | undefined;
    const add = (time: number): void => {
      span = { first: Math.min(span?.first ?? time, time), last: Math.max(span?.last ?? time, time) };
    };
    if (!this.#isExact(selection)) {
      await this.#each(selection, ({ time }) => add(Date.parse(time)));
      return span;
    }
    for (const { from, where, values, time } of sourcesOf(this.#dialect, selection)) {
      for (const order of ["ASC", "DESC"]) {
        const end = `SELECT ${time} AS time FROM ${from} WHERE ${where} ORDER BY ${time} ${order} LIMIT 1`;
        for (const row of await this.#sql.all<{ time: number }>(end, values)) add(row.time);
      }
    }
    return span;
  }

  async #prepare(): Promise<void> {
    const { beforeCounting } = this.#dialect;
    if (beforeCounting && this.#layout instanceof Format2) await this.#sql.all(beforeCounting);
  }

  #isExact(selection: Selection): boolean {
    return this.#layout instanceof Format2 && isExact(selection);
  }

  async #each(selection: Selection, visit: (record: AuditRecord) => unknown): Promise<void> {
    for await (const records of newestMatches(this.#layout, selection))
      records.forEach((record) => void visit(record));
  }

  #rows(selection: Selection, fields: string): { from: string; values: SqlValue[] } {
    const sources = sourcesOf(this.#dialect, selection);
    const select = ({ from, where }: Source): string => `SELECT ${fields} FROM ${from} WHERE ${where}`;
    return {
      from: `(${sources.map(select).join(" UNION ALL ")}) AS matching`,
      values: sources.flatMap(({ values }) => values),
    };
  }

  #top<Value>(
    selection: Selection,
    column: string,
    limit: number,
  ): Promise<{ value: Value; count: number }[]> {
    const { from, values } = this.#rows(selection, `${column} AS value`);
    return this.#sql.all(
      `SELECT value, count(*) AS count FROM ${from} WHERE value IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?`,
      [...values, limit],
    );
  }

  async #byShape(
    selection: Selection,
    bucket: string,
  ): Promise<{ bucket: number; shape: Shape; count: number }[]> {
    const { from, values } = this.#rows(selection, `${bucket} AS bucket, shape`);
    const groups = await this.#sql.all<{ bucket: number; shape: number; count: number }>(
      `SELECT bucket, shape, count(*) AS count FROM ${from} GROUP BY 1, 2`,
      values,
    );
    const shapes = await (this.#layout as Format2).shapes(groups.map(({ shape }) => shape));
    return groups.flatMap((group) => {
      const shape = shapes.get(group.shape)?.fields;
      return shape ? { ...group, shape } : [];
    });
  }

  /** Keys are quick to group by. Each of the top ones then gets its id from a record, and an exact count of that id. */
  async #countByKey(
    selection: Selection,
    field: keyof typeof KEYS,
    limit: number,
    tally: Tally<Valued>,
  ): Promise<void> {
    const column = isHiddenWithVia(field, selection)
      ? `CASE WHEN via_key IS NULL THEN ${KEYS[field]} END`
      : KEYS[field];
    for (const { value: key } of await this.#top<number>(selection, column, limit)) {
      for (const [id] of (await (this.#layout as Format2).withKey(selection, field, key)).flatMap((record) =>
        valuesOf(record, field as Countable),
      )) {
        const { from, values } = this.#rows({ ...selection, [field]: id }, "1");
        const [row] = await this.#sql.all<{ count: number }>(`SELECT count(*) AS count FROM ${from}`, values);
        if (row?.count) tally.add([id], row.count);
      }
    }
  }
}

import type { Selection } from "../../ports/filter.ts";
import { isHiddenWithVia } from "../../ports/matching.ts";
import { timeOfId } from "../../record/id.ts";
import { DEFAULT_KINDS } from "../../record/record.ts";
import { allOf, type Condition, condition, type Dialect, type IndexPath, placeholders } from "./driver.ts";
import { pack, packedValuesWith } from "./packing.ts";
import { KEYS, lookupKey, NAMED_KEY, SYSTEM_KEY, tailOf } from "./row.ts";
import { SHAPE_FILTERS } from "./shapes.ts";

export const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** The rows of one table that a selection narrows to. */
export interface Source extends Condition {
  table: "log" | "steps";
  from: string;
  time: string;
  /** If its index orders rows by time, but not by id: the same rows, for a query of their times alone. */
  times?: Condition & { from: string };
}

/** Whether every row of a selection's sources matches it. */
export function isExact({ text, path, target }: Selection): boolean {
  return [text, path, target].every((value) => value === undefined);
}

function contains({ position }: Dialect, text: string, part: string): string {
  return `${position(text, part)} > 0`;
}

function likePattern(text: string): string {
  const escaped = JSON.stringify(text)
    .slice(1, -1)
    .replace(/[\\%_]/g, "\\$&");
  // Neither database folds the case of other letters than ASCII's. "İ" is in lower case an "i" and a dot.
  return `%${escaped.replace(/(?:i\u0307|(?![a-z])\p{Changes_When_Casemapped})+/gu, "%")}%`;
}

function textCondition(dialect: Dialect, given: string): Condition {
  const text = given.toLowerCase();
  const texts = ["actor", "content", "rest", "tenant", "verbatim"];
  // Ids, times and numbers are not stored as text, and are spelled out only for what could be a part of them.
  if (/^[\da-f-]+$/.test(text)) texts.push(dialect.id);
  if (/^[\d:.tz-]{1,24}$/.test(text)) texts.push(dialect.isoTime);
  if (/^[\d.]{1,16}$/.test(text)) texts.push("CAST(duration_ms AS text)", "CAST(response_size AS text)");
  const letter = /(?![a-z])\p{Changes_When_Uppercased}/u.exec(text)?.[0];
  const cases =
    letter && letter.toUpperCase().length === 1 && !/[σςßıſµ]/.test(letter)
      ? [letter, letter.toUpperCase()]
      : [];
  const holds = (column: string): Condition =>
    allOf([
      condition(dialect.like(column), likePattern(text)),
      ...(cases.length > 0
        ? [condition(`(${cases.map(() => contains(dialect, column, "?")).join(" OR ")})`, ...cases)]
        : []),
    ]);
  const any = [inShapes(dialect, holds("fields")), ...texts.map(holds)];
  for (const packed of packedValuesWith(text)) any.push(condition(contains(dialect, "actor", "?"), packed));
  return {
    where: `(${any.map(({ where }) => where).join(" OR ")})`,
    values: any.flatMap(({ values }) => values),
  };
}

/** `IS TRUE` keeps PostgreSQL from making it a join, which would give up the order of the rows' index. */
export function inShapes(dialect: Dialect, { where, values }: Condition): Condition {
  return { where: `(shape IN (SELECT id FROM ${dialect.table("shapes")} WHERE ${where})) IS TRUE`, values };
}

function shapeCondition(selection: Selection): Condition {
  const { kind = DEFAULT_KINDS, action_prefix, named_only } = selection;
  const conditions = SHAPE_FILTERS.flatMap((name) => {
    const wanted = [name === "kind" ? kind : (selection[name] ?? [])]
      .flat()
      .map((value) => JSON.stringify(value));
    return wanted.length > 0 ? condition(`${name} IN (${placeholders(wanted)})`, ...wanted) : [];
  });
  if (action_prefix) {
    const start = JSON.stringify(action_prefix).slice(0, -1);
    conditions.push(condition("substr(action, 1, length(?)) = ?", start, start));
  }
  if (named_only) conditions.push(condition("named = 1"));
  return allOf(conditions);
}

/** It is tested once, and spares the scan for an action, a route or a status that no record has. */
function anyShape(dialect: Dialect, selection: Selection): Condition {
  const { where, values } = shapeCondition(selection);
  // SQLite would make a join of EXISTS, and sort every row.
  return { where: `(SELECT 1 FROM ${dialect.table("shapes")} WHERE ${where} LIMIT 1) = 1`, values };
}

/** All but the time range, which depends on the index. */
export function rowConditions(dialect: Dialect, selection: Selection): Condition[] {
  const { id, tenant_id, target, path, text } = selection;
  const conditions = [inShapes(dialect, shapeCondition(selection))];
  const holds = (value: string | undefined, ...columns: ("actor" | "content" | "rest")[]): void => {
    if (value === undefined) return;
    const json = JSON.stringify(value);
    const anywhere = columns.map((column) => contains(dialect, column, "?")).join(" OR ");
    conditions.push(
      condition(`(${anywhere})`, ...columns.map((column) => (column === "actor" ? pack(json) : json))),
    );
  };
  for (const [field, column] of Object.entries(KEYS) as [keyof typeof KEYS, string][]) {
    const value = selection[field];
    if (value === undefined) continue;
    // The tenant is compared whole below, and its key would tempt a planner away from the narrower index.
    if (field !== "tenant_id" || !selection.named_only)
      conditions.push(condition(`${column} = ?`, lookupKey(value)));
    if (isHiddenWithVia(field, selection)) conditions.push(condition("via_key IS NULL"));
    // Two ids can share a key.
    if (field !== "tenant_id") holds(value, "actor", "rest");
  }
  if (tenant_id !== undefined) conditions.push(condition("tenant = ?", JSON.stringify(tenant_id)));
  if (id !== undefined) {
    conditions.push(
      UUID.test(id)
        ? condition(`time = ? AND tail = ${dialect.bytes("?")}`, timeOfId(id), tailOf(id))
        : condition("FALSE"),
    );
  }
  for (const value of [path, target?.type, target?.id]) holds(value, "content");
  if (target) conditions.push(condition(contains(dialect, "content", `'"target'`)));
  if (text !== undefined) conditions.push(textCondition(dialect, text));
  if (selection.timeout_ms !== undefined && dialect.inTime) conditions.unshift(condition(dialect.inTime));
  return conditions;
}

export function timeConditions({ since, until }: Selection, time: string): Condition[] {
  return [
    ...(since === undefined ? [] : [condition(`${time} >= ?`, since)]),
    ...(until === undefined ? [] : [condition(`${time} < ?`, until)]),
  ];
}

/** The index of the log that narrows a selection the most, with the condition that it needs. */
export function keyPathOf(
  dialect: Dialect,
  selection: Selection,
): (IndexPath & { key: Condition[] }) | undefined {
  const { id, kind = DEFAULT_KINDS, target } = selection;
  if (id !== undefined) return undefined;
  const field = (Object.keys(KEYS) as (keyof typeof KEYS)[]).find((name) => selection[name] !== undefined);
  if (target?.id !== undefined && (!field || field === "tenant_id" || field === "principal_id")) {
    return { ...dialect.byKey("target_key"), key: [condition("target_key = ?", lookupKey(target.id))] };
  }
  const byNamedKey = (key: number): IndexPath & { key: Condition[] } => ({
    ...dialect.byKey(NAMED_KEY),
    key: [condition(`${NAMED_KEY} = ?`, key)],
  });
  if (kind.every((one) => one === "system" || one === "execution")) return byNamedKey(SYSTEM_KEY);
  if (field === "tenant_id" && selection.named_only)
    return byNamedKey(lookupKey(selection.tenant_id as string));
  return field && { ...dialect.byKey(KEYS[field]), key: [] };
}

/** The records older than an id, by a spelling of the time. */
function olderThan(dialect: Dialect, id: string | undefined, time: string): Condition[] {
  if (id === undefined) return [];
  return [condition(`(${time} < ? OR tail < ${dialect.bytes("?")})`, timeOfId(id), tailOf(id))];
}

/**
 * With `byField`, the caller adds a condition on that key, and the log is read through its index. `before` is
 * an id.
 */
export function sourcesOf(
  dialect: Dialect,
  selection: Selection,
  { byField, before }: { byField?: keyof typeof KEYS; before?: string } = {},
): Source[] {
  const { kind = DEFAULT_KINDS, audit_ref } = selection;
  const inTime = (time: string): Condition[] => [
    ...timeConditions(selection, time),
    ...(before === undefined ? [] : [condition(`${time} <= ?`, timeOfId(before))]),
  ];
  const ofRows = (time: string): Condition =>
    allOf([...olderThan(dialect, before, time), ...rowConditions(dialect, selection)]);
  const sources: Source[] = [];
  if (kind.some((one) => one !== "execution")) {
    const path = byField ? { ...dialect.byKey(KEYS[byField]), key: [] } : keyPathOf(dialect, selection);
    const { from = dialect.table("log"), time = "time", where, key = [], unjoined } = path ?? {};
    const ofIndex = allOf([
      ...(where ? [condition(where)] : []),
      ...key,
      ...inTime(time),
      anyShape(dialect, selection),
    ]);
    const rows = ofRows(time);
    const whole = { from, ...allOf([ofIndex, rows]) };
    const times = unjoined
      ? { from: unjoined.from, ...allOf([ofIndex, { ...rows, where: unjoined.rowMeets(rows.where) }]) }
      : path && whole;
    sources.push({ table: "log", time, times, ...whole });
  }
  if (kind.includes("execution") || kind.includes("system")) {
    const ref = JSON.stringify(audit_ref);
    // Every `ref` with this start sorts between these, since JSON ends a text with a quotation mark.
    const byRef =
      audit_ref === undefined ? [] : [condition("ref > ? AND ref < ?", ref, `${ref.slice(0, -1)}#`)];
    // As a sum, so that no planner prefers the index on time.
    const time = audit_ref === undefined ? "time" : "(time + 0)";
    const conditions = [...byRef, ...inTime(time), anyShape(dialect, selection), ofRows(time)];
    sources.push({ table: "steps", from: dialect.table("steps"), time, ...allOf(conditions) });
  }
  return sources;
}

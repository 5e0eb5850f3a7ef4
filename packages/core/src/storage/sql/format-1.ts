import { hash } from "node:crypto";
import { chainInstance, chainType, executionChain } from "../../format/chains.ts";
import { type Entry, parseParts, SEAL_TEXT_FIELDS, type StoredEntry, type Stub } from "../../format/entry.ts";
import type { Selection } from "../../ports/filter.ts";
import { principalOf } from "../../ports/matching.ts";
import type { ScanRequest } from "../../ports/reader.ts";
import type { Indexed } from "../../record/draft.ts";
import { STEP_ACTIONS } from "../../record/execution-state.ts";
import { idPrefixAt } from "../../record/id.ts";
import { DEFAULT_KINDS } from "../../record/record.ts";
import {
  allOf,
  type Condition,
  condition,
  type Dialect,
  placeholders,
  type Sql,
  type SqlValue,
} from "./driver.ts";
import { type Candidates, inRange, type Layout, type PageRequest } from "./layout.ts";
import { keyOrNull } from "./row.ts";

const HASHED = "sha256:";
const MAX_COLUMN_LENGTH = 256;
const ENTRY_FIELDS = ["chain", "seq", "envelope", "actor", "content", ...SEAL_TEXT_FIELDS, "id", "kind"].join(
  ", ",
);
const DERIVED_TEXTS =
  "action, outcome, tenant_id, route, audit_ref, parent_id, principal_id, request_id, target_type, target_id";
// Some drivers end a text at a NUL, as substr does. It then reads as before, but no query matches it.
const FILTERED = `concat(id, kind, ${DERIVED_TEXTS})`;
const CHECKED_FIELDS = `${ENTRY_FIELDS}, ${DERIVED_TEXTS}, time, status, principal_key, request_key, target_key,
  CASE WHEN substr(${FILTERED}, 1) <> ${FILTERED} THEN 1 END AS has_nul`;

export interface ParsedEntry extends StoredEntry {
  parts?: Indexed;
}

type OldRow = Entry & Record<string, SqlValue | null> & { id: string; kind: string };

/** Text that a database would alter, refuse or fail to index stands as its hash. */
function columnText(text: string): string {
  const isPlain =
    text.length <= MAX_COLUMN_LENGTH &&
    text.isWellFormed() &&
    !text.includes("\0") &&
    !text.startsWith(HASHED);
  return isPlain ? text : HASHED + hash("sha256", JSON.stringify(text));
}

function textOrNull(text: string | undefined): string | null {
  return text === undefined ? null : columnText(text);
}

function derivedColumns({ envelope, actor, content }: Indexed): Record<string, SqlValue | null> {
  const principal = principalOf(envelope, actor);
  return {
    id: envelope.id,
    time: Date.parse(envelope.time),
    kind: envelope.kind,
    action: columnText(envelope.action),
    outcome: envelope.outcome ?? null,
    tenant_id: textOrNull(envelope.tenant_id),
    route: textOrNull(envelope.route),
    status: envelope.status ?? null,
    audit_ref: textOrNull(envelope.audit_ref),
    parent_id: envelope.parent_id ?? null,
    principal_id: textOrNull(principal),
    principal_key: keyOrNull(principal),
    request_id: textOrNull(actor.request_id),
    request_key: keyOrNull(actor.request_id),
    target_type: textOrNull(content.target?.type),
    target_id: textOrNull(content.target?.id),
    target_key: keyOrNull(content.target?.id),
  };
}

function findEdit(row: OldRow, parts: Indexed): string | undefined {
  const expected = derivedColumns(parts);
  for (const column in expected)
    if (row[column] !== expected[column]) return `has a column ${column} that its seal contradicts`;
  return row.has_nul ? "has a NUL in a column that queries filter on" : undefined;
}

function checkedEntry(row: OldRow, keepsParts: boolean): ParsedEntry {
  const { chain, seq, envelope, actor, content, prev_hash, hash, mac, key_id, id, kind } = row;
  const { actor_salt, actor_digest, content_salt, content_digest } = row;
  const entry: ParsedEntry = {
    chain,
    seq,
    envelope,
    actor,
    content,
    prev_hash,
    hash,
    mac,
    key_id,
    actor_salt,
    actor_digest,
    content_salt,
    content_digest,
    id,
    kind,
    edit: undefined,
  };
  try {
    const parts = parseParts(row);
    entry.edit = findEdit(row, parts);
    if (keepsParts) entry.parts = parts;
  } catch {
    entry.edit = "holds texts that are no record";
  }
  return entry;
}

function narrowing(selection: Selection): Condition {
  const {
    kind = DEFAULT_KINDS,
    id,
    tenant_id,
    principal_id,
    request_id,
    parent_id,
    audit_ref,
    target,
    since,
    until,
  } = selection;
  const texts = Object.entries({
    id,
    tenant_id,
    principal_id,
    request_id,
    parent_id,
    audit_ref,
    target_id: target?.id,
  });
  return allOf([
    condition(`kind IN (${placeholders(kind)})`, ...kind),
    ...texts.flatMap(([column, text]) =>
      text === undefined ? [] : condition(`${column} = ?`, columnText(text)),
    ),
    ...(since === undefined ? [] : [condition("id >= ?", idPrefixAt(since))]),
    ...(until === undefined ? [] : [condition("id < ?", idPrefixAt(until))]),
  ]);
}

/** Reads a store as 0.1.0 left it: for commands that change nothing, and for the migration. */
export class Format1 implements Layout {
  readonly tables: readonly [string];
  readonly hash: string = "hash";
  readonly isAnchor: string = `action = '${STEP_ACTIONS.anchor}'`;
  readonly #sql: Sql;
  readonly #dialect: Dialect;

  constructor(sql: Sql, dialect: Dialect, table: string = dialect.table("entries")) {
    this.#sql = sql;
    this.#dialect = dialect;
    this.tables = [table];
  }

  tableOf(): string {
    return this.tables[0];
  }

  async range(request: ScanRequest): Promise<StoredEntry[]> {
    const rows = await this.#rowsOf(request);
    return request.check ? rows.map((row) => checkedEntry(row, false)) : rows;
  }

  /** A checked range for a copy, which then need not parse it again. */
  async parsedRange(request: ScanRequest): Promise<ParsedEntry[]> {
    return (await this.#rowsOf(request)).map((row) => checkedEntry(row, true));
  }

  async newest(selection: Selection, { before, limit }: PageRequest): Promise<Candidates[]> {
    const rows = allOf([
      narrowing(selection),
      ...(before === undefined ? [] : [condition("id < ?", before)]),
    ]);
    const entries = await this.#select(ENTRY_FIELDS, rows, `ORDER BY id DESC LIMIT ${limit}`);
    return [{ entries, next: entries[limit - 1]?.id }];
  }

  async stubs(): Promise<Stub[]> {
    return [];
  }

  async steps(instance: string, refs: readonly string[]): Promise<StoredEntry[]> {
    const rows = await this.#select(
      ENTRY_FIELDS,
      condition(`audit_ref IN (${placeholders(refs)})`, ...refs.map(columnText)),
      "",
    );
    return rows.filter(({ chain }) => chain === executionChain(instance));
  }

  async unfinished(): Promise<[string, string][]> {
    const rows = await this.#sql.all<{ audit_ref: string; chain: string }>(
      `SELECT audit_ref, chain FROM ${this.tables[0]} WHERE audit_ref IS NOT NULL GROUP BY audit_ref, chain
       HAVING count(*) FILTER (WHERE action = '${STEP_ACTIONS.anchor}') > count(*) FILTER (WHERE action = '${STEP_ACTIONS.final}')`,
    );
    return rows
      .filter(({ chain }) => chainType(chain) === "execution")
      .map((row) => [chainInstance(row.chain), row.audit_ref]);
  }

  async countedAnchors(chain: string): Promise<number> {
    const [row] = await this.#sql.all<{ anchors: number }>(
      `SELECT anchors FROM ${this.#dialect.table("chains")} WHERE chain = ?`,
      [chain],
    );
    return row?.anchors ?? 0;
  }

  /** Forwarders' cursors and the writers' keys, in the form that format 2 keeps them in. */
  async state(prefix: string): Promise<Map<string, string>> {
    const { table } = this.#dialect;
    const cursors = await this.#sql.all<{ name: string; chain: string; seq: number; hash: string | null }>(
      `SELECT name, c.chain, c.seq, hash FROM ${table("cursors")} c LEFT JOIN ${this.tables[0]} e ON e.chain = c.chain AND e.seq = c.seq`,
    );
    const state = new Map<string, string>();
    for (const { name, chain, seq, hash } of cursors) {
      state.set(
        `cursor/${name}`,
        JSON.stringify({ ...JSON.parse(state.get(`cursor/${name}`) ?? "{}"), [chain]: { seq, hash } }),
      );
    }
    for (const { vouchers } of await this.#sql.all<{ vouchers: string }>(
      `SELECT vouchers FROM ${table("chains")}`,
    )) {
      for (const [, keyId] of vouchers.matchAll(/"(\w{16})":/g)) state.set(`key/${keyId}`, "active");
    }
    return new Map([...state].filter(([name]) => name.startsWith(prefix)));
  }

  #rowsOf(request: ScanRequest): Promise<OldRow[]> {
    const { selection, check, limit } = request;
    const rows = allOf([inRange(request), ...(selection ? [narrowing(selection)] : [])]);
    return this.#select(check ? CHECKED_FIELDS : ENTRY_FIELDS, rows, `ORDER BY seq LIMIT ${limit}`);
  }

  #select(fields: string, { where, values }: Condition, order: string): Promise<OldRow[]> {
    return this.#sql.all<OldRow>(`SELECT ${fields} FROM ${this.tables[0]} WHERE ${where} ${order}`, values);
  }
}

import { setImmediate as nextTurn } from "node:timers/promises";
import type { AuditError } from "../../base/errors.ts";
import { parseParts, SEAL_TEXT_FIELDS, type StoredEntry } from "../../format/entry.ts";
import { onceKeyOf } from "../../format/idempotency.ts";
import type { NewRecord } from "../../ports/database.ts";
import type { ChainRange } from "../../ports/reader.ts";
import type { Indexed } from "../../record/draft.ts";
import type { Envelope } from "../../record/record.ts";
import { UUID } from "./conditions.ts";
import { toStoredEntry } from "./decode.ts";
import { ALWAYS, CONFLICT, type Dialect, type Insert, type Sql, type Transaction } from "./driver.ts";
import { chainExtents } from "./extents.ts";
import { Format1, type ParsedEntry } from "./format-1.ts";
import { Format2 } from "./format-2.ts";
import { RecordInserts } from "./inserts.ts";
import { inRange, type Layout } from "./layout.ts";
import { type Row, tableOf, toRow } from "./row.ts";
import type { ShapeNumbers, ShapeRow } from "./shapes.ts";

const TEXTS = ["envelope", "actor", ...SEAL_TEXT_FIELDS] as const;
const NOT_HEX = /[^\da-f]/;
const NO_ID = "00000000-0000-7000-8000-000000000000";
/** Nothing follows a final, so it need not have the very next number. */
const ORDINALS = { anchor: 0, link: 1, final: 2 };

interface CopySettings {
  shapes: ShapeNumbers;
  /** What the source counts for the chain, right or wrong. */
  anchors: number;
  /** The page repeats an id or a step that is stored already, as only a tampered store can. */
  hasRepeats: boolean;
}

interface Placed {
  record: NewRecord;
  row: Row;
  shape: ShapeRow;
}

function isBytes(hex: string | null): boolean {
  return hex === null || (hex.length > 0 && hex.length % 2 === 0 && !NOT_HEX.test(hex));
}

function place(entry: StoredEntry, indexed: Indexed, { shapes, anchors, hasRepeats }: CopySettings): Placed {
  const step = indexed.envelope.execution?.step;
  const ordinal = hasRepeats || !step ? undefined : ORDINALS[step];
  const record = { entry, indexed, anchors, ordinal, once: hasRepeats ? undefined : onceKeyOf(indexed) };
  const shape = shapes.rowOf(indexed.envelope, hasRepeats ? `${entry.seq} ${entry.chain}` : "");
  return { record, row: toRow(record, shape.id), shape };
}

function givesBack(entry: StoredEntry, { record, row }: Placed): boolean {
  const { envelope } = record.indexed;
  const isStorable =
    UUID.test(envelope.id) &&
    [row.seal, row.actor_salt, row.content_salt].every(isBytes) &&
    Number.isSafeInteger(row.response_size ?? 0) &&
    typeof (row.duration_ms ?? 0) === "number";
  const back = isStorable && toStoredEntry(row, { fields: envelope });
  return back && TEXTS.every((field) => back[field] === entry[field]);
}

/**
 * A row that the columns cannot hold exactly is kept as JSON, and gives the same findings as before. Its parts and
 * their salts stay in their columns, where an erasure finds them.
 */
function placeAsItIs(entry: StoredEntry, parts: Indexed | undefined, settings: CopySettings): Placed {
  const id = UUID.test(entry.id) ? entry.id : NO_ID;
  const unreadable = { v: 1, kind: "system", action: "audit.unreadable" } as Envelope;
  const envelope = {
    ...(parts?.envelope ?? unreadable),
    id,
    duration_ms: undefined,
    response_size: undefined,
  };
  const placed = place(
    entry,
    { actor: {}, content: {}, ...parts, envelope },
    { ...settings, hasRepeats: true },
  );
  const { row } = placed;
  const sealPart = (hex: string | null, digits: number): string =>
    hex?.length === digits && isBytes(hex) ? hex : "0".repeat(digits);
  if (row.seal !== null)
    row.seal =
      [entry.prev_hash, entry.hash, entry.mac].map((hex) => sealPart(hex, 64)).join("") +
      sealPart(entry.key_id, 16);
  const kept: Record<string, unknown> = { ...entry, actor: undefined, content: undefined, parts: undefined };
  for (const part of ["actor", "content"] as const) {
    const salt = `${part}_salt` as const;
    if (!isBytes(row[salt])) row[salt] = null;
    else if (entry[part] !== null) kept[salt] = undefined;
  }
  // Unpacked, since an edited text may hold the characters that packing uses.
  row.actor = entry.actor;
  row.verbatim = JSON.stringify(kept);
  return placed;
}

/** The rows that hold another store's entries, byte for byte. */
export function copyInserts(entries: readonly ParsedEntry[], settings: CopySettings): Insert[] {
  const inserts = new RecordInserts();
  for (const entry of entries) {
    let parsed: Placed | undefined;
    let isExact = false;
    try {
      parsed = place(entry, entry.parts ?? parseParts(entry), settings);
      isExact = entry.edit === undefined && givesBack(entry, parsed);
    } catch {
      // Its texts are no record.
    }
    const { record, row, shape } =
      parsed && isExact ? parsed : placeAsItIs(entry, parsed?.record.indexed, settings);
    inserts.add(record, row, shape);
  }
  return inserts.list();
}

/** More would outlive the young generation, and take the process past 200 MB. */
export const PAGE_ROWS = 400;
const PAGE_BYTES = 2 * 1024 * 1024;

export type OnProgress = (copied: number, total: number) => void;

/** Gives one view of the store that is copied. */
export type Source = <Result>(work: (layout: Layout, sql: Sql) => Promise<Result>) => Promise<Result>;

export interface Target {
  dialect: Dialect;
  shapes: ShapeNumbers;
  read<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result>;
  insert(inserts: Insert[]): Promise<void>;
}

interface Page {
  entries: ParsedEntry[];
  inserts: Insert[];
}

export function isConflict(error: unknown): boolean {
  return (error as AuditError).reason === CONFLICT;
}

export function copiedThrough(sql: Sql, dialect: Dialect): Promise<Map<string, number>> {
  return chainExtents(sql, new Format2(sql, dialect)).then(
    (extents) => new Map(extents.map(({ chain, last_seq }) => [chain, last_seq])),
  );
}

/** The first rows of a range, and fewer of them if they are large. */
async function readPage(layout: Layout, { all }: Sql, range: ChainRange): Promise<ParsedEntry[]> {
  const { where, values } = inRange(range);
  let limit = 2 * PAGE_ROWS;
  let page: { bytes: number | null; last: number | null } | undefined;
  do {
    limit >>= 1;
    [page] = await all<NonNullable<typeof page>>(
      `SELECT sum(bytes) AS bytes, max(seq) AS last FROM (
         SELECT seq, coalesce(octet_length(actor), 0) + coalesce(octet_length(content), 0) AS bytes
         FROM ${layout.tableOf(range.chain)} WHERE ${where} ORDER BY seq LIMIT ?) AS page`,
      [...values, limit],
    );
  } while (limit > 1 && (page?.bytes ?? 0) > PAGE_BYTES);
  // A check reads the targets of its whole range, so the range must end with the page.
  const request = { ...range, through: page?.last ?? range.after, limit, check: true };
  return layout instanceof Format1 ? layout.parsedRange(request) : layout.range(request);
}

/** Copies one chain's rows in order, so that the target's last row says how far it has got. */
class ChainCopy {
  readonly #target: Target;
  readonly #chain: string;
  readonly #anchors: number;

  constructor(target: Target, chain: string, anchors: number) {
    this.#target = target;
    this.#chain = chain;
    this.#anchors = anchors;
  }

  pageOf(entries: ParsedEntry[], hasRepeats: boolean = false): Page {
    const { shapes } = this.#target;
    return { entries, inserts: copyInserts(entries, { shapes, anchors: this.#anchors, hasRepeats }) };
  }

  async insert({ entries, inserts }: Page): Promise<void> {
    if (await this.#tryInsert(inserts)) return;
    // Another process has copied some of them, or one repeats an id or a step, as only a tampered row can.
    const { read, dialect } = this.#target;
    const done = (await read((sql) => copiedThrough(sql, dialect))).get(this.#chain);
    const rest = entries.filter(({ seq }) => done === undefined || seq > done);
    if (entries.length === 1 && rest.length === 1)
      return void (await this.#tryInsert(this.pageOf(rest, true).inserts));
    const half = Math.ceil(rest.length / 2);
    for (const part of [rest.slice(0, half), rest.slice(half)])
      if (part.length > 0) await this.insert(this.pageOf(part));
  }

  #tryInsert(inserts: Insert[]): Promise<boolean> {
    return this.#target.insert(inserts).then(
      () => true,
      (error) => (isConflict(error) ? false : Promise.reject(error)),
    );
  }
}

/** Copies what the target lacks of each chain, as far as it reaches now, and gives the number of rows. */
export async function copyChains(source: Source, target: Target, onProgress?: OnProgress): Promise<number> {
  const done = await target.read((sql) => copiedThrough(sql, target.dialect));
  // A count of anchors holds for the last row of the same view.
  const chains = await source(async (layout, sql) =>
    Promise.all(
      (await chainExtents(sql, layout)).map(async ({ chain, first_seq, last_seq }) => ({
        range: { chain, after: Math.max(done.get(chain) ?? first_seq - 1, first_seq - 1), through: last_seq },
        first: first_seq,
        anchors: tableOf(chain) === "steps" ? await layout.countedAnchors(chain) : 0,
      })),
    ),
  );
  const total = chains.reduce((sum, { range, first }) => sum + range.through - first + 1, 0);
  const before = chains.reduce((sum, { range, first }) => sum + range.after - first + 1, 0);
  let copied = 0;
  for (const { range, anchors } of chains.filter(({ range }) => range.after < range.through)) {
    const copy = new ChainCopy(target, range.chain, anchors);
    const pageAfter = async (after: number): Promise<Page> =>
      copy.pageOf(await source((layout, sql) => readPage(layout, sql, { ...range, after })));
    let page = await pageAfter(range.after);
    for (let last = page.entries.at(-1); last; last = page.entries.at(-1)) {
      copied += page.entries.length;
      // A server stores one page while the next is prepared.
      [, page] = await Promise.all([copy.insert(page), pageAfter(last.seq)]);
      onProgress?.(before + copied, Math.max(total, before + copied));
      // SQLite never waits, and this thread has calls to answer.
      await nextTurn();
    }
  }
  return copied;
}

/** For the last rows, while their writers are kept out. */
export function copyWithin(
  transaction: Transaction,
  old: Format1,
  dialect: Dialect,
  shapes: ShapeNumbers,
): Promise<number> {
  return copyChains((work) => work(old, transaction), {
    dialect,
    shapes,
    read: (work) => work(transaction),
    insert: (inserts) => transaction.append({ guard: ALWAYS, inserts }),
  });
}

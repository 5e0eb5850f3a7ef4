import { initFailed } from "../../base/errors.ts";
import { FORMAT_VERSION } from "../../record/record.ts";
import type { Snapshot, SqlValue, StoreMeta } from "./database.ts";

export type View = Pick<Snapshot, "all" | "tables">;

export interface Condition {
  where: string;
  values: SqlValue[];
}

const PAGE_ROWS = 500;

export function placeholders(values: readonly unknown[]): string {
  return values.map(() => "?").join(", ");
}

export function requireKnownFormat(meta: StoreMeta | undefined, store: string): StoreMeta {
  if (!meta) throw initFailed(`${store} has lost its audit_meta row. Restore it from a backup.`);
  if (meta.format_version > FORMAT_VERSION) {
    throw initFailed(
      `${store} has the newer format ${meta.format_version}, and this Sealtrail knows format ` +
        `${FORMAT_VERSION}. It was left untouched. Upgrade Sealtrail.`,
      { reason: "newer_format" },
    );
  }
  return meta;
}

export async function readMeta({ all, tables }: View, store: string = "The store"): Promise<StoreMeta> {
  const [meta] = await all<StoreMeta>(`SELECT format_version, store_id, sealed FROM ${tables.meta}`);
  return requireKnownFormat(meta, store);
}

/** Read from the records themselves, so that none can hide in a chain that is not registered. */
export async function listChains({ all, tables }: View): Promise<string[]> {
  const rows = await all<{ name: string }>(
    `WITH RECURSIVE names(name) AS (
       SELECT min(chain) FROM ${tables.entries}
       UNION ALL
       SELECT (SELECT min(chain) FROM ${tables.entries} WHERE chain > name) FROM names WHERE name IS NOT NULL
     ) SELECT name FROM names WHERE name IS NOT NULL`,
  );
  return rows.map(({ name }) => name);
}

export interface ChainRequest {
  chain: string;
  fields: string;
  /** Left out to start at the first row, whatever its number. */
  after?: number;
  through?: number;
  only?: Condition;
}

interface PageRequest extends ChainRequest {
  limit?: number;
}

export function readPage<Result>(
  { all, tables }: View,
  { chain, fields, after, through, only, limit = PAGE_ROWS }: PageRequest,
): Promise<Result[]> {
  const conditions = [
    "chain = ?",
    after !== undefined && "seq > ?",
    through !== undefined && "seq <= ?",
    only?.where,
  ];
  return all<Result>(
    `SELECT ${fields} FROM ${tables.entries} WHERE ${conditions.filter(Boolean).join(" AND ")} ORDER BY seq LIMIT ?`,
    [chain, ...[after, through].filter((seq) => seq !== undefined), ...(only?.values ?? []), limit],
  );
}

/** A chain's rows in order. The database reads the next page while the caller works on this one. */
export async function* scanChain<Result extends { seq: number }>(
  view: View,
  request: PageRequest,
  signal?: AbortSignal,
): AsyncGenerator<Result[]> {
  let next: Promise<Result[]> | undefined = readPage<Result>(view, request);
  try {
    while (next) {
      const rows: Result[] = await next;
      signal?.throwIfAborted();
      const after = rows[(request.limit ?? PAGE_ROWS) - 1]?.seq;
      next = after === undefined ? undefined : readPage<Result>(view, { ...request, after });
      next?.catch(() => {});
      if (rows.length > 0) yield rows;
    }
  } finally {
    await next?.catch(() => {});
  }
}

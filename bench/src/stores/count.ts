import { createReadStream, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Variant } from "../variants.ts";
import { runSql, tableName } from "./database.ts";
import { PEER_TABLE } from "./peer-table.ts";
import type { Place } from "./place.ts";

export const COUNTED_KINDS = ["request", "event", "execution"] as const;
export type Counts = Partial<Record<(typeof COUNTED_KINDS)[number], number>>;

async function countLines({ dir }: Place, marker: string): Promise<number> {
  let count = 0;
  for (const file of readdirSync(dir, { recursive: true, encoding: "utf8" })) {
    if (!file.endsWith(".jsonl")) continue;
    for await (const line of createInterface(createReadStream(join(dir, file)))) {
      if (line.includes(marker)) count++;
    }
  }
  return count;
}

/** What only a finished request's line holds. Fastify's pino also writes a line on arrival. */
const LINE_MARKERS = { pino: '"responseTime":', evlog: '"hash":', sealtrail: '"kind":"request"' };

/** Reads the store itself, never a recorder's own tally. */
export async function countRecords(place: Place, variant: Variant): Promise<Counts> {
  const { recorder, store } = variant;
  if (recorder === "none") return {};
  if (recorder !== "sql" && store === "file")
    return { request: await countLines(place, LINE_MARKERS[recorder]) };
  const sql =
    recorder === "sql"
      ? `SELECT 'request' AS kind, count(status) AS n FROM ${tableName(place, variant, PEER_TABLE)}`
      : `SELECT kind, count(*) AS n FROM ${tableName(place, variant, "audit_records")} GROUP BY kind`;
  const rows = (await runSql(place, variant, sql)) as { kind: string; n: number | string }[];
  return Object.fromEntries(rows.map(({ kind, n }) => [kind, Number(n)]));
}

/** Tables and indexes together, without the write-ahead log. NaN for what is no database. */
export async function countBytes(place: Place, variant: Pick<Variant, "store">): Promise<number> {
  if (variant.store === "none" || variant.store === "file") return NaN;
  const sql =
    variant.store === "sqlite"
      ? "SELECT page_count * page_size AS n FROM pragma_page_count(), pragma_page_size()"
      : `SELECT sum(pg_total_relation_size(oid)) AS n FROM pg_class
         WHERE relkind = 'r' AND relnamespace = to_regnamespace('${place.schema}')`;
  const [row] = (await runSql(place, variant, sql)) as { n: number | string | null }[];
  return Number(row?.n);
}

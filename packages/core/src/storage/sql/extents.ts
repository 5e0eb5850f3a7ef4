import { chainType } from "../../format/chains.ts";
import type { ChainExtent, Damage } from "../../ports/reader.ts";
import type { Sql } from "./driver.ts";
import type { Layout } from "./layout.ts";

/** Past it, numbers are read rounded, and a scan could not tell where to go on. */
export const SEQ_LIMIT = Number.MAX_SAFE_INTEGER - 1;
export const IS_NUMBERED = `seq BETWEEN -${SEQ_LIMIT} AND ${SEQ_LIMIT}`;

/** Read from the records themselves, with one step through the index for each chain, so that none can hide. */
export function withChainNames(table: string): string {
  return `WITH RECURSIVE names(name) AS (
    SELECT min(chain) FROM ${table}
    UNION ALL SELECT (SELECT min(chain) FROM ${table} WHERE chain > name) FROM names WHERE name IS NOT NULL
  )`;
}

export async function chainExtents({ all }: Sql, layout: Layout): Promise<ChainExtent[]> {
  const extentsIn = async (table: string): Promise<ChainExtent[]> => {
    const end = (field: string, order: string): string =>
      `(SELECT ${field} FROM ${table} WHERE chain = name AND ${IS_NUMBERED} ORDER BY seq ${order} LIMIT 1)`;
    const extents = await all<ChainExtent>(
      `${withChainNames(table)} SELECT name AS chain, ${end("seq", "ASC")} AS first_seq,
         ${end("seq", "DESC")} AS last_seq, ${end(layout.hash, "DESC")} AS hash FROM names WHERE name IS NOT NULL`,
    );
    return extents.filter(
      ({ chain, last_seq }) =>
        typeof chain === "string" && last_seq !== null && layout.tableOf(chain) === table,
    );
  };
  const extents = (await Promise.all(layout.tables.map(extentsIn))).flat();
  // A driver that ends a text at a NUL can give one name twice.
  const firstOfEach = new Map(extents.toReversed().map((extent) => [extent.chain, extent]));
  return [...firstOfEach.values()].sort((a, b) => (a.chain < b.chain ? -1 : 1));
}

/** Rows that a query can give and no walk along a chain comes to, and counts of anchors that were edited. */
export async function findStrays(sql: Sql, layout: Layout): Promise<Damage[]> {
  const count = async (rows: string, ...values: string[]): Promise<number> =>
    (await sql.all<{ total: number }>(`SELECT count(*) AS total FROM ${rows}`, values))[0]?.total ?? 0;
  const damage: Damage[] = [];
  let inChains = 0;
  for (const { chain, last_seq } of await chainExtents(sql, layout)) {
    const rows = await count(`${layout.tableOf(chain)} WHERE chain = ? AND ${IS_NUMBERED}`, chain);
    inChains += rows;
    if (chainType(chain) !== "execution") continue;
    const counted = await layout.countedAnchors(chain);
    const held = await count(`${layout.tableOf(chain)} WHERE chain = ? AND ${layout.isAnchor}`, chain);
    if (counted === held || (counted > held && rows !== last_seq)) continue;
    const message = `The chain ${chain} holds ${held} executions, but the store counts ${counted}. The count was edited, or the chain's end was cut off.`;
    damage.push({ reason: "edited_column", message });
  }
  let total = 0;
  for (const table of layout.tables) total += await count(table);
  if (total !== inChains) {
    const message = `The store has ${total} rows, but its chains have ${inChains}. The rest have a chain or seq that no record can have.`;
    damage.push({ reason: "unreadable", message });
  }
  return damage;
}

import assert from "node:assert/strict";
import { runSql, tableName } from "../stores/database.ts";
import { sqliteFile } from "../stores/place.ts";
import { removePlace } from "../stores/places.ts";
import { copyInto, type Fills, settle } from "./fill.ts";
import { type Programs, throughput } from "./programs.ts";
import { type Figure, type Site, TARGETS } from "./protocol.ts";

async function migrate(
  name: string,
  programs: Programs,
  prepare: (programs: Programs) => Promise<string[]>,
): Promise<Figure[]> {
  const { size, place, store } = programs.site;
  try {
    const run = await programs.command(["migrate", ...(await prepare(programs))]);
    const inFormat2 = (table: string): string =>
      `(SELECT count(*) FROM ${tableName(place, { store }, table)})`;
    const sql = `SELECT ${inFormat2("audit_log")} + ${inFormat2("audit_steps")} AS n`;
    const [row] = (await runSql(place, { store }, sql)) as { n: number | string }[];
    assert.ok(Number(row?.n) >= size, `Only ${row?.n} records were migrated.`);
    return throughput(name, size, [run], TARGETS.migrationRate);
  } finally {
    await removePlace(place, store);
  }
}

/** From a store that the baseline wrote. */
export async function migration(fills: Fills, size: number, store: Site["store"]): Promise<Figure[]> {
  const original = await fills.original(size, { baseline: true });
  const inPlace = await migrate("`migrate`", fills.blank(original, store), async (programs) => {
    if (store === "sqlite") await copyInto(programs, original);
    else {
      await programs.on({ ...programs.site, baseline: true }).probe("fill");
      await settle(programs.site);
    }
    return [];
  });
  if (store === "sqlite") return inPlace;
  const from = ["--from", sqliteFile(original.place)];
  return [
    ...inPlace,
    ...(await migrate("`migrate --from` SQLite", fills.blank(original, store), async () => from)),
  ];
}

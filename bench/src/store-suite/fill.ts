import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Build } from "../builds.ts";
import { format } from "../report/figures.ts";
import { runSql } from "../stores/database.ts";
import { sqliteFile } from "../stores/place.ts";
import { copySqlite, newPlace } from "../stores/places.ts";
import { Programs } from "./programs.ts";
import { DAY_MS, HISTORY_DAYS, type Site } from "./protocol.ts";

/** Fills a SQLite store once for each size and build. Scenarios work on copies, so a later run can use it too. */
export class Fills {
  readonly #node: string;
  readonly #root: string;
  readonly #folder: string;

  constructor(node: string, root: string, folder: string = root) {
    this.#node = node;
    this.#root = root;
    this.#folder = folder;
  }

  /** Only to be read. */
  async original(size: number, { baseline }: Build): Promise<Site> {
    const dir = join(this.#folder, `${baseline ? "baseline" : "sealtrail"}-${size}`);
    const place = { ...newPlace(this.#root), dir };
    // Written last, so that a fill that was interrupted is made again.
    const note = join(dir, "fill.json");
    if (!existsSync(note)) {
      rmSync(dir, { recursive: true, force: true });
      mkdirSync(dir, { recursive: true });
      const site: Site = {
        store: "sqlite",
        place,
        size,
        start: Date.now() - HISTORY_DAYS * DAY_MS,
        baseline,
      };
      const { seconds } = await new Programs(this.#node, site).probe("fill");
      console.error(`${format(size, 0)} records: filled ${dir} in ${format(seconds, 0)} s`);
      writeFileSync(note, JSON.stringify(site));
    }
    const site: Site = JSON.parse(readFileSync(note, "utf8"));
    return { ...site, place: { ...site.place, dir } };
  }

  /** A place for a copy of `original`, with nothing in it yet. */
  blank(original: Site, store: Site["store"]): Programs {
    const place = newPlace(this.#root, original.place.secretKey);
    return new Programs(this.#node, { ...original, store, place, baseline: false });
  }
}

export async function copyInto(programs: Programs, original: Site): Promise<void> {
  const { store, place } = programs.site;
  if (store === "postgres") {
    await programs.command(["migrate", "--from", sqliteFile(original.place)]);
    return settle(programs.site);
  }
  return copySqlite(original.place, place);
}

/** As autovacuum would have, in the months that such a trail takes to grow. */
export async function settle(site: Site): Promise<void> {
  const sql = `SELECT tablename FROM pg_tables WHERE schemaname = '${site.place.schema}'`;
  const rows = (await runSql(site.place, site, sql)) as { tablename: string }[];
  await runSql(
    site.place,
    site,
    ...rows.map((row) => `VACUUM ANALYZE ${site.place.schema}.${row.tablename}`),
  );
}

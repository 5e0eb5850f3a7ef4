import { randomBytes } from "node:crypto";
import { cp, mkdtemp, open, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Options } from "../options.ts";
import type { Variant } from "../variants.ts";
import { type Counts, countRecords } from "./count.ts";
import { runSql } from "./database.ts";
import { createPeerTable } from "./peer-table.ts";
import { type Place, sqliteFile } from "./place.ts";
import { prefill } from "./prefill.ts";

interface Lease {
  place: Place;
  /** What the store held before the trial. */
  before: Counts;
  release(): Promise<void>;
}

/** Gives each trial its store: an empty one, or one that was filled once for the whole run. */
export class Stores {
  readonly #root: string;
  readonly #options: Options;
  readonly #secretKey = randomBytes(32).toString("hex");
  readonly #filled = new Map<Variant, Omit<Lease, "release">>();

  constructor(root: string, options: Options) {
    this.#root = root;
    this.#options = options;
  }

  async lease(variant: Variant): Promise<Lease> {
    if (!this.#options.prefill || variant.store === "none" || variant.store === "file") {
      const place = await this.#create(variant);
      return { place, before: {}, release: () => this.#remove(place, variant) };
    }
    const filled = this.#filled.get(variant) ?? (await this.#fill(variant));
    if (variant.store === "postgres") {
      // A schema has no cheap copy, so trials add to the same one.
      return {
        place: filled.place,
        before: await countRecords(filled.place, variant),
        release: async () => {},
      };
    }
    const place = await this.#newPlace();
    await cp(filled.place.dir, place.dir, { recursive: true });
    // Or the trial's first commit would wait for the whole copy to reach the disk.
    const copy = await open(sqliteFile(place), "r+");
    await copy.sync();
    await copy.close();
    return { place, before: filled.before, release: () => this.#remove(place, variant) };
  }

  async close(): Promise<void> {
    for (const [variant, { place }] of this.#filled) await this.#remove(place, variant);
  }

  async #newPlace(): Promise<Place> {
    const dir = await mkdtemp(join(this.#root, "store-"));
    return { dir, schema: `bench_${randomBytes(6).toString("hex")}`, secretKey: this.#secretKey };
  }

  async #create(variant: Variant): Promise<Place> {
    const place = await this.#newPlace();
    if (variant.recorder === "sql") await createPeerTable(place, variant);
    return place;
  }

  async #fill(variant: Variant): Promise<Omit<Lease, "release">> {
    const place = await this.#create(variant);
    await prefill(place, variant, this.#options);
    const filled = { place, before: await countRecords(place, variant) };
    this.#filled.set(variant, filled);
    const stored = filled.before[variant.recorder === "sql" ? "request" : "event"];
    if (stored !== this.#options.prefill) {
      throw new Error(`The prefill stored ${stored} of ${this.#options.prefill} records.`);
    }
    return filled;
  }

  async #remove(place: Place, variant: Variant): Promise<void> {
    if (variant.store === "postgres")
      await runSql(place, variant, `DROP SCHEMA IF EXISTS ${place.schema} CASCADE`);
    await rm(place.dir, { recursive: true });
  }
}

import { randomBytes } from "node:crypto";
import type { Options } from "../options.ts";
import type { Variant } from "../variants.ts";
import { type Counts, countBytes, countRecords } from "./count.ts";
import { createPeerTable } from "./peer-table.ts";
import type { Place } from "./place.ts";
import { copySqlite, newPlace, removePlace } from "./places.ts";
import { prefill } from "./prefill.ts";

export interface Lease {
  place: Place;
  /** What the store held before the trial. */
  before: Counts;
  bytesBefore: number;
  release(): Promise<void>;
}

async function contentsOf(place: Place, variant: Variant): Promise<Pick<Lease, "before" | "bytesBefore">> {
  return { before: await countRecords(place, variant), bytesBefore: await countBytes(place, variant) };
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
      return { place, before: {}, bytesBefore: 0, release: () => removePlace(place, variant.store) };
    }
    const filled = this.#filled.get(variant) ?? (await this.#fill(variant));
    if (variant.store === "postgres") {
      // A schema has no cheap copy, so trials add to the same one.
      return {
        place: filled.place,
        ...(await contentsOf(filled.place, variant)),
        release: async () => {},
      };
    }
    const place = newPlace(this.#root, this.#secretKey);
    await copySqlite(filled.place, place);
    return { ...filled, place, release: () => removePlace(place, variant.store) };
  }

  async close(): Promise<void> {
    for (const [variant, { place }] of this.#filled) await removePlace(place, variant.store);
  }

  async #create(variant: Variant): Promise<Place> {
    const place = newPlace(this.#root, this.#secretKey);
    if (variant.recorder === "sql") await createPeerTable(place, variant);
    return place;
  }

  async #fill(variant: Variant): Promise<Omit<Lease, "release">> {
    const place = await this.#create(variant);
    await prefill(place, variant, this.#options);
    const filled = { place, ...(await contentsOf(place, variant)) };
    this.#filled.set(variant, filled);
    const stored = filled.before[variant.recorder === "sql" ? "request" : "event"];
    if (stored !== this.#options.prefill) {
      throw new Error(`The prefill stored ${stored} of ${this.#options.prefill} records.`);
    }
    return filled;
  }
}

import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Variant } from "../variants.ts";
import { runSql } from "./database.ts";
import type { Place } from "./place.ts";

export function newPlace(parent: string, secretKey: string = randomBytes(32).toString("hex")): Place {
  const dir = mkdtempSync(join(parent, "store-"));
  return { dir, schema: `bench_${randomBytes(6).toString("hex")}`, secretKey };
}

export async function removePlace(place: Place, store: Variant["store"]): Promise<void> {
  if (store === "postgres") await runSql(place, { store }, `DROP SCHEMA IF EXISTS ${place.schema} CASCADE`);
  rmSync(place.dir, { recursive: true });
}

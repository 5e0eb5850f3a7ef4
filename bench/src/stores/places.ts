import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { cp, open } from "node:fs/promises";
import { join } from "node:path";
import type { Variant } from "../variants.ts";
import { runSql } from "./database.ts";
import { type Place, sqliteFile } from "./place.ts";

export function newPlace(parent: string, secretKey: string = randomBytes(32).toString("hex")): Place {
  const dir = mkdtempSync(join(parent, "store-"));
  return { dir, schema: `bench_${randomBytes(6).toString("hex")}`, secretKey };
}

export async function copySqlite(from: Place, to: Place): Promise<void> {
  await cp(from.dir, to.dir, { recursive: true });
  // Or the first commit would wait for the whole copy to reach the disk.
  const copy = await open(sqliteFile(to), "r+");
  await copy.sync();
  await copy.close();
}

export async function removePlace(place: Place, store: Variant["store"]): Promise<void> {
  if (store === "postgres") await runSql(place, { store }, `DROP SCHEMA IF EXISTS ${place.schema} CASCADE`);
  rmSync(place.dir, { recursive: true });
}

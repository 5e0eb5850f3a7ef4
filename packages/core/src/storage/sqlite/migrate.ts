import type { StoreMeta } from "../../ports/reader.ts";
import type { SqlDriver } from "../sql/driver.ts";
import type { OnProgress } from "../sql/migration.ts";
import { FileDatabase } from "./database.ts";
import { FileReader } from "./file-reader.ts";
import { FileWriter } from "./file-writer.ts";
import { ownLocation } from "./locate.ts";

/** For a tool, whose thread it blocks. It needs no key. */
export async function migrateFile(path: string, onProgress: OnProgress): Promise<StoreMeta> {
  const database = new FileDatabase(new FileWriter({ path, resolveFrom: ownLocation() }, undefined));
  try {
    return await database.open(undefined, onProgress);
  } finally {
    await database.close();
  }
}

/** A file to copy from, which is left as it is. */
export function readFile(path: string): SqlDriver {
  return new FileReader({ path, resolveFrom: ownLocation() });
}

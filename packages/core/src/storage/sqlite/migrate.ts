import { invalidInput } from "../../base/errors.ts";
import type { StoreMeta } from "../../ports/reader.ts";
import type { Sql, SqlDriver } from "../sql/driver.ts";
import type { OnProgress } from "../sql/migration.ts";
import { FileDatabase, SharedFile } from "./database.ts";
import { FileReader } from "./file-reader.ts";
import { hasNews } from "./inbox.ts";
import { ownLocation } from "./locate.ts";

/** For a tool, whose thread it blocks. It needs no key. */
export async function migrateFile(path: string, onProgress: OnProgress): Promise<StoreMeta> {
  const database = new FileDatabase(new SharedFile({ path, resolveFrom: ownLocation() }, undefined));
  try {
    return await database.open(undefined, onProgress);
  } finally {
    // On a full disk the log cannot be emptied either. It stays, and that must not hide the first error.
    await database.close().catch(() => {});
  }
}

class SourceFile extends FileReader {
  override read<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return super.read(async (sql) => {
      if (!(await hasNews(sql))) return work(sql);
      throw invalidInput(
        `Sealtrail 0.1.0 has written to ${this.name} since its migration. Stop it, run \`sealtrail migrate\` on that store, and then run this again.`,
      );
    });
  }
}

/** A file to copy from, which is left as it is. */
export function readFile(path: string): SqlDriver {
  return new SourceFile({ path, resolveFrom: ownLocation() });
}

import { join } from "node:path";
import { Mutex, SqlReader } from "sealtrail/internal";
import { createStore } from "sealtrail/store";
import { storeSuite } from "sealtrail/testing";
import { describe, it } from "vitest";
import { FileDatabase } from "../../packages/core/src/storage/sqlite/database.ts";
import { FileReader } from "../../packages/core/src/storage/sqlite/file-reader.ts";
import { FileWriter } from "../../packages/core/src/storage/sqlite/file-writer.ts";
import { scratchFolder } from "../support/scratch.ts";

// In one thread, a writer that waits for the file's lock would block the one that holds it.
const writes = new Mutex();

// The classes that SQLite's workers run, here without the workers, where coverage can see them.
storeSuite({ describe, it }, () => {
  const file = { path: join(scratchFolder(), "audit.db"), resolveFrom: import.meta.url };
  function openStore(settings) {
    const [writer, reader] = [new FileWriter(file, undefined), new FileReader(file)];
    for (const method of ["connect", "write", "append", "scrub"]) {
      const direct = writer[method].bind(writer);
      writer[method] = (...args) => writes.run(() => direct(...args));
    }
    const store = createStore(new FileDatabase(writer), settings, new SqlReader(reader));
    return { ...store, close: () => Promise.all([reader.close(), store.close()]) };
  }
  return { sink: () => ({ openStore }) };
});

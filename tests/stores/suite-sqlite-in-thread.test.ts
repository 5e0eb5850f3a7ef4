import { join } from "node:path";
import { sqlStore } from "sealtrail/internal";
import { storeSuite } from "sealtrail/testing";
import { describe, it } from "vitest";
import { FileReader } from "../../packages/core/src/storage/sqlite/file-reader.ts";
import { FileWriter } from "../../packages/core/src/storage/sqlite/file-writer.ts";
import { snapshotOver } from "../../packages/core/src/storage/sqlite/schema.ts";
import { scratchFolder } from "../support/scratch.ts";

// The classes that SQLite's workers run, here without the workers, where coverage can see them.
function databaseAt(file) {
  const writer = new FileWriter(file, undefined);
  return {
    open: (fresh) => writer.open(fresh),
    write: (work) => writer.write(work),
    scrub: () => writer.scrub(),
    close: async () => writer.close(),
    async read(work) {
      const reader = new FileReader(file);
      try {
        await reader.begin();
        return await work(snapshotOver({ all: (text, values) => reader.all(text, values) }));
      } finally {
        await reader.end();
        reader.close();
      }
    },
  };
}

// In one thread, a writer that waits for the file's lock would block the one that holds it.
let lastWrite = Promise.resolve();
function inTurn(work) {
  const result = lastWrite.then(work);
  lastWrite = result.catch(() => {});
  return result;
}

storeSuite({ describe, it }, () => {
  const file = { path: join(scratchFolder(), "audit.db"), resolveFrom: import.meta.url };
  function openStore(settings) {
    const database = databaseAt(file);
    const open = (fresh) => inTurn(() => database.open(fresh));
    const write = (work) => inTurn(() => database.write(work));
    return sqlStore({ ...database, open, write }, settings);
  }
  return { sink: () => ({ openStore }) };
});

import { dirname, join, resolve } from "node:path";
import * as z from "zod/mini";
import { initFailed } from "../../base/errors.ts";
import { parseInput } from "../../base/input.ts";
import { auditFolder } from "../../base/private-files.ts";
import { hasLocalDisk } from "../../base/runtime.ts";
import type { Store, StoreSettings, StoreSink } from "../../ports/store.ts";
import { explainFault } from "./faults.ts";
import { readGeneratedSecret } from "./key-file.ts";
import { ownLocation } from "./locate.ts";
import { ReaderPool } from "./reader-pool.ts";
import { Thread } from "./thread.ts";

export interface SqliteSinkOptions {
  /** Default: `audit.db` in the folder `SEALTRAIL_DIR`, or else in `.audit`. */
  path?: string;
}

const optionsSchema = z.strictObject({
  path: z.optional(
    z.string().check(
      z.minLength(1),
      z.refine((path) => path !== ":memory:", "use memorySink() for a store in memory"),
    ),
  ),
});

/**
 * The default store: one SQLite file, written by a worker thread. Several processes can share it.
 *
 * @example
 * createAuditService({ sink: sqliteSink({ path: "/var/lib/app/audit.db" }) });
 */
export function sqliteSink(options: SqliteSinkOptions = {}): StoreSink {
  const given = parseInput("sqliteSink options", optionsSchema, options).path;
  if (!hasLocalDisk()) {
    throw initFailed(
      "The default SQLite store needs a disk and worker threads, which this runtime lacks. Pass a custom " +
        "sink and a secretKey.",
    );
  }
  const path = resolve(given ?? join(auditFolder(), "audit.db"));
  return {
    spoolName: `sqlite ${path}`,
    spoolFolder: dirname(path),
    openStore: (settings) => openFileStore(path, settings),
    generatedSecret(create: boolean): string {
      try {
        return readGeneratedSecret(path, create);
      } catch (error) {
        throw explainFault(error, path, create ? "open" : "read");
      }
    },
  };
}

function openFileStore(path: string, { keys, ...settings }: StoreSettings): Store {
  const file = { path, resolveFrom: ownLocation() };
  const reader = new ReaderPool(file);
  const writer = new Thread(() => ({ file, writer: { settings, secrets: keys().secrets() } }));
  return {
    reader,
    ledger: {
      commit: (batch) => writer.call("commit", [batch]),
      markErased: (subject, beforeId) => writer.call("markErased", [subject, beforeId]),
      amend: (amendment) => writer.call("amend", [amendment]),
      scrub: () => writer.call("scrub"),
      checkHeads: () => writer.call("checkHeads"),
      saveState: (values) => writer.call("saveState", [values]),
    },
    commitNow(batches): boolean {
      const isStored = batches.every((batch) => writer.callNow("commit", [batch]));
      if (isStored) writer.callNow("close");
      return isStored;
    },
    async close(): Promise<void> {
      await reader.close();
      await writer.stop();
    },
  };
}

import { createRequire } from "node:module";
import type { DatabaseSync } from "node:sqlite";
import { initFailed } from "../../base/errors.ts";

const OPTIONAL_DRIVER = "@photostructure/sqlite";
/** Earlier versions can corrupt a file that several connections write to, when its log is reset. */
const FIRST_SAFE_VERSION = "3.51.3";

function sortable(version: string): string {
  return version.replace(/\d+/g, (number) => number.padStart(4, "0"));
}

function isSafe(Database: typeof DatabaseSync): boolean {
  const database = new Database(":memory:");
  const version = String(database.prepare("SELECT sqlite_version() AS version").get()?.version);
  database.close();
  return sortable(version) >= sortable(FIRST_SAFE_VERSION);
}

/** The runtime's own SQLite if it is safe, and otherwise the optional driver's. */
export function loadLibrary(resolveFrom: string): typeof DatabaseSync {
  const builtIn = process.getBuiltinModule("node:sqlite")?.DatabaseSync;
  if (builtIn && isSafe(builtIn)) return builtIn;
  try {
    return createRequire(resolveFrom)(OPTIONAL_DRIVER).DatabaseSync;
  } catch (cause) {
    const lack = builtIn
      ? `This runtime's SQLite is older than ${FIRST_SAFE_VERSION}, and could corrupt the store`
      : "This runtime has no node:sqlite";
    throw initFailed(
      `${lack}. Use the newest Node 22 or later, or install ${OPTIONAL_DRIVER}@1.2 beside the app.`,
      { cause, reason: "no_driver" },
    );
  }
}

import { AuditError, initFailed, messageOf, writeFailed } from "../../errors.ts";
import { sqliteCode } from "./driver.ts";

const MOVE = "or set SEALTRAIL_DIR (or the sink's path) to a folder that this process can write to";
const NOT_WRITABLE = { reason: "read_only", words: `it cannot be written. Fix its permissions, ${MOVE}` };
const FULL = { reason: "disk_full", words: "the disk is full. Free some space, and writing resumes" };
const CORRUPT = {
  reason: "corrupt",
  words:
    "the file is corrupt or is no SQLite database. Restore a backup, or move it aside to start a new trail",
};

/** By SQLite's primary result code, or by the system's error code. */
const FAULTS: Readonly<Record<string, { reason: string; words: string }>> = {
  5: { reason: "locked", words: "another connection keeps it locked. Writing resumes when that one lets go" },
  8: NOT_WRITABLE,
  11: CORRUPT,
  13: FULL,
  26: CORRUPT,
  EACCES: NOT_WRITABLE,
  EPERM: NOT_WRITABLE,
  EROFS: NOT_WRITABLE,
  ENOSPC: FULL,
  EDQUOT: FULL,
};

/** Says in plain words what is wrong with the store at `path`, and what to do. */
export function explainFault(error: unknown, path: string, doing: "open" | "read" | "write to"): AuditError {
  if (error instanceof AuditError) return error;
  const { code = "" } = error as NodeJS.ErrnoException;
  const known = FAULTS[sqliteCode(error) || code];
  // A system error's message names a temporary file, and would make each retry look like a new fault.
  const cause = /^E[A-Z]+$/.test(code) ? code : messageOf(error);
  const words = known?.words ?? `${cause}. Check the path and the disk${doing === "read" ? "" : `, ${MOVE}`}`;
  return (doing === "write to" ? writeFailed : initFailed)(`Cannot use the audit store ${path}: ${words}.`, {
    cause: error,
    reason: known?.reason ?? "io",
  });
}

export function noStore(path: string): AuditError {
  return initFailed(`There is no audit store at ${path}.`, { reason: "no_store" });
}

import { AuditError, initFailed, messageOf, writeFailed } from "../../base/errors.ts";
import { BUSY } from "./connection.ts";

const MOVE = "or set SEALTRAIL_DIR (or the sink's path) to a folder that this process can write to";

/** Each is known by SQLite's message, or by the system's error code. */
const FAULTS: readonly { sign: RegExp; reason: string; words: string }[] = [
  {
    sign: new RegExp(BUSY),
    reason: "locked",
    words: "another connection keeps it locked. Writing resumes when that one lets go",
  },
  {
    sign: /readonly database|^(EACCES|EPERM|EROFS)$/,
    reason: "read_only",
    words: `it cannot be written. Fix its permissions, ${MOVE}`,
  },
  {
    sign: /malformed|not a database/,
    reason: "corrupt",
    words:
      "the file is corrupt or is no SQLite database. Restore a backup, or move it aside to start a new trail",
  },
  {
    sign: /disk is full|^(ENOSPC|EDQUOT)$/,
    reason: "disk_full",
    words: "the disk is full. Free some space, and writing resumes",
  },
];

/** Says in plain words what is wrong with the store at `path`, and what to do. */
export function explainFault(error: unknown, path: string, doing: "open" | "read" | "write to"): AuditError {
  if (error instanceof AuditError) return error;
  const { code = "" } = error as NodeJS.ErrnoException;
  // A system error's message names a temporary file, and would make each retry look like a new fault.
  const cause = /^E[A-Z]+$/.test(code) ? code : messageOf(error);
  const known = FAULTS.find(({ sign }) => sign.test(cause));
  const words = known?.words ?? `${cause}. Check the path and the disk${doing === "read" ? "" : `, ${MOVE}`}`;
  return (doing === "write to" ? writeFailed : initFailed)(`Cannot use the audit store ${path}: ${words}.`, {
    cause: error,
    reason: known?.reason ?? "io",
  });
}

export function noStore(path: string): AuditError {
  return initFailed(`There is no audit store at ${path}.`, { reason: "no_store" });
}

import { AuditError, redactPayload } from "@sealtrail/core";
import { messageOf } from "@sealtrail/core/internal";
import { CONFLICT, initFailed, writeFailed } from "@sealtrail/core/store";

export type Doing = "open" | "read" | "write";

interface Fault {
  /** SQLSTATEs, the system's error codes and our own. */
  codes: RegExp;
  reason: string;
  advice: string;
}

const UNREACHABLE: Fault = {
  codes: /^(08...|57P0.|25P03|ECONN.*|EPIPE|EHOST.*|ENET.*|ENOTFOUND|ENOENT|EAI_AGAIN)$/,
  reason: "unreachable",
  advice: "Check that the server is running, and its address",
};

const FAULTS: readonly Fault[] = [
  UNREACHABLE,
  {
    codes: /^(57014|ETIMEDOUT)$/,
    reason: "timeout",
    advice: "Check the network, the server's load and the pool's size",
  },
  { codes: /^28...$/, reason: "authentication", advice: "Check the user, the password and pg_hba.conf" },
  { codes: /^3D000$/, reason: "no_database", advice: "Create the database, or correct its name" },
  {
    codes: /^(42P01|3F000)$/,
    reason: "no_store",
    advice: "Check the schema's name, or run `sealtrail migrate`",
  },
  {
    codes: /^42501$/,
    reason: "permission",
    advice:
      "Grant this role what docs/guides/postgres.md lists. Creating the store (`sealtrail migrate`), erasing and " +
      "pruning need the owner's role",
  },
  { codes: /^42P07$/, reason: "name_taken", advice: "Give the store a schema of its own" },
  {
    codes: /^(55P03|40P01)$/,
    reason: "locked",
    advice: "Another session holds a lock; see pg_stat_activity",
  },
  { codes: /^25006$/, reason: "read_only", advice: "Connect to the primary server" },
  { codes: /^53100$/, reason: "disk_full", advice: "Free some space on the server" },
  {
    codes: /^53300$/,
    reason: "too_many_connections",
    advice: "Raise the limit, or connect through a pooler",
  },
  { codes: /^25P04$/, reason: "timeout", advice: "Raise transaction_timeout for this role" },
  {
    codes: /SELF_SIGNED|^UNABLE_TO_/,
    reason: "tls",
    advice:
      "The server's certificate is checked, with sslmode=require too. Name its CA's file with sslrootcert=",
  },
  { codes: /CERT|TLS|SSL/, reason: "tls", advice: "Check sslmode and sslrootcert" },
];

/** A unique value that is taken, or two writers that each wait for the other's. */
const CONFLICTS = /^(23505|40P01)$/;

/** pg gives these no code. */
const LOST_CONNECTION = /^Connection terminated|is not queryable$/;

function codeOf(error: unknown): string {
  return String((error as NodeJS.ErrnoException | undefined)?.code ?? "");
}

export function isConnectionLost(error: unknown): boolean {
  return UNREACHABLE.codes.test(codeOf(error)) || LOST_CONNECTION.test(messageOf(error));
}

export function conflict(): AuditError {
  return writeFailed("Another writer was first.", { reason: CONFLICT });
}

export function timedOut(what: string, ms: number): Error {
  return Object.assign(new Error(`${what} within ${ms / 1000} s`), { code: "ETIMEDOUT" });
}

/** Says in plain words what is wrong with the store called `name`, and what to do. */
export function explainFault(error: unknown, name: string, doing: Doing): AuditError {
  if (error instanceof AuditError) return error;
  const code = codeOf(error);
  if (doing === "write" && CONFLICTS.test(code)) return conflict();
  const known = isConnectionLost(error) ? UNREACHABLE : FAULTS.find(({ codes }) => codes.test(code));
  // A copy, because pg's own error may carry the client with its password, or the row that failed.
  const cause = Object.assign(new Error(String(redactPayload(messageOf(error) || code))), code && { code });
  return (doing === "write" ? writeFailed : initFailed)(
    `Cannot use the audit store in PostgreSQL at ${name}: ${cause.message}.${known ? ` ${known.advice}.` : ""}`,
    { cause, reason: known?.reason ?? "io" },
  );
}

export function noStore(name: string): AuditError {
  return initFailed(`There is no audit store in PostgreSQL at ${name}.`, { reason: "no_store" });
}

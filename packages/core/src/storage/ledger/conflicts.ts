import { type AuditError, writeFailed } from "../../base/errors.ts";

const MAX_TRIES = 64;

/** Each conflict is another writer's success, so only a damaged store uses them all up. */
export function tries(): Iterable<number> {
  return Array(MAX_TRIES).keys();
}

export function tooManyConflicts(): AuditError {
  return writeFailed(
    `The audit store refused ${MAX_TRIES} commits in a row as conflicts. Run \`sealtrail verify\`.`,
    { reason: "conflict" },
  );
}

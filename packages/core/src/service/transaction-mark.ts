import { randomUUID } from "node:crypto";
import type { AppTransaction, Mark } from "../ports/outbox.ts";

/** A setting that the server clears when its transaction ends, or its savepoint is rolled back. */
const MARKS = "current_setting('sealtrail.marks', true)";

/**
 * The ids of the transaction and its open savepoints. The server gives them at the first write, here a large object
 * that is removed at once, and shows them only as locks.
 */
const OPEN_IDS = `(SELECT (
    SELECT string_agg(transactionid::text, ',' ORDER BY transactionid::text) FROM pg_locks
    WHERE pid = pg_backend_pid() AND locktype = 'transactionid' AND removed = 1
  ) FROM (SELECT lo_unlink(lo_creat(-1)) AS removed OFFSET 0) AS own)`;

/** A failure shows in the insert that follows. */
function mark(tx: AppTransaction, scope: string): Mark {
  const value = randomUUID();
  const textOf = (parameter: string): string => `concat(${parameter}::text, ${scope}, ';')`;
  tx.query(`SELECT set_config('sealtrail.marks', concat(${MARKS}, ${textOf("$1")}), true) IS NULL`, [
    value,
  ]).catch(() => {});
  return { value, condition: (parameter) => `strpos(${MARKS}, ${textOf(parameter)}) > 0` };
}

/** Marks the transaction that is open now, if there is one. */
export function markTransaction(tx: AppTransaction): Mark {
  return mark(tx, "''");
}

/** For an insert that comes later. In a savepoint that has begun since, it could be rolled back alone. */
export function markSavepoint(tx: AppTransaction): Mark {
  return mark(tx, OPEN_IDS);
}

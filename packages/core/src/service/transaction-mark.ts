import { randomUUID } from "node:crypto";
import { type AppTransaction, MARKS, type Marked, type Origin, SERVER } from "../ports/outbox.ts";

const ADD_MARK = `set_config('sealtrail.marks', concat(${MARKS}, $1::text), true)`;

/**
 * Inside a savepoint it must be that savepoint's id. The server gives one at the first write, here a large object
 * that is removed at once, and shows it only as a lock, with 32 of its 64 bits.
 */
const READ_ORIGIN = `SELECT ${SERVER} AS server, (
    SELECT max(top + ((transactionid::text::bigint - top) & 4294967295)) FROM pg_locks
    WHERE pid = pg_backend_pid() AND locktype = 'transactionid' AND removed = 1
  )::text AS xid
  FROM (SELECT lo_unlink(lo_creat(-1)) AS removed, txid_current() AS top WHERE CONDITION OFFSET 0) AS own`;

/** Marks the transaction that is open now, if there is one. A failure shows in the insert that follows. */
export function markTransaction(tx: AppTransaction): string {
  const mark = randomUUID();
  tx.query(`SELECT ${ADD_MARK} IS NULL`, [mark]).catch(() => {});
  return mark;
}

/** Marks it, and asks which it is. Only a second statement can tell whether the first was in a transaction at all. */
export function identifyTransaction(tx: AppTransaction): Pick<Marked, "mark" | "origin"> {
  const mark = tx.isCertain ? randomUUID() : markTransaction(tx);
  const condition = tx.isCertain ? `${ADD_MARK} <> ''` : `strpos(${MARKS}, $1) > 0`;
  const origin = tx
    .query(
      READ_ORIGIN.replace("CONDITION", () => condition),
      [mark],
    )
    .then(
      ([row]) => row as Origin | undefined,
      () => undefined,
    );
  return { mark, origin };
}

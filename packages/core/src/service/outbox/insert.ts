import {
  type AppTransaction,
  MARKS,
  messageOf,
  noTransaction,
  notAvailable,
  writeFailed,
} from "@sealtrail/core/internal";
import type { Row } from "./rows.ts";
import { ownerColumn, UNDEFINED_COLUMN } from "./table.ts";

/** Serialization failures and deadlocks, on which an app retries by their own code. */
const RETRYABLE = /^(40...|P2034)$/;
const ENDED = /transaction.*(already|ended|closed|expired|rolled back)/i;
const ENDED_ADVICE = "the transaction has ended, or never began. Await log() inside it";

/** Prisma has a code of its own, and quotes the server's. */
function sqlStateOf(error: unknown): string {
  return /Code: `(\w{5})`/.exec(messageOf(error))?.[1] ?? String(Object(error).code);
}

function explain(cause: unknown, table: string): unknown {
  const state = sqlStateOf(cause);
  if (RETRYABLE.test(state)) return cause;
  if (state === "42P01" || state === "3F000") {
    return notAvailable(
      `The database of this transaction has no outbox ${table}. Name that database in the option outbox: { connectionString }.`,
      { cause, reason: "no_outbox" },
    );
  }
  if (state === UNDEFINED_COLUMN) {
    return notAvailable(
      `The outbox ${table} in the database of this transaction is another store's. Name that database, and a schema for this store, in the option outbox.`,
      { cause, reason: "other_store" },
    );
  }
  if (state === "42501") {
    return writeFailed(`The role of this transaction needs USAGE on the schema and INSERT on ${table}.`, {
      cause,
      reason: "permission",
    });
  }
  if (ENDED.test(messageOf(cause))) return noTransaction(ENDED_ADVICE, cause);
  // Its message is left out, as a client may quote the whole statement. The cause has it.
  const why = state === "25P02" ? "an earlier statement has failed in it" : `error ${state}`;
  return writeFailed(`The transaction did not take the audit event (${why}).`, {
    cause,
    reason: "transaction",
  });
}

/** With a mark, the row is written only inside the transaction that has it. */
export async function insertRow(
  tx: AppTransaction,
  table: string,
  storeId: string,
  { id, instance, key_id, payload }: Row,
  mark: string | undefined,
): Promise<void> {
  const insert = `INSERT INTO ${table} (id, instance, key_id, payload, ${ownerColumn(storeId)})`;
  const values = [id, instance, key_id, payload];
  let written: unknown[];
  try {
    if (mark === undefined) return void (await tx.query(`${insert} VALUES ($1, $2, $3, $4, NULL)`, values));
    written = await tx.query(
      `${insert} SELECT $1, $2, $3, $4, NULL WHERE strpos(${MARKS}, $5) > 0 RETURNING 1 AS written`,
      [...values, mark],
    );
  } catch (error) {
    throw explain(error, table);
  }
  if (written.length === 0) throw noTransaction(ENDED_ADVICE);
}

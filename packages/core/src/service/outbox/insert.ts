// The statements that run in the app's transaction. Each function queues all of its own before it returns, so that
// a commit cannot overtake a call that is not awaited.
import { randomUUID } from "node:crypto";
import { withDeadline } from "../../base/clock.ts";
import { type AuditError, messageOf, notAvailable, writeFailed } from "../../base/errors.ts";
import { type OutboxRow, ownerColumn, type UnboundRow } from "../../format/outbox-row.ts";
import { UNDEFINED_COLUMN } from "../../ports/outbox.ts";
import { type AppTransaction, noTransaction } from "./app-transaction.ts";

/** A setting that the server clears when its transaction ends, or its savepoint is rolled back. */
const MARKS = "coalesce(current_setting('sealtrail.marks', true), '')";
const OWNER_POSITION = 6;
const TABLE_WAIT_SECONDS = 10;
const TABLE_POLL_SECONDS = 0.02;
/** A full pool may keep the service from connecting until this very transaction ends. */
const CONNECT_WAIT_MS = 2000;
/** Serialization failures and deadlocks, on which an app retries by their own code. */
const RETRYABLE = /^(40...|P2034)$/;
const ENDED = /transaction.*(already|ended|closed|expired|rolled back)/i;
const ENDED_ADVICE = "the transaction has ended, timed out or never began. Await log() inside it";

/** Prisma has a code of its own, and quotes the server's. */
function sqlStateOf(error: unknown): string {
  return /Code: `(\w{5})`/.exec(messageOf(error))?.[1] ?? String(Object(error).code);
}

function otherStore(table: string, cause?: unknown): AuditError {
  return notAvailable(
    `The outbox ${table} in the database of this transaction is another store's. Name that database, and a schema for this store, in the option outbox.`,
    { cause, reason: "other_store" },
  );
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
  if (state === UNDEFINED_COLUMN) return otherStore(table, cause);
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

/** A mark tells the transaction that is open now from a later one, or from none. */
function addMark(mark: string): string {
  return `set_config('sealtrail.marks', ${MARKS} || ${mark}, true)`;
}

export async function insertRow(
  tx: AppTransaction,
  table: string,
  storeId: string,
  { id, instance, key_id, payload }: OutboxRow,
): Promise<void> {
  const insert = `INSERT INTO ${table} (id, instance, key_id, payload, ${ownerColumn(storeId)})`;
  const values = [id, instance, key_id, payload];
  let written: unknown[];
  try {
    if (tx.isCertain) return void (await tx.query(`${insert} VALUES ($1, $2, $3, $4, NULL)`, values));
    const mark = randomUUID();
    // A failure shows in the insert.
    tx.query(`SELECT ${addMark("$1::text")} IS NULL`, [mark]).catch(() => {});
    written = await tx.query(
      `${insert} SELECT $1, $2, $3, $4, NULL WHERE strpos(${MARKS}, $5) > 0 RETURNING 1 AS written`,
      [...values, mark],
    );
  } catch (error) {
    throw explain(error, table);
  }
  if (written.length === 0) throw noTransaction(ENDED_ADVICE);
}

/**
 * On a new database the service creates the table meanwhile. Taking any lock makes the server see new tables.
 * It marks too, since pg warns of a third statement in its queue.
 */
function markAndWait(tx: AppTransaction, mark: string, table: string, seconds: number): Promise<unknown> {
  const body = `BEGIN
    PERFORM ${addMark(`'${mark}'`)};
    FOR attempt IN 1..${seconds / TABLE_POLL_SECONDS} LOOP
      BEGIN
        PERFORM pg_relation_size('pg_class');
        LOCK ${table} IN ROW EXCLUSIVE MODE;
        RETURN;
      EXCEPTION WHEN undefined_table OR invalid_schema_name THEN PERFORM pg_sleep(${TABLE_POLL_SECONDS});
      END;
    END LOOP;
  END`;
  return tx.query(`DO '${body.replaceAll("'", "''")}'`, []);
}

/** No process could seal what such a key encrypts. */
export function isKeyRefused(error: AuditError | undefined): boolean {
  return error?.reason === "unknown_key" || error?.reason === "retired_key";
}

export interface Connecting {
  /** Keeps the row from another store, should the transaction commit before its table is found to be that one's. */
  address: string;
  /** The store's id, once the service has found or created its table, and the store has taken its key. */
  storeId: Promise<string>;
  /** False if the service is known to be unable to. */
  mayCreateTable: boolean;
}

/** For a call that comes before the service has connected. It needs nothing that the service has yet to learn. */
export async function insertUnboundRow(
  tx: AppTransaction,
  table: string,
  { id, instance, key_id, payload, nonce }: UnboundRow,
  { address, storeId, mayCreateTable }: Connecting,
): Promise<void> {
  const mark = randomUUID();
  // Unlike a query on the catalogue, this sees a table that is newer than the transaction's snapshot.
  const owner = (parameter: string): string =>
    `(pg_identify_object_as_address('pg_class'::regclass, ${parameter}::text::regclass, ${OWNER_POSITION})).object_names[3]`;
  const connecting = Promise.allSettled([storeId]);
  const [waited, inserted] = await Promise.allSettled([
    markAndWait(tx, mark, table, mayCreateTable ? TABLE_WAIT_SECONDS : 0),
    tx.query(
      `INSERT INTO ${table} (id, instance, key_id, address, payload)
       SELECT $1, $2, $3, $4, $5::text || '.' || encode(sha256(convert_to($6::text || ${owner("$7")}, 'UTF8')), 'hex')
       WHERE strpos(${MARKS}, $8) > 0 RETURNING ${owner("$9")} AS owner`,
      [id, instance, key_id, address, payload, nonce, table, mark, table],
    ),
  ]);
  const [connected] = (await withDeadline(connecting, CONNECT_WAIT_MS)) ? await connecting : [];
  const failure: AuditError | undefined = connected?.status === "rejected" ? connected.reason : undefined;
  if (inserted.status === "rejected") {
    const cause = waited.status === "rejected" ? waited.reason : inserted.reason;
    throw failure && !RETRYABLE.test(sqlStateOf(cause)) ? failure : explain(cause, table);
  }
  const [written] = inserted.value as { owner: string }[];
  if (!written) throw noTransaction(ENDED_ADVICE);
  const isForeign =
    connected?.status === "fulfilled"
      ? written.owner !== ownerColumn(connected.value)
      : failure?.reason === "other_store";
  // If the service has not connected for any other reason, the row waits for it.
  if (!isForeign && !isKeyRefused(failure)) return;
  // Fails the transaction, as `insertRow` does in another store's outbox, unless it has ended.
  await tx.query(`SELECT 1 / (strpos(${MARKS}, $1) = 0)::int`, [mark]).catch(() => {});
  throw isForeign ? otherStore(table) : failure;
}

import { type AuditError, invalidInput } from "../../base/errors.ts";
import { hasMethod } from "../../base/input.ts";
import { holdPrismaCommit } from "./prisma-commit.ts";

/** The app's transaction, whichever client it is of. */
export interface AppTransaction {
  /** Queues a statement with `$1`, `$2` and so on before it returns, and gives its rows. */
  query(text: string, values: string[]): Promise<unknown[]>;
  /** Whether a statement that is queued now either runs inside a transaction or fails. */
  isCertain: boolean;
  /** For a client whose commit can overtake a statement that was queued before it. */
  holdCommit?(work: Promise<unknown>): void;
}

type Result = Promise<{ rows: unknown[] }>;

/** The members that we use, of all the clients together. */
interface Client {
  // pg
  query(text: string, values: string[]): Result;
  getTransactionStatus?(): string | null;
  readyForQuery?: boolean;
  // postgres.js
  unsafe(text: string, values: string[], options: { prepare: boolean }): { execute(): Promise<unknown[]> };
  // Kysely
  executeQuery(query: object): Result;
  isTransaction?: boolean;
  // Knex
  raw(text: string, values: string[]): Result;
  // Prisma
  $queryRawUnsafe(text: string, ...values: string[]): Promise<unknown[]>;
  // Drizzle
  session?: { client?: unknown };
}

const QUOTED_OR_PARAMETER = /"[^"]*"|\$\d+/g;

export function noTransaction(what: string, cause?: unknown): AuditError {
  return invalidInput(`Invalid log options. tx: ${what}.`, { cause, reason: "no_transaction" });
}

function requireTransaction(isOne: boolean | undefined, instead: string): void {
  if (!isOne)
    throw noTransaction(`this is not a transaction, so the event would commit by itself. Pass ${instead}`);
}

async function rowsOf(result: Result): Promise<unknown[]> {
  return (await result).rows;
}

function ofPg(client: Client): AppTransaction {
  // The status is that of the last answer, so it says nothing while a BEGIN or a COMMIT is still queued.
  const status = client.readyForQuery ? client.getTransactionStatus?.() : undefined;
  requireTransaction(
    !("totalCount" in client) && status !== "I",
    "a client between its BEGIN and its COMMIT",
  );
  return { query: (text, values) => rowsOf(client.query(text, values)), isCertain: status !== undefined };
}

function ofPostgresJs(sql: Client): AppTransaction {
  requireTransaction(!hasMethod(sql, "end"), "what sql.begin() gives its callback");
  return {
    // Unprepared, a statement takes two round trips. The app's own `prepare: false` still wins.
    query: (text, values) => sql.unsafe(text, values, { prepare: true }).execute(),
    // Before version 4, which added this method, a transaction that has ended goes on taking statements.
    isCertain: hasMethod(sql, "rollback"),
  };
}

function ofKysely(trx: Client): AppTransaction {
  requireTransaction(trx.isTransaction, "what db.transaction().execute() gives its callback");
  return {
    query(sql, parameters) {
      const query = { kind: "RawNode", sqlFragments: [sql], parameters: [] };
      return rowsOf(trx.executeQuery({ sql, parameters, query, queryId: { queryId: "sealtrail" } }));
    },
    isCertain: true,
  };
}

function ofKnex(trx: Client): AppTransaction {
  requireTransaction(trx.isTransaction, "what knex.transaction() gives");
  const respell = (found: string): string => (found.startsWith("$") ? "?" : found.replaceAll("?", "\\?"));
  return {
    query: (text, values) =>
      trx.raw(text.replace(QUOTED_OR_PARAMETER, respell), values).then(({ rows }) => rows),
    isCertain: true,
  };
}

function ofPrisma(tx: Client): AppTransaction {
  requireTransaction(!hasMethod(tx, "$connect"), "what prisma.$transaction() gives its callback");
  // Its promise starts only once `then` is called.
  return {
    query: (text, values) => tx.$queryRawUnsafe(text, ...values).then((rows) => rows),
    isCertain: true,
    holdCommit: (work) => holdPrismaCommit(tx, work),
  };
}

/** Tells the client by its methods. Throws for a pool, and for anything else that is no transaction. */
export function transactionOf(tx: unknown): AppTransaction {
  const client = tx as Client;
  // First, because Prisma's object also has a property for each of the app's models.
  if (hasMethod(tx, "$queryRawUnsafe")) return ofPrisma(client);
  if (hasMethod(tx, "unsafe")) return ofPostgresJs(client);
  if (hasMethod(tx, "executeQuery")) return ofKysely(client);
  if (hasMethod(tx, "raw")) return ofKnex(client);
  if (client?.session?.client) {
    // Drizzle binds a parameter only through an import of its own, so the client beneath it takes the statement.
    requireTransaction(hasMethod(tx, "rollback"), "what db.transaction() gives its callback");
    return transactionOf(client.session.client);
  }
  if (hasMethod(tx, "query") && hasMethod(tx, "connect")) return ofPg(client);
  throw noTransaction("expected a transaction of pg, postgres.js, Kysely, Drizzle, Knex or Prisma");
}

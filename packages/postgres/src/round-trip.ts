import pg from "pg";
import { CopiedData } from "./copied-data.ts";
import { timedOut } from "./faults.ts";
import type { PreparedStatements } from "./prepared.ts";

export interface Statement {
  /** With `$1`, `$2` and so on. */
  text: string;
  /** A buffer is sent in binary format. */
  values?: (string | Buffer)[];
  /** A `COPY TO STDOUT`, whose one row is all its data. A round trip can have one. */
  isCopy?: boolean;
}

const SERVER_PID: Statement = { text: "SELECT pg_backend_pid() AS pid" };

const { INT2, INT4, INT8, NUMERIC, FLOAT8 } = pg.types.builtins;
const NUMBER_TYPES: ReadonlySet<number> = new Set([INT2, INT4, INT8, NUMERIC, FLOAT8]);

/** Given with each query, so that we neither depend on the app's parsers nor change them. */
const types = { getTypeParser: (oid: number) => (NUMBER_TYPES.has(oid) ? Number : String) };

/**
 * Sends statements in one write and gives the rows of each. The server runs them in order, each with its own
 * snapshot under READ COMMITTED, and skips all that follow one that fails. Without `prepared` they are unnamed.
 */
export function roundTrip(
  client: pg.ClientBase,
  given: readonly Statement[],
  timeoutMs: number,
  prepared: PreparedStatements | undefined,
): Promise<unknown[][]> {
  const isFirst = prepared !== undefined && prepared.isDirect === undefined;
  const statements = isFirst ? [...given, SERVER_PID] : given;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(timedOut("no answer", timeoutMs)), timeoutMs).unref();
    // pg's Query collects one result for each statement. Its text is only for tracers to show.
    const config = { text: statements.map(({ text }) => text).join(";\n"), types };
    const copied = new CopiedData();
    const query = new pg.Query(config, (error, results) => {
      clearTimeout(timer);
      if (error) {
        prepared?.forget();
        return reject(error);
      }
      const rows = [results]
        .flat()
        .map((result, at) => (statements[at]?.isCopy ? [copied.take()] : result.rows));
      if (isFirst) prepared.identify(client, rows.pop()?.[0].pid);
      resolve(rows);
    });
    const handleCopyData = ({ chunk }: { chunk: Buffer }): void => copied.add(chunk);
    // Named first, because V8 puts a function that is assigned to a property in the old generation, with all it sees.
    const submit = (connection: pg.Connection): void => {
      connection.stream.cork();
      for (const { text, values, isCopy } of statements) {
        // A COPY has its values in its text, which so never comes again.
        const statement = isCopy ? undefined : prepared?.prepare(connection, text);
        if (isCopy || !prepared) connection.parse({ name: "", text, types: [] }, true);
        connection.bind({ statement, values }, true);
        connection.describe({ type: "P" }, true);
        connection.execute({}, true);
      }
      connection.sync();
      connection.stream.uncork();
    };
    client.query(Object.assign(query, { handleCopyData, submit }));
  });
}

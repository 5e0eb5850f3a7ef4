import type { StoreSink } from "@sealtrail/core";
import { parseInput, sqlStore } from "@sealtrail/core/store";
import { PostgresDatabase } from "./database.ts";
import { nameOf, optionsSchema, type PostgresOptions } from "./options.ts";

/**
 * A full store in PostgreSQL, which processes on many machines can share. It needs a `secretKey`.
 *
 * @example
 * createAuditService({ sink: postgresSink({ connectionString }), secretKey });
 */
export function postgresSink(options: PostgresOptions): StoreSink {
  const target = parseInput("postgresSink options", optionsSchema, options);
  const name = nameOf(target);
  return {
    spoolName: `postgres ${name}`,
    openStore: (settings) => sqlStore(new PostgresDatabase(target, name), settings),
  };
}

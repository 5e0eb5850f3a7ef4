import type { StoreSink } from "@sealtrail/core";
import { parsePostgresAddress, ThreadedReader } from "@sealtrail/core/internal";
import { createStore, SqlDatabase, type Store, type StoreSettings } from "@sealtrail/core/store";
import { Connections } from "./connections.ts";
import { PostgresDriver, type Use } from "./driver.ts";
import { nameOf, type PostgresOptions, type Target } from "./options.ts";
import { outboxAt } from "./outbox/source.ts";

/**
 * A full store in PostgreSQL, which processes on many machines can share. It needs a `secretKey`.
 *
 * @example
 * createAuditService({ sink: postgresSink({ connectionString }), secretKey });
 */
export function postgresSink(options: PostgresOptions): StoreSink {
  const target: Target = parsePostgresAddress("postgresSink options", options);
  const name = nameOf(target);
  return {
    spoolName: `postgres ${name}`,
    outbox: outboxAt(target, true),
    openStore(settings: StoreSettings): Store {
      const connections = new Connections(target);
      const driver = (use: Use): PostgresDriver => new PostgresDriver(connections, target.schema, name, use);
      const reader = new ThreadedReader(driver("queries"));
      const store = createStore(new SqlDatabase(driver("ledger")), settings, reader);
      return { ...store, close: async () => void (await Promise.all([store.close(), reader.close()])) };
    },
  };
}

import {
  FORMAT_VERSION,
  newStoreId,
  type OnProgress,
  parseInput,
  parsePostgresAddress,
  readSqliteFile,
  transferStore,
} from "@sealtrail/core/internal";
import { SqlDatabase } from "@sealtrail/core/store";
import * as z from "zod/mini";
import { Connections } from "./connections.ts";
import { PostgresDriver } from "./driver.ts";
import { nameOf, type PostgresOptions, type Target } from "./options.ts";
import { OutboxTable } from "./outbox/table.ts";
import { outboxRights } from "./upgrade.ts";

export type MigrateOptions = PostgresOptions & {
  /** What `enableChainIntegrity` is for a new store. Default: `true`. */
  sealed?: boolean;
  /** The file of a SQLite store, to copy into a new schema. It is left as it is. */
  from?: string;
  onProgress?: OnProgress;
};

/** The store as it is afterwards. */
export interface Migration {
  /** False if the store was there already. */
  created: boolean;
  /** How many records were migrated or copied. */
  copied: number;
  schema: string;
  format_version: number;
  store_id: string;
  sealed: boolean;
}

const migrateSchema = z.looseObject({
  sealed: z._default(z.boolean(), true),
  from: z.optional(z.string().check(z.minLength(1))),
  onProgress: z.optional(z.custom<OnProgress>((value) => typeof value === "function", "expected a function")),
});

/**
 * Creates the store and its outbox, or brings it to the newest format, so that the app's role needs no right to. Safe to run again.
 *
 * @example
 * await migratePostgres({ connectionString: ownerUrl });
 */
export async function migratePostgres(options: MigrateOptions): Promise<Migration> {
  const subject = "migratePostgres options";
  const { sealed, from, onProgress = () => {}, ...address } = parseInput(subject, migrateSchema, options);
  const target: Target = parsePostgresAddress(subject, address);
  const connections = new Connections(target);
  const driver = new PostgresDriver(connections, target.schema, nameOf(target), "ledger");
  const source = from === undefined ? undefined : readSqliteFile(from);
  const fresh = { format_version: FORMAT_VERSION, store_id: newStoreId(), sealed };
  let copied = 0;
  const report: OnProgress = (done, total) => {
    copied = done;
    onProgress(done, total);
  };
  try {
    const meta = await (source
      ? transferStore(source, driver, report)
      : new SqlDatabase(driver).open(fresh, report));
    const outbox = new OutboxTable(connections, target);
    await outbox.create(
      meta.store_id,
      await driver.read((sql) => outboxRights(sql, driver.dialect, outbox.name)),
    );
    // Without statistics, the first queries on the copied rows would be planned for an empty table.
    if (copied > 0)
      await driver.write(({ all }) =>
        all(`ANALYZE ${driver.dialect.table("log")}, ${driver.dialect.table("steps")}`),
      );
    return {
      ...meta,
      created: meta.store_id === fresh.store_id || (source !== undefined && copied > 0),
      copied,
      schema: target.schema,
    };
  } finally {
    await Promise.all([driver.close(), source?.close()]);
  }
}

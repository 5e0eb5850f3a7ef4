import { FORMAT_VERSION, newStoreId, parseInput } from "@sealtrail/core/store";
import * as z from "zod";
import { PostgresDatabase } from "./database.ts";
import { nameOf, optionsSchema, type PostgresOptions } from "./options.ts";

export type MigrateOptions = PostgresOptions & {
  /** What `enableChainIntegrity` is for a new store. Default: `true`. */
  sealed?: boolean;
};

/** The store as it is afterwards. */
export interface Migration {
  /** False if the store was there already. */
  created: boolean;
  schema: string;
  format_version: number;
  store_id: string;
  sealed: boolean;
}

const migrateSchema = optionsSchema.safeExtend({ sealed: z.boolean().default(true) });

/**
 * Creates the store ahead of time, so that the app's role needs no right to. Safe to run again.
 *
 * @example
 * await migratePostgres({ connectionString: ownerUrl });
 */
export async function migratePostgres(options: MigrateOptions): Promise<Migration> {
  const { sealed, ...target } = parseInput("migratePostgres options", migrateSchema, options);
  const database = new PostgresDatabase(target, nameOf(target));
  const fresh = { format_version: FORMAT_VERSION, store_id: newStoreId(), sealed: Number(sealed) };
  try {
    const meta = await database.open(fresh);
    const created = meta.store_id === fresh.store_id;
    return { ...meta, created, schema: target.schema, sealed: meta.sealed === 1 };
  } finally {
    await database.close();
  }
}

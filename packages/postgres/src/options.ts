import { invalidInput, type PostgresAddress, URL_FORM } from "@sealtrail/core/internal";
import pg from "pg";

/** A `Pool` of the `pg` package. */
export interface PostgresPool {
  connect(): Promise<unknown>;
  readonly totalCount: number;
}

export type PostgresOptions = {
  /** The schema that holds the store's tables. Default: `"sealtrail"`. */
  schema?: string;
} & (
  | {
      /** `postgres://user:password@host:5432/database` */
      connectionString: string;
      pool?: undefined;
    }
  | {
      /** Connections are borrowed from it. It stays yours to configure and to end. */
      pool: PostgresPool;
      connectionString?: undefined;
    }
);

export type Target = PostgresAddress<pg.Pool>;

/** Where the store is, with no credential: for messages, and to tell one store's spool from another's. */
export function nameOf({ pool, connectionString, schema }: Target): string {
  const { host, port, database, user, ...options } = pool?.options ?? { connectionString };
  try {
    // It never connects. It resolves the address as pg will, PGHOST and the like included.
    const address = new pg.Client({ host, port, database, user, connectionString: options.connectionString });
    return `${address.host}:${address.port}/${address.database} (schema ${schema})`;
  } catch (error) {
    // The parser's own error may quote the string.
    const { path } = error as NodeJS.ErrnoException;
    throw invalidInput(
      path
        ? `Invalid PostgreSQL options. connectionString: the file ${path} cannot be read.`
        : `Invalid PostgreSQL options. connectionString: expected ${URL_FORM}.`,
    );
  }
}

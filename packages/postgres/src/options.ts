import { DEFAULT_SCHEMA, hasMethod, invalidInput } from "@sealtrail/core/internal";
import pg from "pg";
import * as z from "zod/mini";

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

const MAX_NAME_BYTES = 63;
const URL_FORM = "postgres://user:password@host:5432/database, with special characters percent-encoded";

/** A raw `/`, `?` or `#` in a password would make its pieces the port or the database, which errors name. */
const SPLIT_PASSWORD = /^[^/]*\/\/[^/?#]*(?:\/[^?]*@|\?[^=]*@|.*#)/;

const HOST_LIST = /^[^/]*\/\/(?:[^/?#]*@)?[^/?#@]*,[^/?#@]*(?:[/?#]|$)|[?&]host=[^&]*(?:,|%2C)/i;

/** libpq's `sslrootcert=system` asks for a full check against the platform's roots. pg would read a file of that name. */
function withSystemRoots(url: string): string {
  const [address, query = ""] = url.split(/\?(.*)/s);
  const settings = query.split("&");
  if (!settings.includes("sslrootcert=system")) return url;
  return `${address}?${[...settings.filter((setting) => !/^ssl(rootcert|mode)=/.test(setting)), "sslmode=verify-full"].join("&")}`;
}

export const optionsSchema = z
  .strictObject({
    connectionString: z.optional(
      z.pipe(
        z.string().check(
          z.trim(),
          z.refine(
            (url) => !HOST_LIST.test(url),
            "a list of hosts is not supported. Name one address that follows the primary, such as a pooler's",
          ),
          z.refine(
            (url) => /^postgres(ql)?:\/\//i.test(url) && !SPLIT_PASSWORD.test(url),
            `expected ${URL_FORM}`,
          ),
        ),
        z.transform(withSystemRoots),
      ),
    ),
    pool: z.optional(
      z.custom<pg.Pool>(
        (pool) => hasMethod(pool, "connect") && "totalCount" in Object(pool),
        "expected a pg.Pool",
      ),
    ),
    schema: z._default(
      z.string().check(
        z.regex(/^[^\p{Cc}\p{Cs}]+$/u, "expected a name with no control characters"),
        z.refine(
          (name) => Buffer.byteLength(name) <= MAX_NAME_BYTES,
          `expected at most ${MAX_NAME_BYTES} bytes`,
        ),
      ),
      DEFAULT_SCHEMA,
    ),
  })
  .check(
    z.refine(
      ({ connectionString, pool }) => (connectionString === undefined) !== (pool === undefined),
      "expected either connectionString or pool. Is the environment variable set?",
    ),
  );

export type Target = z.output<typeof optionsSchema>;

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

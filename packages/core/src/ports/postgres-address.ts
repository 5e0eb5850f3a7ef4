// Where a PostgreSQL store or outbox is. It is in core so that the option `outbox` is checked before pg has loaded.
import * as z from "zod/mini";
import { hasMethod, parseInput } from "../base/input.ts";
import { DEFAULT_SCHEMA } from "./outbox.ts";

const MAX_NAME_BYTES = 63;
export const URL_FORM =
  "postgres://user:password@host:5432/database, with special characters percent-encoded";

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

export interface PostgresAddress<Pool> {
  connectionString?: string;
  pool?: Pool;
  schema: string;
}

export function parsePostgresAddress<Pool>(subject: string, input: unknown): PostgresAddress<Pool> {
  return parseInput(subject, addressSchema<Pool>(), input);
}

function addressSchema<Pool>(): z.ZodMiniType<PostgresAddress<Pool>> {
  return z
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
        z.custom<Pool>(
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
}

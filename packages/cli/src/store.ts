import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type StoreSink, sqliteSink } from "@sealtrail/core";
import {
  auditFolder,
  chainInstance,
  invalidInput,
  openTrail,
  placeFromEnvironment,
  type Trail,
} from "@sealtrail/core/internal";
import type { GlobalOptions } from "./arguments/command.ts";
import { hasReason } from "./exit.ts";

export function isPostgres(db: string | undefined): db is string {
  return /^postgres(ql)?:\/\//i.test(db ?? "");
}

export function sqlitePath({ db, schema }: GlobalOptions): string {
  if (schema !== undefined) throw invalidInput("--schema is for PostgreSQL: add --db postgres://...");
  if (db === "" || db?.includes("://"))
    throw invalidInput("--db or SEALTRAIL_DB must be a SQLite file, its folder, or a postgres:// URL.");
  const isFolder = db === undefined || statSync(db, { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? resolve(join(db ?? auditFolder(), "audit.db")) : resolve(db);
}

/** Names the store, with no credential. */
export function labelOf(options: GlobalOptions): string {
  const { db, schema } = options;
  if (!isPostgres(db)) return sqlitePath(options);
  const url = URL.parse(db);
  return `PostgreSQL${url ? ` at ${url.host}${url.pathname}` : ""}${schema ? `, schema ${schema}` : ""}`;
}

export async function sinkOf(options: GlobalOptions): Promise<StoreSink> {
  if (!isPostgres(options.db)) return sqliteSink({ path: sqlitePath(options) });
  const { postgresSink } = await import("@sealtrail/postgres");
  return postgresSink({ connectionString: options.db, schema: options.schema });
}

/** Where the app keeps the store's checkpoints. */
export function ownPlace(): Trail["place"] {
  const to = placeFromEnvironment();
  return to === undefined ? undefined : { to };
}

/** Finds the store as the library does. Nothing is opened until `work` reads. */
export async function withTrail<Result>(
  options: GlobalOptions & { subjectTypes?: string[] },
  work: (trail: Trail) => Promise<Result>,
): Promise<Result> {
  const trail = openTrail(await sinkOf(options), { subjectTypes: options.subjectTypes, place: ownPlace() });
  try {
    return await work(trail);
  } catch (cause) {
    if (hasReason(cause, "no_store") && options.db === undefined)
      throw invalidInput(`${cause.message} Run this in the app's folder, or give --db.`, { cause });
    if (!hasReason(cause, "no_key")) throw cause;
    // A mistyped path has no key beside it either, and that is the thing to say.
    await withTrail(options, (again) => again.reader.meta());
    throw invalidInput(`This needs the key of ${labelOf(options)}. Set SEALTRAIL_SECRET_KEY.`, { cause });
  } finally {
    await trail.close();
  }
}

/** A mistyped instance would otherwise look like one with nothing to report. */
export async function requireInstance(trail: Trail, instance: string | undefined): Promise<void> {
  if (instance === undefined) return;
  const known = new Set((await trail.reader.chains()).flatMap(({ chain }) => chainInstance(chain) || []));
  if (!known.has(instance))
    throw invalidInput(
      `The store has no instance "${instance}". It has: ${[...known].join(", ") || "none"}.`,
    );
}

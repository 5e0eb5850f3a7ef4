import { invalidInput, migrateFile, type OnProgress } from "@sealtrail/core/internal";
import type { Command } from "commander";
import { define, type GlobalOptions, once } from "../arguments/command.ts";
import { keepHeapSmall } from "../heap.ts";
import { isPostgres, labelOf, sqlitePath } from "../store.ts";
import { counted, print, printJson, tell } from "../terminal/output.ts";

const PROGRESS_EVERY_MS = 2000;

interface Options extends GlobalOptions {
  unsealed?: boolean;
  from?: string;
}

/** In lines, since a migration mostly runs in a deployment's log. */
function progressLines(): OnProgress {
  let toldAt = Number.NEGATIVE_INFINITY;
  return (copied, total) => {
    if (performance.now() - toldAt < PROGRESS_EVERY_MS) return;
    toldAt = performance.now();
    tell(`Copied ${counted(copied, "record")}, ${Math.floor((copied / total) * 100)}%.`);
  };
}

async function migrateSqlite(options: Options): Promise<{ copied: number; created: boolean }> {
  if (options.from !== undefined || options.unsealed)
    throw invalidInput("--from and --unsealed are for PostgreSQL: give --db postgres://...");
  const show = progressLines();
  let copied = 0;
  const meta = await migrateFile(sqlitePath(options), (done, total) => {
    copied = done;
    show(done, total);
  });
  return { ...meta, created: false, copied };
}

async function migrate(options: Options): Promise<void> {
  const { db, schema, unsealed, from } = options;
  keepHeapSmall();
  const result: { created: boolean; copied: number; schema?: string } = isPostgres(db)
    ? await (await import("@sealtrail/postgres")).migratePostgres({
        connectionString: db,
        schema,
        sealed: !unsealed,
        from: from === undefined ? undefined : sqlitePath({ db: from }),
        onProgress: progressLines(),
      })
    : await migrateSqlite(options);
  const store = labelOf({ db, schema: result.schema });
  const idle = result.created ? `Created the store: ${store}.` : `The store is up to date: ${store}.`;
  await (options.json
    ? printJson([result])
    : print([result.copied > 0 ? `Migrated ${counted(result.copied, "record")}: ${store}.` : idle]));
}

export function addMigrate(program: Command): void {
  const command = program
    .command("migrate")
    .summary("bring a store to the newest format, or create one in PostgreSQL")
    .description(
      "Bring a store to the newest format, or create the PostgreSQL schema so that the app can run under a role that " +
        "cannot. It needs no key, is safe to repeat, and goes on from where it was interrupted.",
    )
    .option("--from <path>", "copy this SQLite store, or its folder, into a new PostgreSQL schema", once)
    .option("--unsealed", "for an app with enableChainIntegrity: false; fixed once the store exists");
  define(
    command,
    [
      "sealtrail migrate --db postgres://owner@db.internal/app --schema audit",
      "sealtrail migrate --from .audit --db postgres://owner@db.internal/app",
    ],
    migrate,
  );
}

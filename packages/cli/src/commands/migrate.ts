import { invalidInput } from "@sealtrail/core/internal";
import type { Command } from "commander";
import { define, type GlobalOptions } from "../arguments/command.ts";
import { isPostgres, labelOf } from "../store.ts";
import { print, printJson } from "../terminal/output.ts";

async function migrate(options: GlobalOptions & { unsealed?: boolean }): Promise<void> {
  const { db, schema, unsealed } = options;
  if (!isPostgres(db))
    throw invalidInput(
      "migrate is for PostgreSQL: give --db postgres://... The app creates a SQLite store itself.",
    );
  const { migratePostgres } = await import("@sealtrail/postgres");
  const result = await migratePostgres({ connectionString: db, schema, sealed: !unsealed });
  const store = labelOf({ db, schema: result.schema });
  const summary = result.created ? `Created the store: ${store}.` : `The store is up to date: ${store}.`;
  await (options.json ? printJson([result]) : print([summary]));
}

export function addMigrate(program: Command): void {
  const command = program
    .command("migrate")
    .summary("create the PostgreSQL schema ahead of time")
    .description(
      "Create the PostgreSQL schema, so that the app can run under a role that cannot. Safe to repeat.",
    )
    .option("--unsealed", "for an app with enableChainIntegrity: false; fixed once the store exists");
  define(command, ["sealtrail migrate --db postgres://owner@db.internal/app --schema audit"], migrate);
}

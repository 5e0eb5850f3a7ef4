import {
  eraseFromJournals,
  type JournalEraser,
  type OutboxSource,
  type Trail,
} from "@sealtrail/core/internal";
import { type Command, Option } from "commander";
import { type GlobalOptions, once } from "./arguments/command.ts";
import { sinkOf } from "./store.ts";

export interface OutboxOptions extends GlobalOptions {
  outbox?: string;
  outboxSchema?: string;
}

export function withOutbox(command: Command): Command {
  return command
    .addOption(
      new Option("--outbox <url>", "the outbox's database, if it is not the store's").env("SEALTRAIL_OUTBOX"),
    )
    .option("--outbox-schema <name>", "the schema of that outbox", once);
}

export async function outboxOf(options: OutboxOptions): Promise<OutboxSource | undefined> {
  const { outbox: connectionString, outboxSchema: schema } = options;
  if (!connectionString) return (await sinkOf(options)).outbox;
  return (await import("@sealtrail/postgres")).postgresOutbox({ connectionString, schema });
}

/** Reaches the records that wait for this store: in the audit folder's journals, and in the outbox. */
export async function journalEraser(options: OutboxOptions, trail: Trail): Promise<JournalEraser> {
  const store = {
    sink: await sinkOf(options),
    keys: trail.keys(),
    storeId: (await trail.reader.meta()).store_id,
  };
  const outbox = await outboxOf(options);
  return async (partsToErase) => ({
    left:
      eraseFromJournals(store, partsToErase).left + ((await outbox?.erase(trail, partsToErase))?.left ?? 0),
  });
}

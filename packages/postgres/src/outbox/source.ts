import {
  decryptRow,
  encryptRow,
  type OutboxOwner,
  type OutboxSource,
  ownerColumn,
  type PartsToErase,
  parsePostgresAddress,
  SqlReader,
  withoutParts,
} from "@sealtrail/core/internal";
import pg from "pg";
import { Connections } from "../connections.ts";
import { PostgresDriver } from "../driver.ts";
import { nameOf, type PostgresOptions, type Target } from "../options.ts";
import { Relay } from "./relay.ts";
import { countOf, OutboxTable } from "./table.ts";

const CONNECT_TIMEOUT_MS = 4000;

/**
 * Of the app's pool it takes only the settings. Polling would keep one of its connections, and so the process,
 * alive for ever, and a first call inside a transaction could wait for the connection that it holds itself.
 */
function connectionsTo(target: Target): Connections {
  const { pool: given } = target;
  if (!given) return new Connections(target);
  const pool = new pg.Pool({
    ...given.options,
    // pg hides it from a copy.
    password: given.options.password,
    min: 0,
    max: 1,
    allowExitOnIdle: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  });
  // The app may prepare each connection, as with SET ROLE.
  pool.on("connect", (client) => given.emit("connect", client));
  return new Connections({ ...target, pool }, true);
}

async function countWaiting(table: OutboxTable, { reader }: OutboxOwner, keyId: string): Promise<number> {
  const [{ store_id }, site] = await Promise.all([reader.meta(), table.survey()]);
  if (site.owner !== ownerColumn(store_id)) return 0;
  return countOf(
    (await table.groups(store_id)).filter(({ key_id, refused }) => key_id === keyId && !refused),
  );
}

async function eraseRows(
  table: OutboxTable,
  { reader, keys }: OutboxOwner,
  partsToErase: PartsToErase,
): Promise<{ left: number }> {
  const [{ store_id }, site] = await Promise.all([reader.meta(), table.survey()]);
  let left = 0;
  if (site.owner !== ownerColumn(store_id)) return { left };
  table.requireUsable(site, store_id);
  for (const group of await table.groups(store_id)) {
    const key = keys().findForJournal(group.key_id);
    if (!key) {
      left += group.count;
      continue;
    }
    for await (const rows of table.pages(group)) {
      for (const row of rows) {
        const draft = decryptRow(key, store_id, row);
        const cleared = draft && withoutParts(draft, partsToErase);
        if (cleared && cleared !== draft)
          await table.replacePayload(encryptRow(key, store_id, row.instance, cleared));
      }
    }
  }
  return { left };
}

/** `isInStore` for the outbox that lies in a PostgreSQL store's own schema. */
export function outboxAt(target: Target, isInStore: boolean): OutboxSource {
  const address = nameOf(target);
  const withTable = <Result>(work: (table: OutboxTable) => Promise<Result>): Promise<Result> => {
    const table = new OutboxTable(connectionsTo(target), target);
    return work(table).finally(() => table.close());
  };
  return {
    schema: target.schema,
    openOutbox(settings) {
      const connections = connectionsTo(target);
      const reader = isInStore
        ? new SqlReader(new PostgresDriver(connections, target.schema, address, "ledger"))
        : settings.reader;
      const place = {
        table: new OutboxTable(connections, target),
        isAskedFor: !isInStore,
        readStoreId: async () => (await reader.meta()).store_id,
        hasEnded: () => target.pool?.ending === true,
      };
      return new Relay(place, settings);
    },
    countWaiting: (owner, keyId) => withTable((table) => countWaiting(table, owner, keyId)),
    erase: (owner, partsToErase) => withTable((table) => eraseRows(table, owner, partsToErase)),
  };
}

/**
 * What the option `outbox: { connectionString }` loads. Call it yourself in an app that is bundled.
 *
 * @example
 * createAuditService({ outbox: postgresOutbox({ connectionString }) });
 */
export function postgresOutbox(options: PostgresOptions): OutboxSource {
  return outboxAt(parsePostgresAddress("outbox options", options), false);
}

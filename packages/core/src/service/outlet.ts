import { auditFolder } from "../base/private-files.ts";
import { processWide } from "../base/process-wide.ts";
import { hasLocalDisk } from "../base/runtime.ts";
import type { Destination } from "../delivery/destination.ts";
import { defaultSinkName } from "../delivery/journal/sink-name.ts";
import { Spool } from "../delivery/journal/spool.ts";
import { SealingSink } from "../delivery/sealing-sink.ts";
import type { StoreHeads } from "../format/checkpoint.ts";
import { GENERATED_KEY_NOTE, type Keyring } from "../format/keys.ts";
import { keySource } from "../format/secrets.ts";
import { isStoreSink, type Sink } from "../ports/sink.ts";
import type { Batch, Store, StoreSink } from "../ports/store.ts";
import { sqliteSink } from "../storage/sqlite/sink.ts";
import { openStoreWithHandOver } from "./hand-over.ts";
import type { Settings } from "./options.ts";

/** The sink of a service, opened. */
export interface Outlet {
  destination: Destination;
  /** Absent for a write-only sink. */
  store?: Store;
  storeSink?: StoreSink;
  spool: Spool | undefined;
  /** It ends with the process, so there is nothing to save at exit. */
  volatile?: boolean;
  keys(): Keyring;
  /** For a write-only sink: where its chain ends. */
  heads?(): StoreHeads;
}

const QUICK_FAILURE_MS = 500;

/** A connection that was closed, or whose file was replaced, fails once at once and is then opened anew. */
function commitNow(store: Store, batches: Batch[]): boolean {
  const start = performance.now();
  if (store.commitNow?.(batches)) return true;
  if (performance.now() - start > QUICK_FAILURE_MS) return false;
  return store.commitNow?.(batches.map((batch) => ({ ...batch, resent: true }))) ?? false;
}

/** Services on the default store share one, so that a hot reload of the app's module starts no further thread. */
function shareStore(name: string, open: () => Store): Store {
  const stores = processWide("defaultStores.2", () => new Map<string, { store: Store; users: number }>());
  const shared = stores.get(name) ?? { store: open(), users: 0 };
  stores.set(name, shared);
  shared.users++;
  return {
    ...shared.store,
    async close(): Promise<void> {
      if (--shared.users > 0) return;
      stores.delete(name);
      await shared.store.close();
    },
  };
}

function spoolFor(
  sink: Sink | StoreSink,
  { spool, instance }: Settings,
  keys: () => Keyring,
  warn: (message: string) => void,
): Spool | undefined {
  const isStore = isStoreSink(sink);
  if (!spool || !hasLocalDisk() || (isStore && sink.volatile)) return undefined;
  const folder = (isStore && sink.spoolFolder) || auditFolder();
  const name = sink.spoolName ?? defaultSinkName(sink, instance, folder);
  return new Spool({ ...spool, folder, address: { name, instance, isStore }, keys, warn });
}

export function openOutlet(settings: Settings, warn: (message: string) => void): Outlet {
  const { sink = sqliteSink(), instance, enableChainIntegrity, gate } = settings;
  const keys = keySource(settings, isStoreSink(sink) ? sink : {}, true);
  const spool = spoolFor(sink, settings, keys, warn);

  if (!isStoreSink(sink)) {
    const key = keys().current;
    const destination = new SealingSink(sink, instance, enableChainIntegrity ? key : undefined);
    return { destination, spool, keys, heads: () => destination.heads() };
  }

  let keyIds: string[] | undefined;
  try {
    keyIds = keys().all.map(({ id }) => id);
    if (keys().secrets().generated) warn(GENERATED_KEY_NOTE);
  } catch (error) {
    // Trouble with a key file is the store's: each commit meets it again, reports it and is retried.
    if (!sink.generatedSecret) throw error;
  }
  const storeSettings = { instance, capacity: gate.capacity, createSealed: enableChainIntegrity };
  const open = (): Store => openStoreWithHandOver(sink, { ...storeSettings, keys }, warn);
  const store =
    settings.sink || !keyIds
      ? open()
      : shareStore(JSON.stringify([sink.spoolName, storeSettings, keyIds]), open);
  return {
    destination: {
      commit: (batch) => store.ledger.commit(batch),
      commitNow: store.commitNow && ((batches) => commitNow(store, batches)),
    },
    store,
    storeSink: sink,
    spool,
    volatile: sink.volatile,
    keys,
  };
}

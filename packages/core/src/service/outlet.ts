import { auditFolder } from "../base/private-files.ts";
import { hasLocalDisk } from "../base/runtime.ts";
import type { Destination } from "../delivery/destination.ts";
import { SealingSink } from "../delivery/sealing-sink.ts";
import { Spool } from "../delivery/spool/spool.ts";
import type { StoreHeads } from "../format/checkpoint.ts";
import { GENERATED_KEY_NOTE, type Keyring } from "../format/keys.ts";
import { keySource } from "../format/secrets.ts";
import { isStoreSink } from "../ports/sink.ts";
import type { Batch, Store } from "../ports/store.ts";
import { sqliteSink } from "../storage/sqlite/sink.ts";
import type { Settings } from "./options.ts";

/** The sink of a service, opened. */
export interface Outlet {
  destination: Destination;
  /** Absent for a write-only sink. */
  store?: Store;
  spool: Spool | undefined;
  /** It ends with the process, so there is nothing to save at exit. */
  volatile?: boolean;
  keys(): Keyring;
  checkedHeads(): Promise<StoreHeads>;
}

const QUICK_FAILURE_MS = 500;

/** A connection that was closed, or whose file was replaced, fails once at once and is then opened anew. */
function commitNow(store: Store, batches: Batch[]): boolean {
  const start = performance.now();
  if (store.commitNow?.(batches)) return true;
  if (performance.now() - start > QUICK_FAILURE_MS) return false;
  return store.commitNow?.(batches.map((batch) => ({ ...batch, resent: true }))) ?? false;
}

export function openOutlet(settings: Settings, warn: (message: string) => void): Outlet {
  const { sink = sqliteSink(), instance, enableChainIntegrity, gate } = settings;
  const keys = keySource(settings, isStoreSink(sink) ? sink : {}, true);
  const spoolFor = (name: string | undefined): Spool | undefined =>
    name === undefined || !settings.spool || !hasLocalDisk()
      ? undefined
      : new Spool({
          ...settings.spool,
          folder: auditFolder(),
          scope: `${name}\n${instance}`,
          keys: keys(),
          warn,
        });

  if (!isStoreSink(sink)) {
    const key = keys().current;
    const destination = new SealingSink(sink, instance, enableChainIntegrity ? key : undefined);
    const checkedHeads = async (): Promise<StoreHeads> => destination.heads();
    return { destination, spool: spoolFor(`sink ${sink.spoolName ?? ""}`), keys, checkedHeads };
  }

  try {
    if (keys().secrets().generated) warn(GENERATED_KEY_NOTE);
  } catch (error) {
    // Trouble with a key file is the store's: each commit meets it again, reports it and is retried.
    if (!sink.generatedSecret) throw error;
  }
  const store = sink.openStore({
    instance,
    capacity: gate.capacity,
    createSealed: enableChainIntegrity,
    keys,
  });
  return {
    destination: {
      commit: (batch) => store.ledger.commit(batch),
      commitNow: (batches) => commitNow(store, batches),
    },
    store,
    spool: spoolFor(sink.spoolName),
    volatile: sink.volatile,
    keys,
    checkedHeads: () => store.ledger.checkedHeads(),
  };
}

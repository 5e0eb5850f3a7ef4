import { messageOf } from "../../base/errors.ts";
import { type Keyring, unknownKeyMessage } from "../../format/keys.ts";
import type { Sink } from "../../ports/sink.ts";
import type { StoreSink } from "../../ports/store.ts";
import type { Destination } from "../destination.ts";
import { SealingSink } from "../sealing-sink.ts";
import { addressOf, countIn, journalsOf, mayBeFor } from "./abandoned.ts";
import { isAbandoned, pathOf, REFUSED, RELEASED, thisOwner } from "./folder.ts";
import { Journal } from "./journal.ts";

export interface ReplayRequest {
  sink: StoreSink;
  keys: Keyring;
  /** Also takes the journals that are known to be another store's. */
  all?: boolean;
  /** Takes the journals of write-only sinks instead, and sends them here. */
  to?: Sink;
  dryRun?: boolean;
}

export interface Replayed {
  path: string;
  records: number;
  /** Why it was left where it is. */
  skipped?: string;
}

async function deliver(journal: Journal, destination: Destination): Promise<void> {
  const { instance } = addressOf(journal);
  for (const file of journal.recover()) {
    const { drafts, lost } = journal.read(file, instance);
    if (destination.prepare?.(drafts) || lost) journal.replace(file, drafts);
    await destination.commit({ drafts, resent: true, steps: [] }, new AbortController());
    journal.remove(file);
  }
}

/** Delivers the journals that no running service holds. The store must exist. */
export async function replayJournals(request: ReplayRequest): Promise<Replayed[]> {
  const { sink, keys, all, to, dryRun } = request;

  /** Gives the reason if it leaves the journal where it is. */
  async function replay(journal: Journal): Promise<string | undefined> {
    const { name, instance, isStore } = addressOf(journal);
    if (isStore === Boolean(to)) return `It is for ${name}. Run this ${to ? "without" : "with"} --stdout.`;
    if (to) return take(journal, new SealingSink(to, instance, keys.current));
    const store = sink.openStore({ instance, capacity: Number.POSITIVE_INFINITY, keys: () => keys });
    try {
      const { store_id: storeId } = await store.ledger.commit({ drafts: [], resent: false, steps: [] });
      if (!all && !mayBeFor(journal, { sink, keys, storeId }))
        return `It is for another store, ${name}. Give its --db, or --all to store it here.`;
      return await take(journal, { commit: (batch) => store.ledger.commit(batch) });
    } finally {
      await store.close();
    }
  }

  async function take(journal: Journal, destination: Destination): Promise<string | undefined> {
    const nextOwner = journal.place.owner === REFUSED ? REFUSED : RELEASED;
    if (dryRun) return undefined;
    if (!journal.passTo(thisOwner())) return "Another process has taken it over.";
    try {
      await deliver(journal, destination);
      return undefined;
    } catch (error) {
      return messageOf(error);
    } finally {
      journal.close(nextOwner);
    }
  }

  const results: Replayed[] = [];
  for (const place of journalsOf(sink).filter(isAbandoned)) {
    const records = countIn(place);
    const key = keys.findForJournal(place.keyId);
    const skipped = key
      ? await replay(new Journal(place, key).readManifest())
      : `It was ${unknownKeyMessage(place.keyId)}.`;
    if (records > 0) results.push({ path: pathOf(place), records, skipped });
  }
  return results;
}

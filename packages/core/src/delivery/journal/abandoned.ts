import { auditFolder } from "../../base/private-files.ts";
import type { Keyring } from "../../format/keys.ts";
import type { StoreSink } from "../../ports/store.ts";
import { type Draft, type Indexed, openDraft, toDraft } from "../../record/draft.ts";
import { ERASABLE_PARTS, type ErasablePart } from "../../record/record.ts";
import { isSealed } from "../sealing-sink.ts";
import {
  isAbandoned,
  type JournalPlace,
  lastStoreId,
  listJournals,
  pathOf,
  REFUSED,
  RELEASED,
  thisOwner,
} from "./folder.ts";
import { type Address, Journal, listFiles } from "./journal.ts";
import { legacyScopeOf, type Waiting } from "./spool.ts";

/** A store, as far as its journals go. */
export interface JournalStore {
  sink: StoreSink;
  keys: Keyring;
  storeId: string | undefined;
}

export type PartsToErase = (record: Indexed) => readonly ErasablePart[];

export function journalsOf(sink: StoreSink): JournalPlace[] {
  return listJournals(sink.spoolFolder ?? auditFolder());
}

/** 0 for a journal that cannot be listed, as when another process has just taken it. */
export function countIn(place: JournalPlace): number {
  try {
    return listFiles(pathOf(place)).reduce((sum, { records }) => sum + records, 0);
  } catch {
    return 0;
  }
}

/** Counts the records beside a store that no running service will deliver. It needs no key. */
export function countWaiting(sink: StoreSink): Waiting {
  const waiting = { unclaimed: 0, refused: 0 };
  try {
    for (const place of journalsOf(sink).filter(isAbandoned))
      waiting[place.owner === REFUSED ? "refused" : "unclaimed"] += countIn(place);
  } catch {
    // Someone who may read the store need not be able to read the app's folder.
  }
  return waiting;
}

/** A 0.1.0 spool does not say where it belongs, but its records and its folder's name tell a part. */
export function addressOf(journal: Journal): Address {
  if (journal.address) return journal.address;
  const [file] = listFiles(pathOf(journal.place));
  const [first] = file ? journal.read({ ...file, journal }, "default").drafts : [];
  const instance: string = first ? JSON.parse(first.trim().split("\t")[0] as string).instance_id : "default";
  const isSinkScope = ["", "stream"].some(
    (name) => legacyScopeOf({ name, instance, isStore: false }) === journal.place.scope,
  );
  return { name: "an unknown destination", instance, isStore: !isSinkScope && !isSealed(first ?? "") };
}

/** False if the journal is known to be for a write-only sink, or for another store at another address. */
export function mayBeFor(journal: Journal, { sink, storeId }: JournalStore): boolean {
  const address = addressOf(journal);
  const knownId = address.storeId ?? lastStoreId(journal.place);
  return address.isStore && (address.name === sink.spoolName || !knownId || !storeId || knownId === storeId);
}

export function withoutParts(draft: Draft, partsToErase: PartsToErase): Draft {
  const { parts, indexed } = openDraft(draft);
  const found = partsToErase(indexed).filter((part) => parts[part] !== null);
  if (found.length === 0) return draft;
  const erased = ERASABLE_PARTS.filter(
    (part) => found.includes(part) || indexed.envelope.erased?.includes(part),
  );
  const [actor, content] = ERASABLE_PARTS.map((part) =>
    JSON.parse((!found.includes(part) && parts[part]) || "{}"),
  );
  return toDraft({ ...indexed.envelope, erased }, actor, content);
}

/**
 * Erases parts of the records in a store's journals. `left` counts the records that it could not clear: those
 * under an unknown key, and those that a running service holds, which the store erases as they arrive.
 */
export function eraseFromJournals(
  store: JournalStore,
  partsToErase: PartsToErase,
): { erased: number; left: number } {
  const counts = { erased: 0, left: 0 };
  for (const place of journalsOf(store.sink)) {
    const key = store.keys.findForJournal(place.keyId);
    if (!key) {
      counts.left += countIn(place);
      continue;
    }
    const journal = new Journal(place, key).readManifest();
    const isTaken = isAbandoned(place) && journal.passTo(thisOwner());
    try {
      if (!mayBeFor(journal, store)) continue;
      const { instance } = addressOf(journal);
      const files = isTaken
        ? journal.recover()
        : listFiles(pathOf(place)).map((file) => ({ ...file, journal }));
      for (const file of files) {
        const { drafts } = journal.read(file, instance);
        const cleared = drafts.map((draft) => (isSealed(draft) ? draft : withoutParts(draft, partsToErase)));
        const changed = cleared.filter((draft, index) => draft !== drafts[index]).length;
        if (isTaken && changed > 0) journal.overwrite(file, cleared);
        counts[isTaken ? "erased" : "left"] += changed;
      }
    } catch (error) {
      // A running service has delivered a file meanwhile.
      if (isTaken || (error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    } finally {
      if (isTaken) journal.passTo(place.owner === REFUSED ? REFUSED : RELEASED);
    }
  }
  return counts;
}

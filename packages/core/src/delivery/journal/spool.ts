import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { makePrivateFolder } from "../../base/private-files.ts";
import { type Keyring, unknownKeyMessage } from "../../format/keys.ts";
import type { Draft } from "../../record/draft.ts";
import { newStamp } from "../../record/id.ts";
import {
  isAbandoned,
  type JournalPlace,
  lastStoreId,
  listJournals,
  pathOf,
  REFUSED,
  RELEASED,
  scopeOf,
  storeIdPath,
  thisOwner,
} from "./folder.ts";
import { type Address, Journal, type JournalFile, listFiles } from "./journal.ts";

/** How often a service shows that it is alive, and looks for journals that others have abandoned. */
export const SCAN_INTERVAL_MS = 5000;
/** How long a disk that has failed is left alone. */
const DISK_RETRY_MS = 250;

export interface SpoolSettings {
  folder: string;
  address: Address;
  maxBytes: number;
  /** Throws while there is no key to be had. */
  keys(): Keyring;
  warn(message: string): void;
}

/** Records on disk that no running service will deliver. */
export interface Waiting {
  unclaimed: number;
  refused: number;
}

/** Where 0.1.0 spooled for a sink. It had one name for all streams, and one for all unnamed sinks. */
export function legacyScopeOf({ name, instance, isStore }: Address): string {
  const unnamed = /^(?:(stream)|custom)-[\da-f]{12}$/.exec(name);
  return scopeOf(isStore ? name : `sink ${unnamed ? (unnamed[1] ?? "") : name}`, instance);
}

/** Default names may change at each start, so their journals share one folder and leave no empty ones behind. */
function scopeFor({ name, instance, isStore }: Address): string {
  return scopeOf(!isStore && /^(?:stream|custom)-[\da-f]{12,16}$/.test(name) ? "unnamed" : name, instance);
}

/** Whether a journal's records are for `address`. The store's id decides if both sides know it. */
export function belongsTo({ place, address: own }: Journal, address: Address): boolean {
  if (place.isLegacy) return place.scope === legacyScopeOf(address);
  if (own && (own.instance !== address.instance || own.isStore !== address.isStore)) return false;
  if (own && !own.isStore) return own.name === address.name;
  if (own?.storeId) return own.storeId === address.storeId;
  if (place.scope === scopeOf(address.name, address.instance)) return true;
  return own !== undefined && address.storeId !== undefined && lastStoreId(place) === address.storeId;
}

/**
 * A service's use of the disk: its own journal, those that it has taken over, and one for refused records.
 * No method throws: without a usable disk, records wait in memory.
 */
export class Spool {
  waiting: Waiting = { unclaimed: 0, refused: 0 };
  readonly #settings: SpoolSettings;
  readonly #address: Address;
  readonly #scope: string;
  #journals: Journal[] = [];
  #own: Journal | undefined;
  #refused: Journal | undefined;
  #unwritten: number = 0;
  /** The size of journals that may prove to be this service's once its store answers. */
  #undecidedBytes: number = 0;
  #failedAt: number = Number.NEGATIVE_INFINITY;

  constructor(settings: SpoolSettings) {
    this.#settings = settings;
    this.#address = { ...settings.address };
    this.#scope = scopeFor(settings.address);
  }

  get storeId(): string | undefined {
    return this.#address.storeId;
  }

  get #hasJustFailed(): boolean {
    return performance.now() - this.#failedAt < DISK_RETRY_MS;
  }

  /** Appends to a batch's file, which it makes if need be. False if the spool is full or cannot be written. */
  write(batch: { file: JournalFile | undefined }, drafts: () => readonly Draft[], bytes: number): boolean {
    if (this.#hasJustFailed || !this.#hasRoom(bytes)) return false;
    const isWritten = this.#attempt(() => {
      batch.file ??= this.#addFile();
      batch.file.journal.append(drafts());
      return true;
    });
    if (!isWritten) this.#failedAt = performance.now();
    return isWritten ?? false;
  }

  /** Keeps the count of records that are not on disk, for the gap record if the process ends now. */
  noteUnwritten(unwritten: number): void {
    if (unwritten === this.#unwritten || (!this.#own && this.#hasJustFailed)) return;
    this.#unwritten = unwritten;
    this.#attempt(() => this.#ownJournal().update({ unwritten }));
  }

  replace(file: JournalFile, drafts: readonly Draft[]): void {
    this.#attempt(() => file.journal.replace(file, drafts));
  }

  remove(file: JournalFile): void {
    this.#failedAt = Number.NEGATIVE_INFINITY;
    this.#attempt(() => file.journal.remove(file));
    if (file.journal !== this.#own) this.#closeIfEmpty(file.journal);
  }

  /** Keeps a record that the sink refused, and says whether it could. */
  setAside(draft: Draft): boolean {
    const isKept =
      this.#hasRoom(draft.length) &&
      this.#attempt(() => {
        // `sealtrail replay` or an erasure may have taken the last one.
        if (!this.#refused?.passTo(REFUSED)) {
          this.#refused?.close(REFUSED);
          this.#refused = this.#create(REFUSED);
        }
        const journal = this.#refused as Journal;
        journal.addFile();
        journal.append([draft]);
        this.waiting.refused++;
        return true;
      });
    return isKept ?? false;
  }

  /** Takes note of the store that has answered, and says whether that is news. */
  identify(storeId: string | undefined): boolean {
    if (storeId === undefined || storeId === this.#address.storeId) return false;
    this.#address.storeId = storeId;
    this.#attempt(() => {
      this.#own?.update({ address: this.#address });
      const path = storeIdPath(this.#settings.folder, this.#scope);
      if (lastStoreId({ folder: this.#settings.folder, scope: this.#scope }) === storeId) return;
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      writeFileSync(path, storeId, { mode: 0o600 });
    });
    return true;
  }

  /** Renews this service's claims, counts what others have left, and gives the files that it has taken over. */
  scan(): JournalFile[] {
    for (const journal of this.#journals) this.#attempt(() => journal.touch());
    this.waiting = { unclaimed: 0, refused: 0 };
    this.#undecidedBytes = 0;
    const held = new Set(this.#journals.map(({ place }) => place.id));
    const others = this.#attempt(() =>
      listJournals(this.#settings.folder).filter((place) => !held.has(place.id) && isAbandoned(place)),
    );
    return (others ?? []).flatMap((place) => this.#attempt(() => this.#claim(place)) ?? []);
  }

  /** Lets the next process take over what is left, without waiting to see that this one has ended. */
  release(): void {
    for (const journal of this.#journals.splice(0)) this.#attempt(() => journal.close(RELEASED));
    this.#attempt(() => this.#refused?.close(REFUSED));
    this.#own = this.#refused = undefined;
    this.#unwritten = 0;
  }

  #claim(place: JournalPlace): JournalFile[] {
    const key = this.#settings.keys().findForJournal(place.keyId);
    const journal = key && new Journal(place, key).readManifest();
    if (journal && place.owner !== REFUSED && belongsTo(journal, this.#address)) {
      if (!journal.passTo(thisOwner())) return [];
      const files = journal.recover();
      this.#journals.push(journal);
      this.#closeIfEmpty(journal);
      return files;
    }
    const files = listFiles(pathOf(place));
    const records = files.reduce((sum, file) => sum + file.records, 0);
    this.waiting[place.owner === REFUSED ? "refused" : "unclaimed"] += records;
    if (journal && this.#address.isStore && !this.#address.storeId) {
      if (place.scope === this.#scope) for (const { bytes } of files) this.#undecidedBytes += bytes;
    } else if (records > 0 && place.id !== this.#refused?.place.id)
      this.#settings.warn(`${records} audit records wait in ${pathOf(place)}. ${adviceOn(place, journal)}`);
    return [];
  }

  #hasRoom(bytes: number): boolean {
    let used = this.#undecidedBytes + (this.#refused?.bytes ?? 0);
    for (const journal of this.#journals) used += journal.bytes;
    if (used + bytes <= this.#settings.maxBytes) return true;
    this.#settings.warn("The journal is full, so records wait in memory alone. Raise spool.maxBytes.");
    return false;
  }

  #addFile(): JournalFile {
    const journal = this.#ownJournal();
    try {
      return journal.addFile();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      // Its folder was deleted, or was taken over while this process was paused.
      this.#own = undefined;
      this.#closeIfEmpty(journal);
      return this.#ownJournal().addFile();
    }
  }

  #ownJournal(): Journal {
    if (!this.#own) {
      this.#own = this.#create(thisOwner());
      this.#journals.push(this.#own);
    }
    return this.#own;
  }

  #create(owner: string): Journal {
    const { folder, keys } = this.#settings;
    const key = keys().current;
    makePrivateFolder(folder);
    const place = { folder, isLegacy: false, scope: this.#scope, id: newStamp().id, keyId: key.id, owner };
    const journal = new Journal(place, key);
    try {
      return journal.create(this.#address);
    } catch (error) {
      journal.close(owner);
      throw error;
    }
  }

  #closeIfEmpty(journal: Journal): void {
    if (journal.files.length > 0) return;
    this.#journals = this.#journals.filter((other) => other !== journal);
    this.#attempt(() => journal.close(RELEASED));
  }

  #attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      // What is gone needs no tending, and a key that cannot be had is reported by each commit.
      if (code === "ENOENT" || code.startsWith("AUDIT_")) return undefined;
      this.#settings.warn(
        `The journal in ${this.#settings.folder} cannot be used (${code}), so records wait in memory alone. ` +
          "Set SEALTRAIL_DIR to a folder that has room and that this process can write to.",
      );
      return undefined;
    }
  }
}

function adviceOn(place: JournalPlace, journal: Journal | undefined): string {
  if (!journal) return `They were ${unknownKeyMessage(place.keyId)}.`;
  if (place.owner === REFUSED) return "Their sink refused them. See `sealtrail replay`.";
  const { address } = journal;
  if (!address) return "They are for another sink or instance. See `sealtrail replay`.";
  const claim = address.isStore ? "" : " If that is this sink, give it that spoolName.";
  return `They are for ${address.name}, instance ${address.instance}.${claim} See \`sealtrail replay\`.`;
}

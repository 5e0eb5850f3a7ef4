// Imported, so that events are sealed while an app's tests fake the global timers.
import { clearTimeout, setTimeout } from "node:timers";
import type { AuditError } from "@sealtrail/core";
import {
  addressStateName,
  decryptRow,
  type Key,
  Mutex,
  type Outbox,
  type OutboxHealth,
  type OutboxRow,
  type OutboxSettings,
  timeOfId,
  UNDEFINED_COLUMN,
} from "@sealtrail/core/internal";
import { writeFailed } from "@sealtrail/core/store";
import { countOf, type Group, type OutboxTable } from "./table.ts";

/** Polled, because NOTIFY would make all of the app's commits take turns, and LISTEN does not pass a pooler. */
const POLL_MS = 500;
const RETRY_MS = 2000;
/** An outbox that has never had a row is not polled, so that its database may sleep. It is looked at beside commits. */
const UNUSED_MS = 60_000;
/** Longer than a row waits for the process that has its key, during a rotation. */
const UNCLAIMED_MS = 10_000;
const MAX_QUOTED = 256;

export interface RelayPlace {
  table: OutboxTable;
  /** False for the outbox that comes with a store, which an app may never use. */
  isAskedFor: boolean;
  /** The id of a store that exists already. */
  readStoreId(): Promise<string>;
  /** Whether the app has ended the pool that it named. */
  hasEnded(): boolean;
}

/** A forged id may hold no time, or one far ahead. */
function ageOf({ first_id }: Group): number {
  return Math.abs(Date.now() - (timeOfId(first_id) || 0));
}

/** Whoever may insert a row chooses its text. */
function quoted(text: string): string {
  return JSON.stringify(text.slice(0, MAX_QUOTED));
}

/**
 * Moves committed events into the store. It claims nothing: several processes may seal a row at once, and the store
 * keeps its id once. A row is deleted only after that.
 */
export class Relay implements Outbox {
  readonly #place: RelayPlace;
  readonly #table: OutboxTable;
  readonly #settings: OutboxSettings;
  readonly #passes: Mutex = new Mutex();
  #nextPass: Promise<void> | undefined;
  #connecting: Promise<string> | undefined;
  #storeId: string | undefined;
  #groups: Group[] = [];
  #failure: AuditError | undefined;
  /** Some rows wait for an operator, while the others are sealed. */
  #stray: { address: string; error: AuditError } | undefined;
  #isInUse: boolean;
  #isClosed: boolean = false;
  #polledAt: number = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(place: RelayPlace, settings: OutboxSettings) {
    this.#place = place;
    this.#table = place.table;
    this.#settings = settings;
    this.#isInUse = place.isAskedFor;
    this.#poll();
  }

  get failure(): AuditError | undefined {
    return this.#isInUse ? (this.#failure ?? this.#stray?.error) : undefined;
  }

  get storeId(): string | undefined {
    return this.#storeId;
  }

  async use(): Promise<string> {
    if (!this.#isInUse) {
      this.#isInUse = true;
      this.#failure = undefined;
      this.#pollIn(POLL_MS);
    }
    return this.#storeId ?? this.#connect();
  }

  async seal(): Promise<void> {
    const isClosedToUs = ["permission", "other_store"].includes(this.#failure?.reason ?? "");
    if (this.#isInUse || !isClosedToUs) await this.#passSoon();
  }

  onStoreCommitted(): void {
    if (!this.#isInUse && performance.now() - this.#polledAt > UNUSED_MS) this.#poll();
  }

  /** Callers that come during a pass share the next one. */
  #passSoon(): Promise<void> {
    this.#nextPass ??= this.#passes.run(async () => {
      this.#nextPass = undefined;
      try {
        await this.#pass();
        this.#failure = undefined;
      } catch (error) {
        this.#fail(error as AuditError);
        throw error;
      } finally {
        this.#pollIn(this.#failure ? RETRY_MS : POLL_MS);
      }
    });
    return this.#nextPass;
  }

  health(): OutboxHealth | undefined {
    if (!this.#isInUse) return undefined;
    const waiting = this.#groups.filter(({ refused }) => !refused);
    return {
      waiting: countOf(waiting),
      oldest_ms: waiting.reduce((oldest, group) => Math.max(oldest, ageOf(group)), 0),
      refused: countOf(this.#groups) - countOf(waiting),
    };
  }

  close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    return this.#table.close();
  }

  #poll(): void {
    this.#polledAt = performance.now();
    // A failure is kept, and reported.
    this.#passSoon().catch(() => {});
  }

  #pollIn(milliseconds: number): void {
    clearTimeout(this.#timer);
    if (this.#isClosed || !this.#isInUse) return;
    this.#timer = setTimeout(() => {
      if (!this.#place.hasEnded()) this.#poll();
    }, milliseconds).unref();
  }

  #fail(error: AuditError): void {
    if (this.#isClosed) return;
    this.#failure = error;
    // The table was dropped, replaced or closed to this role. An outage changes nothing: transactions go on adding rows.
    const isReplaced = Object(error.cause).code === UNDEFINED_COLUMN;
    if (isReplaced || error.reason === "no_store" || error.reason === "permission") this.#storeId = undefined;
    if (this.#isInUse)
      this.#settings.warn(`Events in the outbox cannot be sealed, and wait. ${error.message}`);
  }

  #connect(): Promise<string> {
    this.#connecting ??= this.#findTable().finally(() => {
      this.#connecting = undefined;
    });
    return this.#connecting;
  }

  async #findTable(): Promise<string> {
    const storeId = await this.#place.readStoreId().catch((error) => {
      if (error.reason !== "no_store") throw error;
      return this.#settings.commit([]);
    });
    this.#table.requireUsable(await this.#table.create(storeId), storeId);
    this.#storeId = storeId;
    return storeId;
  }

  async #pass(): Promise<void> {
    const { warn } = this.#settings;
    const storeId = this.#storeId ?? (await this.#connect());
    if (!this.#isInUse && !(await this.#table.hasHadRows())) return;
    this.#isInUse = true;
    this.#groups = await this.#table.groups(storeId);
    let hasSealed = false;
    for (const group of this.#groups.filter(({ refused }) => !refused)) {
      const key = await this.#keyFor(group);
      if (key) await this.#sealGroup(group, key, storeId);
      hasSealed ||= key !== undefined;
    }
    if (hasSealed) this.#groups = await this.#table.groups(storeId);
    if (!this.#groups.some(({ address, refused }) => !refused && address === this.#stray?.address))
      this.#stray = undefined;
    if (this.#groups.some(({ refused }) => refused)) {
      warn(
        `Rows in the outbox at ${this.#table.address} failed their check, and are never sealed: they were forged, ` +
          `changed, copied from elsewhere, or written with a retired key. See ${this.#table.name} WHERE refused.`,
      );
    }
  }

  /** `undefined` if the rows are not this process's to seal. Once they have waited long, it says why. */
  async #keyFor(group: Group): Promise<Key | undefined> {
    const { instance, keys, warn } = this.#settings;
    const key = group.instance === instance ? keys().findForJournal(group.key_id) : undefined;
    if (key && (await this.#hasAnsweredAt(group.address))) return key;
    if (ageOf(group) <= UNCLAIMED_MS) return undefined;
    if (!key) {
      warn(
        `Events in the outbox wait for a process that has the instance ${quoted(group.instance)} and the key ${quoted(group.key_id)}.`,
      );
      return undefined;
    }
    const error = writeFailed(
      `Events in the outbox were logged for ${quoted(group.address)}, where this store has never answered. ` +
        `If they are this store's, set their address in ${this.#table.name} to ''. Otherwise delete them.`,
      { reason: "unknown_address" },
    );
    this.#stray = { address: group.address, error };
    warn(error.message);
    return undefined;
  }

  async #hasAnsweredAt(address: string): Promise<boolean> {
    if (address === "" || address === this.#settings.address) return true;
    const name = addressStateName(address);
    return (await this.#settings.reader.state(name)).has(name);
  }

  async #sealGroup(group: Group, key: Key, storeId: string): Promise<void> {
    const isRetired = await this.#isRetired(key);
    for await (const rows of this.#table.pages(group)) {
      const drafts = rows.map((row) => (isRetired ? undefined : decryptRow(key, storeId, row)));
      const rowsThat = (pass: boolean): OutboxRow[] =>
        rows.filter((_, at) => (drafts[at] !== undefined) === pass);
      await this.#settings.commit(drafts.filter((draft) => draft !== undefined));
      await this.#table.remove(rowsThat(true));
      await this.#table.refuse(rowsThat(false));
    }
  }

  /** The store refuses a retired current key by itself. A generated key is retired by the start that takes over its rows. */
  async #isRetired(key: Key): Promise<boolean> {
    const { keys, reader } = this.#settings;
    if (!keys().all.slice(1).includes(key)) return false;
    const name = `key/${key.id}`;
    return (await reader.state(name)).get(name) === "retired";
  }
}

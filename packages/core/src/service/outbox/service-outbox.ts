import { randomUUID } from "node:crypto";
import { type AuditError, initFailed, invalidInput, messageOf, notAvailable } from "../../base/errors.ts";
import type { PartsToErase } from "../../delivery/journal/abandoned.ts";
import { hostId } from "../../delivery/journal/folder.ts";
import { encryptRow, encryptUnboundRow } from "../../format/outbox-row.ts";
import {
  addressStateName,
  DEFAULT_SCHEMA,
  type Outbox,
  type OutboxOwner,
  type OutboxSettings,
  type OutboxSource,
  outboxTableIn,
} from "../../ports/outbox.ts";
import type { Ledger, Store, StoreSink } from "../../ports/store.ts";
import type { Draft } from "../../record/draft.ts";
import type { OutboxAddress, Settings } from "../options.ts";
import type { Outlet } from "../outlet.ts";
import { type AppTransaction, transactionOf } from "./app-transaction.ts";
import { insertRow, insertUnboundRow, isKeyRefused } from "./insert.ts";

const ROLLED_BACK = /already roll(ed|ing) back/i;
/** Failures that last until someone changes the set-up. */
const MISCONFIGURED = /^(?:permission|authentication|no_database|tls)$/;

/** By names that no bundler follows, so that core never brings pg into a bundle. */
async function loadSource(address: OutboxAddress): Promise<OutboxSource> {
  const load = (name: string): Promise<{ postgresOutbox(address: OutboxAddress): OutboxSource }> =>
    import(/* webpackIgnore: true */ /* @vite-ignore */ name);
  const { postgresOutbox } = await load("sealtrail/postgres")
    .catch(() => load("@sealtrail/postgres"))
    .catch((cause) => {
      throw initFailed(
        "The outbox needs sealtrail/postgres and pg, which could not be loaded. Install pg. In a bundled app, " +
          "import postgresOutbox from sealtrail/postgres and pass outbox: postgresOutbox({ ... }).",
        { cause, reason: "no_driver" },
      );
    });
  return postgresOutbox(address);
}

export function noOutbox(): AuditError {
  return notAvailable(
    "log(event, { tx }) needs an outbox. Use postgresSink, or give createAuditService() the option " +
      "outbox: { connectionString } with the app's database.",
    { reason: "no_outbox" },
  );
}

/** A store that lies in a folder is another one on each host. */
function addressOf({ spoolName = `unnamed ${randomUUID()}`, spoolFolder }: Partial<StoreSink>): string {
  return spoolFolder ? `${spoolName} on host ${hostId()}` : spoolName;
}

/** `undefined` for a service without one. */
export function setUpOutbox(
  { outbox, instance }: Settings,
  { store, storeSink, keys }: Outlet,
  warn: (message: string) => void,
): ServiceOutbox | undefined {
  const given = outbox ?? storeSink?.outbox;
  if (!given) return undefined;
  if (!store) throw invalidInput("Invalid options. outbox: needs a store, and this sink is write-only.");
  const commit = (drafts: Draft[]): Promise<string> => commitTo(store, drafts, warn);
  const address = addressOf(storeSink ?? {});
  return new ServiceOutbox(
    given,
    { reader: store.reader, keys, instance, address, commit, warn },
    store.ledger,
  );
}

/** Past the journal, since the outbox keeps a row until it is stored. Another process may have stored it already. */
async function commitTo(
  { ledger }: Store,
  drafts: Draft[],
  warn: (message: string) => void,
): Promise<string> {
  const committed = await ledger.commit({ drafts, resent: true, steps: [] });
  for (const warning of committed.warnings) warn(warning);
  return committed.store_id as string;
}

/** A service's outbox, whose code may still be loading. */
export class ServiceOutbox {
  /** Absent until the code has loaded. */
  opened: Outbox | undefined;
  readonly #source: Promise<OutboxSource>;
  readonly #opening: Promise<Outbox>;
  readonly #settings: OutboxSettings;
  readonly #ledger: Ledger;
  readonly #table: string;
  #loadFailure: AuditError | undefined;
  #savingAddress: Promise<void> | undefined;

  constructor(given: OutboxSource | OutboxAddress, settings: OutboxSettings, ledger: Ledger) {
    this.#settings = settings;
    this.#ledger = ledger;
    this.#table = outboxTableIn(given.schema ?? DEFAULT_SCHEMA);
    this.#source = "openOutbox" in given ? Promise.resolve(given) : loadSource(given);
    if ("openOutbox" in given) this.opened = given.openOutbox(settings);
    this.#opening = this.#source.then((loaded) => (this.opened ??= loaded.openOutbox(settings)));
    this.#opening.catch((error) => {
      this.#loadFailure = error;
      settings.warn(error.message);
    });
  }

  get failure(): AuditError | undefined {
    return this.#loadFailure ?? this.opened?.failure;
  }

  /** `firstCommit` is given while it is unknown whether the store takes the key. */
  async add(
    draft: Draft,
    given: unknown,
    isAwaited: () => boolean,
    firstCommit?: () => Promise<void>,
  ): Promise<void> {
    const tx = transactionOf(given);
    const added = this.#insert(draft, tx, firstCommit);
    tx.holdCommit?.(added);
    await added.catch((error: AuditError) => {
      // Kysely refuses what is still queued at a rollback, which would have undone it anyway.
      if (isAwaited() || !ROLLED_BACK.test(messageOf(error.cause))) throw error;
    });
  }

  async #insert(draft: Draft, tx: AppTransaction, firstCommit?: () => Promise<void>): Promise<void> {
    if (this.#loadFailure) throw this.#loadFailure;
    const { keys, instance, address } = this.#settings;
    const key = keys().current;
    const known = this.opened?.storeId;
    const mayCreateTable = !MISCONFIGURED.test(this.failure?.reason ?? "");
    const found = this.opened?.use() ?? this.#opening.then((outbox) => outbox.use());
    if (known !== undefined && !firstCommit)
      return insertRow(tx, this.#table, known, encryptRow(key, known, instance, draft));
    const admitted = firstCommit?.().catch((error) => {
      if (isKeyRefused(error)) throw error;
    });
    const storeId = Promise.all([found, admitted]).then(([id]) => this.#saveAddress().then(() => id));
    return insertUnboundRow(tx, this.#table, encryptUnboundRow(key, instance, draft), {
      address,
      storeId,
      mayCreateTable,
    });
  }

  /** Lets a process that reaches the store at another address seal this one's early rows. */
  #saveAddress(): Promise<void> {
    const state = { [addressStateName(this.#settings.address)]: "answered" };
    this.#savingAddress ??= this.#ledger.saveState(state).catch(() => {
      // The store's failure is reported by its commits, and a process with this address still seals the rows.
      this.#savingAddress = undefined;
    });
    return this.#savingAddress;
  }

  /** Rejects only if the outbox is in use: an app that never passes `tx` need not have the rights to it. */
  async seal(): Promise<void> {
    const outbox = await this.#opening;
    await outbox.seal().catch((error) => {
      if (outbox.failure) throw error;
    });
  }

  async countWaiting(owner: OutboxOwner, keyId: string): Promise<number> {
    return (await this.#source).countWaiting(owner, keyId);
  }

  async erase(partsToErase: PartsToErase): Promise<{ left: number }> {
    return (await this.#source).erase(this.#settings, partsToErase);
  }

  async close(): Promise<void> {
    await (await this.#opening).close();
  }
}

import { withDeadline } from "../base/clock.ts";
import { type AuditError, initFailed, invalidInput, messageOf, notAvailable } from "../base/errors.ts";
import type { PartsToErase } from "../delivery/journal/abandoned.ts";
import type { AppTransaction, Outbox, OutboxOwner, OutboxSettings, OutboxSource } from "../ports/outbox.ts";
import type { Store } from "../ports/store.ts";
import type { Draft } from "../record/draft.ts";
import { transactionOf } from "./app-transaction.ts";
import type { OutboxAddress, Settings } from "./options.ts";
import type { Outlet } from "./outlet.ts";
import { identifyTransaction, markTransaction } from "./transaction-mark.ts";

const ROLLED_BACK = /already roll(ed|ing) back/i;
const EARLY_CALLS_MS = 5000;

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

/** `undefined` for a service without one. */
export function setUpOutbox(
  { outbox, instance }: Settings,
  { store, storeSink, keys }: Outlet,
  { warn, onLost }: Pick<OutboxSettings, "warn" | "onLost">,
): ServiceOutbox | undefined {
  const given = outbox ?? storeSink?.outbox;
  if (!given) return undefined;
  if (!store) throw invalidInput("Invalid options. outbox: needs a store, and this sink is write-only.");
  const owner = { reader: store.reader, keys };
  const commit = (drafts: Draft[]): Promise<string> => commitTo(store, drafts, warn);
  return new ServiceOutbox(
    "openOutbox" in given ? given : loadSource(given),
    owner,
    (source) => source.openOutbox({ ...owner, instance, commit, warn, onLost }),
    warn,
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
  readonly #owner: OutboxOwner;
  #loadFailure: AuditError | undefined;
  /** Settles with the calls that came before it had connected. */
  #earlyCalls: Promise<void> | undefined;
  /** Those of them that are under way, with whether each is awaited. */
  readonly #early: Map<Draft, () => boolean> = new Map();

  constructor(
    source: OutboxSource | Promise<OutboxSource>,
    owner: OutboxOwner,
    open: (source: OutboxSource) => Outbox,
    warn: (message: string) => void,
  ) {
    this.#owner = owner;
    this.#source = Promise.resolve(source);
    if ("openOutbox" in source) this.opened = open(source);
    this.#opening = this.#source.then((loaded) => (this.opened ??= open(loaded)));
    this.#opening.catch((error) => {
      this.#loadFailure = error;
      warn(error.message);
    });
  }

  get failure(): AuditError | undefined {
    return this.#loadFailure ?? this.opened?.failure;
  }

  async add(draft: Draft, given: unknown, isAwaited: () => boolean): Promise<void> {
    const tx = transactionOf(given);
    const connected = this.opened?.isConnected ? this.opened : undefined;
    const added = connected
      ? connected.add(draft, tx, tx.isCertain ? undefined : { mark: markTransaction(tx), isAwaited })
      : this.#addOnceConnected(draft, tx, isAwaited);
    tx.holdCommit?.(added);
    await added.catch((error: AuditError) => {
      // Kysely refuses what is still queued at a rollback, which would have undone it anyway.
      if (isAwaited() || !ROLLED_BACK.test(messageOf(error.cause))) throw error;
    });
  }

  #addOnceConnected(draft: Draft, tx: AppTransaction, isAwaited: () => boolean): Promise<void> {
    const marked = { ...identifyTransaction(tx), isAwaited };
    this.#early.set(draft, isAwaited);
    const added = this.#opening
      .then((outbox) => outbox.add(draft, tx, marked))
      .catch((error) => {
        // Otherwise it was abandoned, and is counted already.
        if (this.#early.has(draft) || isAwaited()) throw error;
      })
      .finally(() => this.#early.delete(draft));
    this.#earlyCalls = Promise.allSettled([this.#earlyCalls, added]).then(() => undefined);
    return added;
  }

  /** Rejects only if the outbox is in use: an app that never passes `tx` need not have the rights to it. */
  async seal(): Promise<void> {
    const outbox = await this.#opening;
    // Bounded, since one of them may be queued behind a statement that waits for this caller's lock.
    if (this.#earlyCalls) await withDeadline(this.#earlyCalls, EARLY_CALLS_MS);
    await outbox.seal().catch((error) => {
      if (outbox.failure) throw error;
    });
  }

  /** For a service that ends: gives up the events that are only in memory, and of which no caller would learn. */
  abandon(): Set<Draft> {
    const unawaited = [...this.#early].flatMap(([draft, isAwaited]) => (isAwaited() ? [] : draft));
    this.#early.clear();
    return new Set([...unawaited, ...(this.opened?.abandon() ?? [])]);
  }

  async countWaiting(owner: OutboxOwner, keyId: string): Promise<number> {
    return (await this.#source).countWaiting(owner, keyId);
  }

  async erase(partsToErase: PartsToErase): Promise<{ left: number }> {
    return (await this.#source).erase(this.#owner, partsToErase);
  }

  async close(): Promise<void> {
    await (await this.#opening).close();
  }
}

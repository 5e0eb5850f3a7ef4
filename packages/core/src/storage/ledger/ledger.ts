import { Mutex } from "../../base/mutex.ts";
import { onceKeyOf } from "../../format/idempotency.ts";
import type { Change, Database } from "../../ports/database.ts";
import type { Amendment, Batch, Committed, Ledger, StoreSettings } from "../../ports/store.ts";
import type { ErasedSubject } from "../../ports/subject.ts";
import { type OpenedDraft, openDraft } from "../../record/draft.ts";
import type { StepAnswer } from "../../record/execution.ts";
import { amend } from "./amend.ts";
import { type Appender, changeOf } from "./appender.ts";
import { tooManyConflicts, tries } from "./conflicts.ts";
import { HeadLinks } from "./head-links.ts";
import { admitKey, type Opened, openForWriting, unlessRetired } from "./opening.ts";
import { OwnChains } from "./own-chains.ts";
import { StepAppender } from "./steps.ts";
import { LateErasure, tombstonesFor } from "./tombstones.ts";

const NO_BATCH: Batch = { drafts: [], resent: false, steps: [] };

/**
 * The write side of every store. A commit asks nothing first: it seals onto the chains as this writer left them, and
 * the database checks that they still end there. After a conflict it reads what it had assumed, and tries again.
 */
export class ChainLedger implements Ledger {
  readonly #database: Database;
  readonly #settings: StoreSettings;
  readonly #commits: Mutex = new Mutex();
  readonly #chains: OwnChains;
  readonly #steps: StepAppender;
  readonly #erasure: LateErasure;
  readonly #links: HeadLinks;
  #opening: Promise<Opened> | undefined;
  #isCurrent: boolean = false;
  #warnings: string[] = [];

  constructor(database: Database, settings: StoreSettings) {
    this.#database = database;
    this.#settings = settings;
    this.#chains = new OwnChains(database, settings.instance);
    this.#steps = new StepAppender(database, settings.instance);
    this.#erasure = new LateErasure(database);
    this.#links = new HeadLinks(database);
  }

  commit(batch: Batch): Promise<Committed> {
    return this.#commits.run(() =>
      this.#use(async (opened) => {
        const answers = await this.#commit(opened, batch);
        return {
          store_id: opened.meta.store_id,
          answers,
          anchors: this.#chains.anchors,
          warnings: this.#warnings.splice(0),
        };
      }),
    );
  }

  amend(amendment: Amendment): Promise<boolean> {
    return this.#use((opened) => amend(this.#database, opened, amendment));
  }

  async markErased(subject: ErasedSubject, beforeId: string): Promise<void> {
    await this.#use(({ keys }) =>
      this.#database.write({ records: [], follows: [], tombstones: tombstonesFor(keys, subject, beforeId) }),
    );
    this.#erasure.forget();
  }

  scrub(): Promise<void> {
    return this.#use(() => this.#database.scrub());
  }

  async checkHeads(): Promise<void> {
    // A tool has no chains of its own.
    if (this.#settings.createSealed === undefined) return;
    await this.#commits.run(() =>
      this.#use((opened) => {
        this.#isCurrent = false;
        return this.#commit(opened, NO_BATCH);
      }),
    );
  }

  async saveState(state: Record<string, string | null>): Promise<void> {
    await this.#use(() => this.#database.write({ records: [], follows: [], state }));
  }

  /** After any failure the store is opened anew, since it may have been replaced, restored or migrated. */
  async #use<Result>(work: (opened: Opened) => Promise<Result>): Promise<Result> {
    try {
      this.#opening ??= this.#open();
      return await work(await this.#opening);
    } catch (error) {
      this.#opening = undefined;
      this.#isCurrent = false;
      throw error;
    }
  }

  async #open(): Promise<Opened> {
    const { createSealed } = this.#settings;
    const opened = await openForWriting(this.#database, this.#settings);
    if (createSealed === !opened.meta.sealed) {
      this.#warnings = [
        `enableChainIntegrity was ${!createSealed} when this store was created, and stays so. Use a new store to change it.`,
      ];
    }
    return opened;
  }

  async #refresh(opened: Opened): Promise<void> {
    this.#steps.forget();
    this.#erasure.forget();
    await this.#chains.refresh(opened);
    this.#isCurrent = true;
  }

  async #commit(opened: Opened, { drafts, resent, steps }: Batch): Promise<StepAnswer[]> {
    const { instance, capacity } = this.#settings;
    const chains = this.#chains;
    if (!this.#isCurrent) {
      if (await chains.wasStored(opened)) this.#warnings.push(...chains.confirm());
      await this.#refresh(opened);
    }
    const records = drafts.map(openDraft);
    let lastChain: string | undefined;
    for (const _ of tries()) {
      const { trail, execution } = chains.begin(opened);
      // Losing the chains to another writer explains a conflict. Any other may be over a record, or the key.
      const isCareful = trail.tip.chain === lastChain;
      lastChain = trail.tip.chain;
      if (isCareful) await admitKey(this.#database, opened);
      const isLinking = opened.key !== undefined && this.#links.isDue && records.length + steps.length > 0;
      const links = isLinking ? await this.#links.read(trail.tip.chain) : [];
      for (const heads of links) trail.appendSystem("audit.heads", { heads });
      const [answers, tombstonesPast] = await Promise.all([
        this.#steps.append(execution, steps, capacity - chains.anchors, isCareful),
        this.#appendRecords(trail, records, opened, resent || isCareful),
      ]);
      const added = execution.tip.anchors - execution.start.anchors;
      const anchorsAtMost =
        added > 0 && Number.isFinite(capacity) ? { instance, count: capacity - added } : undefined;
      const change = {
        ...changeOf(trail, execution),
        tombstonesPast,
        anchorsAtMost,
        unless: unlessRetired(opened),
      };
      if (change.records.length === 0) return answers;
      if ((await this.#database.write(change)) || (await chains.wasStored(opened))) {
        this.#warnings.push(...chains.confirm());
        if (isLinking) this.#links.confirm(links.flat());
        return answers;
      }
      await this.#refresh(opened);
    }
    throw tooManyConflicts();
  }

  /** Leaves out what is stored already. Unless `isCareful`, only the database's unique index looks for an id. */
  async #appendRecords(
    appender: Appender,
    given: OpenedDraft[],
    { keys }: Opened,
    isCareful: boolean,
  ): Promise<Change["tombstonesPast"]> {
    const onceKeys = given.map(({ indexed }) => onceKeyOf(indexed));
    const wanted = onceKeys.filter((key) => key !== undefined);
    const ids = isCareful ? given.map(({ indexed }) => indexed.envelope.id) : [];
    const [taken, { records, tombstonesPast }] = await Promise.all([
      ids.length + wanted.length > 0 ? this.#database.findTaken(ids, wanted) : undefined,
      this.#erasure.apply(given, keys),
    ]);
    records.forEach((record, index) => {
      const { id } = record.indexed.envelope;
      const once = onceKeys[index];
      if (taken?.has(id) || (once && taken?.has(once))) return;
      taken?.add(id).add(once ?? id);
      appender.append(record, once);
    });
    return tombstonesPast;
  }
}

import { type AuditError, writeFailed } from "../../base/errors.ts";
import { Mutex } from "../../base/mutex.ts";
import { chainType, executionChain, type Head, newStoreId, trailChain } from "../../format/chains.ts";
import type { StoreHeads } from "../../format/checkpoint.ts";
import type { Entry } from "../../format/entry.ts";
import { findSealFault } from "../../format/seal.ts";
import type {
  Batch,
  Committed,
  ErasedParts,
  ErasedSubject,
  LedgerCalls,
  StoreSettings,
} from "../../ports/store.ts";
import { FORMAT_VERSION } from "../../record/record.ts";
import { GUESSED_WRONG, type StoreMeta, type WritableDatabase } from "../sql/database.ts";
import { countAnchors } from "../sql/executions.ts";
import { ENTRY_FIELDS } from "../sql/row.ts";
import { listChains, readPage } from "../sql/scan.ts";
import { appendArrivals, readArrivals } from "./append-drafts.ts";
import { StepAppender } from "./append-steps.ts";
import { ChainWriter, type SeenChain, type WriteContext } from "./chain-writer.ts";
import { eraseFromStore, recordErasure } from "./erase-parts.ts";
import { Solitude } from "./solitude.ts";
import { writeTombstones } from "./tombstones.ts";

/** Chains are locked in the order of their names, so that no two writers wait for each other. */
type LockChain = (chain: string) => Promise<ChainWriter>;

/** The write side of every SQL store. Each call is one transaction, and records are sealed inside it. */
export class Ledger implements LedgerCalls {
  readonly #database: WritableDatabase;
  readonly #settings: StoreSettings;
  readonly #steps: StepAppender;
  readonly #mutex: Mutex = new Mutex();
  readonly #seen: Map<string, SeenChain> = new Map();
  readonly #solitude: Solitude = new Solitude();
  #meta: StoreMeta | undefined;
  #unreported: string[] = [];

  constructor(database: WritableDatabase, settings: StoreSettings) {
    this.#database = database;
    this.#settings = settings;
    this.#steps = new StepAppender(settings);
  }

  commit(batch: Batch): Promise<Committed> {
    if (batch.resent || !this.#solitude.isLikely) return this.#commit(batch, false);
    return this.#commit(batch, true).catch((error: AuditError) => {
      if (error.reason !== GUESSED_WRONG) throw error;
      this.#solitude.disprove();
      return this.#commit(batch, false);
    });
  }

  async #commit({ drafts, resent, steps }: Batch, mayGuess: boolean): Promise<Committed> {
    const executions = executionChain(this.#settings.instance);
    const trail = trailChain(this.#settings.instance);
    const { answers, anchors } = await this.#transact(async (context, lock) => {
      const isFirst = !this.#seen.has(trail);
      // Asked together, to share a round trip. The locks come first, so what is read after them stays true.
      const [stepWriter, writer, arrivals] = await Promise.all([
        steps.length > 0 ? lock(executions) : undefined,
        // The first commit always looks at the trail, where a wrong key shows before the gate admits anyone.
        drafts.length > 0 || isFirst ? lock(trail) : undefined,
        drafts.length > 0 ? readArrivals(context, drafts, resent) : undefined,
      ]);
      const answers = stepWriter ? await this.#steps.append(context, stepWriter, steps) : [];
      if (writer && arrivals) appendArrivals(writer, arrivals);
      const counted =
        isFirst && !stepWriter ? await countAnchors(context.transaction, executions) : undefined;
      return { answers, anchors: stepWriter?.anchors ?? counted };
    }, mayGuess);
    return { store_id: this.#meta?.store_id, answers, anchors, warnings: this.#unreported.splice(0) };
  }

  markErased(subject: ErasedSubject, beforeId: string): Promise<void> {
    return this.#transact(async (context, lock) => {
      // With every trail locked, a record is either stored already or will meet the tombstones.
      const trails = (await listChains(context.transaction)).filter((chain) => chainType(chain) === "trail");
      for (const chain of trails.sort()) await lock(chain);
      await writeTombstones(context, subject, beforeId);
    });
  }

  erase(chain: string, parts: ErasedParts): Promise<void> {
    return this.#transact(async ({ transaction }, lock) => {
      const writer = await lock(chain);
      const erase = (): Promise<ErasedParts> => eraseFromStore(transaction, chain, parts);
      recordErasure(writer, await (transaction.removal?.shield(chain, parts.content, erase) ?? erase()));
    });
  }

  async scrub(): Promise<void> {
    await this.#mutex.run(async () => this.#database.scrub?.());
  }

  prune(chain: string, towards: number): Promise<number> {
    return this.#transact(async ({ transaction, meta, keys }, lock) => {
      const writer = await lock(chain);
      const { all, tables, removal } = transaction;
      const seq = (await removal?.reach(chain, towards)) ?? towards;
      const [last] = await readPage<Entry>(transaction, {
        chain,
        fields: ENTRY_FIELDS,
        after: seq - 1,
        limit: 1,
      });
      if (last?.seq !== seq) return 0;
      const fault = meta.sealed ? findSealFault(last, keys) : undefined;
      if (fault) {
        throw writeFailed(`Pruning stopped: record ${seq} of ${chain} ${fault.message}.`, {
          reason: "tampered",
        });
      }
      const [first = last] = await readPage<{ seq: number }>(transaction, { chain, fields: "seq", limit: 1 });
      writer.appendSystem("audit.pruned", { seq, hash: last.hash ?? undefined, store_id: meta.store_id });
      if (removal) await removal.remove(chain, seq);
      else await all(`DELETE FROM ${tables.entries} WHERE chain = ? AND seq <= ?`, [chain, seq]);
      return seq - first.seq + 1;
    });
  }

  checkedHeads(): Promise<StoreHeads> {
    return this.#transact(async ({ transaction, meta }, lock) => {
      const heads: Head[] = [];
      for (const chain of [...new Set([...(await listChains(transaction)), ...this.#seen.keys()])].sort()) {
        heads.push({ ...(await lock(chain)).head });
      }
      return { store_id: meta.store_id, heads: meta.sealed ? heads.filter(({ seq }) => seq > 0) : [] };
    });
  }

  saveCursor(name: string, chain: string, seq: number): Promise<void> {
    return this.#transact(async ({ transaction }) => {
      await transaction.all(
        `INSERT INTO ${transaction.tables.cursors} (name, chain, seq) VALUES (?, ?, ?)
         ON CONFLICT (name, chain) DO UPDATE SET seq = excluded.seq`,
        [name, chain, seq],
      );
    });
  }

  #transact<Result>(
    work: (context: WriteContext, lock: LockChain) => Promise<Result>,
    mayGuess: boolean = false,
  ): Promise<Result> {
    return this.#mutex.run(async () => {
      const writers: ChainWriter[] = [];
      const warnings: string[] = [];
      try {
        const keys = this.#settings.keys();
        const meta = this.#meta ?? (await this.#open());
        const result = await this.#database.write(async (transaction) => {
          const context = {
            transaction,
            meta,
            keys,
            warnings,
            guesses: mayGuess ? transaction.guesses : undefined,
          };
          const value = await work(context, async (chain) => {
            const writer = await ChainWriter.lock(context, chain, this.#seen.get(chain));
            if (chainType(chain) === "execution" && !writer.isUndisturbed) this.#steps.forget();
            writers.push(writer);
            return writer;
          });
          const rows = writers.flatMap((writer) => writer.rows);
          if (rows.length > 0) await transaction.insert(rows);
          for (const writer of writers) await writer.saveChainRow();
          return value;
        });
        for (const { seen } of writers) this.#seen.set(seen.head.chain, seen);
        this.#solitude.observe(writers.every((writer) => writer.isUndisturbed));
        this.#unreported.push(...warnings);
        return result;
      } catch (error) {
        if ((error as AuditError).reason !== GUESSED_WRONG) this.#meta = undefined;
        this.#steps.forget();
        this.#solitude.observe(false);
        throw error;
      }
    });
  }

  async #open(): Promise<StoreMeta> {
    const { createSealed } = this.#settings;
    const isApp = createSealed !== undefined;
    const fresh = { format_version: FORMAT_VERSION, store_id: newStoreId(), sealed: Number(createSealed) };
    this.#meta = await this.#database.open(isApp ? fresh : undefined);
    if (isApp && this.#meta.sealed !== fresh.sealed) {
      this.#unreported = [
        `enableChainIntegrity was ${!createSealed} when this store was created, and stays so. ` +
          "Use a new store to change it.",
      ];
    }
    return this.#meta;
  }
}

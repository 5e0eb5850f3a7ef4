import { entryOf, removalDigest } from "../format/merkle.ts";
import type { Cutoff, Expired } from "../ports/expired.ts";
import type { ChainExtent } from "../ports/reader.ts";
import { type Order, toRuns } from "../record/control.ts";
import type { Json } from "../record/record.ts";
import type { Amender } from "./amender.ts";
import { describeRule } from "./order.ts";
import type { Preconditions } from "./preconditions.ts";
import { type PrunedFacts, PrunedStart } from "./pruned-start.ts";
import type { Trail } from "./trail.ts";

const STUBS_PER_STEP = 20_000;

/** The records from `first_seq` to `last_seq` of a chain. */
export interface Prefix {
  chain: string;
  first_seq: number;
  last_seq: number;
}

/** What a run has removed, by chain. It outlasts a restart of the run. */
export interface Tally {
  chains: Map<string, Prefix & { records: number }>;
  prefixes: Map<string, Prefix>;
}

export interface RemoverSettings {
  rules: Cutoff[];
  order: Order;
  dryRun?: boolean;
  tally: Tally;
  preconditions: Preconditions;
}

/** Takes records out of one chain: from its start without a trace, and elsewhere for a stub each. */
export class ChainRemover {
  readonly #trail: Trail;
  readonly #amender: Amender;
  readonly #settings: RemoverSettings;
  readonly #extent: ChainExtent;
  /** Records that explain earlier ones, and wait to be the chain's first. */
  readonly #waiting: Map<number, Expired> = new Map();
  readonly #start: PrunedStart;
  /** Everything up to here is gone, or is a stub. */
  #cleared: number;

  constructor(trail: Trail, amender: Amender, settings: RemoverSettings, extent: ChainExtent) {
    this.#trail = trail;
    this.#amender = amender;
    this.#settings = settings;
    this.#extent = extent;
    this.#cleared = extent.first_seq - 1;
    this.#start = new PrunedStart(trail.reader, extent, amender.control);
  }

  /** One short step. The records are in order. */
  async remove(records: readonly Expired[]): Promise<void> {
    const gap = records.findIndex(
      ({ seq }, index) => seq !== this.#cleared + 1 + index || seq > this.#extent.last_seq,
    );
    const leading = gap < 0 ? records : records.slice(0, gap);
    if (leading.length > 0) await this.#prune(this.#cleared + leading.length, leading);
    const rest = records.slice(leading.length);
    for (const one of rest) if (one.obstacle === "explains") this.#waiting.set(one.seq, one);
    await this.#stub(rest.filter(({ obstacle }) => !obstacle));
  }

  /** Drops the stubs that the chain now starts with. */
  async finish(signal: AbortSignal | undefined): Promise<void> {
    const { reader } = this.#trail;
    const { chain } = this.#extent;
    const hasHash = async (seq: number): Promise<boolean> =>
      (await reader.hashes({ chain, after: seq - 1, through: seq })).length > 0;
    while (!this.#settings.dryRun) {
      const { first_seq = 1 } = (await reader.chains()).find((extent) => extent.chain === chain) ?? {};
      for (let seq = this.#start.seq; seq < first_seq - 1 && (await hasHash(first_seq - 1)); ) {
        signal?.throwIfAborted();
        seq = Math.min(seq + STUBS_PER_STEP, first_seq - 1);
        // Format 1's pruning left no stubs, and no record in the control chain.
        if (await hasHash(seq)) await this.#prune(seq, []);
      }
      const first = this.#waiting.get(first_seq);
      if (!first) return;
      this.#waiting.delete(first_seq);
      await this.#prune(first_seq, [first]);
    }
  }

  async #prune(through: number, records: readonly Expired[]): Promise<void> {
    const { order, dryRun, tally } = this.#settings;
    const { chain, first_seq } = this.#extent;
    if (!dryRun) {
      const facts = {
        ...order,
        ...(await this.#prefix(through, records)),
        chain,
        rule: this.#rulesOf(records),
      };
      await this.#amender.amend("audit.pruned", facts, { prune: { chain, through } });
    }
    this.#cleared = Math.max(this.#cleared, through);
    if (through >= first_seq)
      tally.prefixes.set(chain, { chain, first_seq, ...tally.prefixes.get(chain), last_seq: through });
    this.#count(records);
  }

  async #prefix(through: number, records: readonly Expired[]): Promise<PrunedFacts> {
    const { preconditions } = this.#settings;
    if (!this.#amender.check.settings.sealed) return this.#start.skipTo(through);
    await preconditions.requireLinked();
    return this.#start.extendTo(through, records, async () => {
      // The hashes are gone as well when another run has been here first.
      await this.#amender.catchUp();
      await preconditions.requireIntact();
    });
  }

  async #stub(records: readonly Expired[]): Promise<void> {
    const { order, dryRun } = this.#settings;
    const { chain } = this.#extent;
    if (records.length > 0 && !dryRun) {
      if (this.#amender.check.settings.sealed) await this.#settings.preconditions.requireLinked();
      const seqs = records.map(({ seq }) => seq);
      const digest = removalDigest(records.map(({ hash }) => entryOf(hash)));
      const facts = { ...order, chain, seqs: toRuns(seqs), digest, rule: this.#rulesOf(records) };
      await this.#amender.amend("audit.removed", facts, { remove: { chain, seqs } });
    }
    this.#count(records);
  }

  #rulesOf(records: readonly Expired[]): Json {
    const used = new Set(records.map(({ rule }) => rule));
    const { current } = this.#trail.keys();
    return this.#settings.rules
      .filter((_, index) => used.has(index))
      .map((rule) => describeRule(rule, current));
  }

  #count(records: readonly Expired[]): void {
    const { chains } = this.#settings.tally;
    const { chain } = this.#extent;
    const [first, last] = [records[0], records.at(-1)];
    if (!first || !last) return;
    const earlier = chains.get(chain) ?? { first_seq: first.seq, last_seq: 0, records: 0 };
    chains.set(chain, {
      chain,
      records: earlier.records + records.length,
      first_seq: Math.min(earlier.first_seq, first.seq),
      last_seq: Math.max(earlier.last_seq, last.seq),
    });
  }
}

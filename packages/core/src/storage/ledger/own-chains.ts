import { executionChain, trailChain } from "../../format/chains.ts";
import { readRecord } from "../../format/entry.ts";
import { findSealFault } from "../../format/seal.ts";
import type { ChainEnd, Database } from "../../ports/database.ts";
import { Appender, type Tip, tipOf } from "./appender.ts";
import type { Opened } from "./opening.ts";
import { SlotChooser } from "./slots.ts";

interface Break {
  chain: string;
  seq: number;
  reason: string;
}

/** The record that a removal leaves at the end of a chain is no sign of another writer. */
function isFiller({ entry }: ChainEnd): boolean {
  const { action, system } = readRecord(entry);
  return action === "audit.heads" && (system as { heads?: unknown[] }).heads?.length === 0;
}

/** The two chains that one writer extends, as it last left or saw them. */
export class OwnChains {
  readonly #database: Database;
  readonly #instance: string;
  readonly #chooser: SlotChooser = new SlotChooser();
  #slot: string | undefined;
  /** The trail's and then the executions'. */
  #tips: Tip[] = [];
  /** Where the last attempt would have left them, while it is not known whether it was stored. */
  #attempted: Tip[] = [];
  #breaks: Break[] = [];
  #otherAnchors: number = 0;

  constructor(database: Database, instance: string) {
    this.#database = database;
    this.#instance = instance;
  }

  /** Of the whole instance. Other writers' are counted as of the last look. */
  get anchors(): number {
    return this.#otherAnchors + (this.#tips[1]?.anchors ?? 0);
  }

  /** Starts an attempt at a commit, with an `audit.break` where one is due. */
  begin({ key }: Opened): { trail: Appender; execution: Appender } {
    const [trail, execution] = this.#tips.map((tip) => new Appender(tip, key)) as [Appender, Appender];
    for (const { chain, seq, reason } of this.#breaks) {
      (chain === trail.tip.chain ? trail : execution).appendSystem("audit.break", { reason, seq });
    }
    this.#attempted = [trail.tip, execution.tip];
    return { trail, execution };
  }

  /** The last attempt was stored. Gives a warning for each break in it. */
  confirm(): string[] {
    this.#tips = this.#attempted;
    this.#attempted = [];
    this.#chooser.confirm();
    return this.#breaks
      .splice(0)
      .map(
        ({ chain, seq, reason }) =>
          `The chain ${chain} was changed at record ${seq}: ${reason}. Recording goes on after an audit.break. Run \`sealtrail verify\`.`,
      );
  }

  /** Whether the last attempt was stored after all, and only its answer was lost. */
  async wasStored({ key }: Opened): Promise<boolean> {
    const moved = this.#attempted.find((tip, index) => tip.seq !== this.#tips[index]?.seq);
    return key !== undefined && moved !== undefined && (await this.#hashAt(moved)) === moved.hash;
  }

  /** Reads where the chains end now, and moves to another slot if another writer has taken this one. */
  async refresh(opened: Opened): Promise<void> {
    const ends = await this.#database.chainEnds(this.#instance);
    const storeId = opened.meta.store_id;
    let isTaken = false;
    for (const known of this.#tips) {
      const now = tipOf(known.chain, ends, storeId);
      const end = ends.find(({ entry }) => entry.chain === known.chain);
      if (now.seq === known.seq && (now.hash === known.hash || now.seq === 0)) continue;
      if (opened.key && known.seq > 0 && !(await this.#isAccountedFor(known, now))) {
        this.#noteBreak(known, "a record that this process had seen was removed or replaced");
      } else isTaken ||= end !== undefined && !isFiller(end);
    }
    if (this.#slot === undefined || (isTaken && this.#breaks.length === 0))
      this.#slot = this.#chooser.choose(ends, this.#slot);
    this.#tips = [trailChain, executionChain].map((chainOf) =>
      tipOf(chainOf(this.#instance, this.#slot), ends, storeId),
    );
    this.#attempted = [];
    const own = ends.filter(({ entry }) => this.#tips.some(({ chain }) => chain === entry.chain));
    this.#otherAnchors = ends
      .filter((end) => !own.includes(end))
      .reduce((sum, { anchors }) => sum + anchors, 0);
    for (const { entry } of opened.key ? own : []) {
      const fault = findSealFault(entry, opened.keys);
      // A key that another writer of this store has listed is no fault. Verification has both keys, and decides.
      const isOtherKey =
        fault?.reason === "unknown_key" && (await this.#database.state("key/")).has(`key/${entry.key_id}`);
      if (fault && !isOtherKey) this.#noteBreak(entry, `the last record ${fault.message}`);
    }
  }

  #noteBreak({ chain, seq }: Pick<Tip, "chain" | "seq">, reason: string): void {
    if (!this.#breaks.some((noted) => noted.chain === chain)) this.#breaks.push({ chain, seq, reason });
  }

  /** A record that has left no hash was pruned if the chain goes on. Verification judges whether lawfully. */
  async #isAccountedFor(known: Tip, now: Tip): Promise<boolean> {
    if (now.seq <= known.seq) return false;
    const hash = await this.#hashAt(known);
    if (hash !== undefined) return hash === known.hash;
    const extent = (await this.#database.chains()).find(({ chain }) => chain === known.chain);
    return (extent?.first_seq ?? 0) > known.seq;
  }

  async #hashAt({ chain, seq }: Tip): Promise<string | undefined> {
    return (await this.#database.hashes({ chain, after: seq - 1, through: seq }))[0]?.hash;
  }
}

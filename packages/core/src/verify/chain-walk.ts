import { type Range, RangeSet } from "../base/ranges.ts";
import { CONTROL_CHAIN } from "../format/chains.ts";
import type { SignedHead } from "../format/checkpoint.ts";
import type { Stub } from "../format/entry.ts";
import { NO_HASH, rootOf } from "../format/merkle.ts";
import { ChainTrees, type SignerTree } from "./chain-trees.ts";
import { type Findings, markOf } from "./findings.ts";
import { Fingerprints } from "./fingerprints.ts";
import type { History } from "./history.ts";
import type { Inspected } from "./inspect.ts";
import { DUPLICATE, holesOf, type Link, Links, type Span } from "./links.ts";

/**
 * How a chain compares with a head that it once had. With `last_only`, that record is the same, but there is no
 * root to prove the ones before a removal. With `unknown`, something that the root needs is not here.
 */
export type Comparison = "holds" | "last_only" | "pruned" | "unknown" | "cut" | "changed" | "changed_before";

export interface WalkSetup {
  chain: string;
  findings: Findings;
  history: History;
  /** The heads that it will be compared with, as far as they are known before its first record. */
  heads: readonly SignedHead[];
  /** A store gives pages in order. An export's lines may come in any order, and more than once. */
  source: "store" | "export" | "selection";
  signer?: SignerTree;
}

/** Follows one chain's records and stubs, in any order, and then answers how they compare with a head. */
export class ChainWalk {
  readonly chain: string;
  readonly history: History;
  readonly trees: ChainTrees;
  readonly wanted: ReadonlySet<number>;
  /** A signer checked the chain up to here before. */
  readonly resumedAt: number;
  /** In an export: the numbers that two different records have. */
  readonly forks: Range[] = [];
  hasSeals: boolean = false;
  /** These are known once it is closed. */
  first: Link | undefined;
  lastSeq: number = 0;
  /** Records below a pruning's end, which no root takes in. */
  unproven: Range | undefined;
  readonly #setup: WalkSetup;
  readonly #links: Links;
  readonly #fingerprints: Fingerprints | undefined;
  readonly #hashes: Map<number, string | null | undefined> = new Map();
  readonly #byKey: Map<string, Range[]> = new Map();
  #keyRange: { key: string; range: Range; reach: number } | undefined;
  /** Past a stub or a hole, a later hash no longer commits to an earlier record. */
  #firstUnlinked: number = Number.POSITIVE_INFINITY;
  #last: { seq: number; hash: string | null } = { seq: 0, hash: null };

  constructor(setup: WalkSetup) {
    const { chain, findings, history, heads, source, signer } = setup;
    this.#setup = setup;
    this.chain = chain;
    this.history = history;
    this.trees = new ChainTrees(heads, signer);
    this.wanted = new Set(heads.map(({ seq }) => seq));
    this.resumedAt = signer?.resume?.seq ?? 0;
    this.#links = new Links(chain, findings);
    this.#fingerprints = source === "export" ? new Fingerprints() : undefined;
    if (signer?.resume) this.#place(signer.resume, signer.resume.hash);
  }

  /** By key id, the ranges of records that it sealed. They take in the stubs among them. */
  get keyRanges(): [string, RangeSet][] {
    return [...this.#byKey].map(([key, ranges]) => [key, new RangeSet(ranges)]);
  }

  /** The last record or, if a pruning overtook the walk, the last that was pruned. */
  get head(): Stub {
    const pruned = this.history.prunings.at(-1);
    const { seq, hash } = pruned && pruned.seq > this.#last.seq ? pruned : this.#last;
    return { seq, hash: hash ?? NO_HASH };
  }

  /** Says whether the record is new. */
  add(record: Inspected): boolean {
    const { seq, hash, fault, absent = [] } = record;
    const skipped = record.skipped + record.skippedStubs;
    const { findings } = this.#setup;
    this.hasSeals ||= hash !== null;
    if (fault) findings.add(this.chain, seq, fault.reason, fault.message, seq, record.mark);
    else {
      this.#noteKey(record, skipped);
      for (const part of absent) this.history.noteAbsent(seq, part);
      if (record.edit) findings.add(this.chain, seq, "edited_column", record.edit, seq, record.mark);
      if (this.#isRepeat(seq, hash as string)) return false;
    }
    if (this.#setup.source === "selection") {
      if (seq < (this.first?.seq ?? Number.POSITIVE_INFINITY)) this.first = { seq };
      this.lastSeq = Math.max(this.lastSeq, seq);
      return true;
    }
    if (seq < 1) return true;
    if (skipped > 0) this.#links.extend(record);
    this.#place(fault ? { seq } : record, hash, skipped > 0);
    if (fault?.reason === "bad_mac" && this.wanted.has(seq)) this.#hashes.set(seq, hash);
    return true;
  }

  addStub(stub: Stub): void {
    if (this.#setup.source === "selection" || this.#isRepeat(stub.seq, stub.hash)) return;
    if (this.#keyRange?.reach === stub.seq - 1) this.#keyRange.reach++;
    this.noteStub(stub);
    this.#place(stub, stub.hash);
  }

  /** All that there is to do for a stub that a later record has skipped. */
  noteStub(stub: Stub): void {
    this.#firstUnlinked = Math.min(this.#firstUnlinked, stub.seq);
    this.history.stubs.add(stub);
  }

  /** For a whole chain, after its last record. `reportHoles` follows, unless the chain is another store's. */
  close(): Span[] {
    const spans = this.#links.finish();
    this.first = spans[0]?.start;
    this.lastSeq = spans.at(-1)?.end.seq ?? 0;
    return spans;
  }

  /** Holds the holes against the history, and fills them in the trees. */
  reportHoles(spans: Span[]): void {
    const { history, trees } = this;
    const isCopy = this.#setup.source === "export";
    const holes = holesOf(spans).slice(this.resumedAt > 1 ? 1 : 0);
    // A pruning may have overtaken the reading of the chain.
    if (history.unvouchedTo > this.lastSeq) holes.push([this.lastSeq + 1, history.unvouchedTo]);
    for (const lost of holes.flatMap((hole) => history.reportHole(hole, isCopy))) trees.addMissing(lost);
    for (const { start } of spans) history.checkLinkToPruned(start);
    const inner = holes.find(([first]) => first > 1);
    this.#firstUnlinked = Math.min(this.#firstUnlinked, inner?.[0] ?? Number.POSITIVE_INFINITY);

    // What lies before the first span that outlasts every pruning comes from the pruning just before that span.
    const { prunings } = history;
    const furthest = prunings.at(-1);
    if (!furthest) return;
    const from = spans.find(({ end }) => end.seq >= furthest.seq)?.start.seq ?? furthest.seq + 1;
    const pruned = prunings.find(({ seq }) => seq >= from - 1) ?? furthest;
    if (from === this.resumedAt) return;
    const isNeeded = from > (pruned.first_seq ?? from);
    if (isNeeded) trees.addPruned(pruned);
    const provenFrom = isNeeded
      ? pruned.seq + 1
      : Math.max(from, ...trees.plans.map((plan) => plan.first_seq));
    const lowest = this.first?.seq ?? provenFrom;
    if (lowest < provenFrom && this.#firstUnlinked <= provenFrom) this.unproven = [lowest, provenFrom - 1];
  }

  compare({ seq, hash, first_seq, root }: SignedHead): Comparison {
    const pruned = this.history.prunings.at(-1);
    if (seq > Math.max(this.lastSeq, pruned?.seq ?? 0, this.history.unvouchedTo)) return "cut";
    const isSame = this.#hasHash(seq, hash);
    if (isSame === false) return "changed";
    const isRootGone = this.history.treelessTo >= (first_seq ?? 1);
    const subtrees = first_seq === undefined || isRootGone ? undefined : this.trees.prefix(first_seq, seq);
    if (subtrees && root !== undefined) return rootOf(subtrees) === root ? "holds" : "changed_before";
    if (isSame && this.#firstUnlinked > seq) return "holds";
    if (seq <= (pruned?.seq ?? 0)) return "pruned";
    return isSame && (root === undefined || isRootGone) ? "last_only" : "unknown";
  }

  /** The record after the one in question tells too, for when that one is pruned. */
  #hasHash(seq: number, hash: string): boolean | undefined {
    const known = this.#hashes.get(seq) ?? (this.first?.seq === seq + 1 ? this.first.prev_hash : undefined);
    return known ? known === hash : this.#fingerprints?.matches(seq, hash);
  }

  #place(link: Link, hash: string | null, isLinked: boolean = false): void {
    const { seq } = link;
    if (!isLinked) this.#links.add(link);
    // The control chain names its own earlier heads, too late to be wanted.
    if (link.hash && (this.wanted.has(seq) || this.chain === CONTROL_CHAIN)) this.#hashes.set(seq, hash);
    if (seq > this.#last.seq && (link.hash || seq === this.#last.seq + 1)) this.#last = { seq, hash };
    if (this.#setup.source === "export") this.trees.addLeaf(seq, hash);
  }

  #isRepeat(seq: number, hash: string): boolean {
    const isSame = this.#fingerprints?.matches(seq, hash);
    if (isSame === undefined) this.#fingerprints?.remember(seq, hash);
    else if (!isSame) {
      this.#setup.findings.add(this.chain, seq, "duplicate", DUPLICATE, seq, markOf(hash));
      this.forks.push([seq, seq]);
    }
    return isSame !== undefined;
  }

  #noteKey({ seq, key_id, isProven }: Inspected, skipped: number): void {
    if (isProven) return;
    const key = String(key_id);
    const latest = this.#keyRange;
    if (latest?.key === key && latest.reach === seq - skipped - 1) latest.range[1] = latest.reach = seq;
    else if (latest?.key === key && latest.range[0] === seq + 1) latest.range[0] = seq;
    else {
      this.#keyRange = { key, range: [seq, seq], reach: seq };
      const ranges = this.#byKey.get(key) ?? [];
      ranges.push(this.#keyRange.range);
      this.#byKey.set(key, ranges);
    }
  }
}

import { bisect, type Range, RangeSet } from "../base/ranges.ts";
import { fromRuns, rangesOf } from "../record/control.ts";
import { ERASABLE_PARTS, type ErasablePart } from "../record/record.ts";
import { type Findings, markOf } from "./findings.ts";
import type { Link } from "./links.ts";
import { isInconclusive, type ProblemReason } from "./report.ts";
import { Stubs } from "./stubs.ts";

/** What a system record's word is worth. `unvouched` is sound, but newer than checkpoints that are all we have. */
export type Standing = "vouched" | "unvouched" | "forged";
type Excuse = Exclude<Standing, "vouched"> | "unrecorded";

export interface Pruned {
  seq: number;
  hash?: string;
  /** Of version 1. */
  store_id?: string;
  /** Of version 2. */
  first_seq?: number;
  subtrees?: string[];
}

function why(excuse: Excuse, action: string): string {
  if (excuse === "unrecorded") return `no ${action} was found that accounts for it`;
  if (excuse === "forged") return `the ${action} that accounts for it fails its own check`;
  return (
    `the ${action} that accounts for it is newer than the checkpoint, so it may be genuine or forged. ` +
    "Verify with a newer checkpoint as well, or with the secret key"
  );
}

/** The numbers that system records name, by those records' standing. */
class Named {
  readonly #given: Record<Standing, Iterable<Range>[]> = { vouched: [], unvouched: [], forged: [] };
  readonly #sets: Partial<Record<Standing, RangeSet>> = {};

  add(standing: Standing, ranges: Iterable<Range>): void {
    this.#given[standing].push(ranges);
  }

  of(standing: Standing): RangeSet {
    this.#sets[standing] ??= new RangeSet(this.#given[standing].flatMap((ranges) => [...ranges]));
    return this.#sets[standing];
  }

  /** Nothing if a vouched record names them all. */
  excuseFor(first: number, last: number = first): Excuse | undefined {
    if (this.of("vouched").has(first, last)) return undefined;
    return (
      (["forged", "unvouched"] as const).find((standing) => this.of(standing).has(first, last)) ??
      "unrecorded"
    );
  }
}

/** Holds what is gone from a chain against what system records say. They are all read before it reports. */
export class History {
  readonly stubs: Stubs = new Stubs();
  /** How far prunings of version 1 reach, which keep no subtrees. */
  treelessTo: number = 0;
  readonly #chain: string;
  readonly #findings: Findings;
  readonly #absent: Record<ErasablePart, Range[]> = { actor: [], content: [] };
  readonly #erased: Record<ErasablePart, Named> = { actor: new Named(), content: new Named() };
  readonly #removed: Named = new Named();
  readonly #pruned: Record<Standing, Pruned[]> = { vouched: [], unvouched: [], forged: [] };

  constructor(chain: string, findings: Findings) {
    this.#chain = chain;
    this.#findings = findings;
  }

  /** The vouched prunings, the furthest last. */
  get prunings(): readonly Pruned[] {
    return this.#pruned.vouched;
  }

  /** How far a pruning reaches that may be genuine, or 0. */
  get unvouchedTo(): number {
    return this.#pruned.unvouched.at(-1)?.seq ?? 0;
  }

  noteAbsent(seq: number, part: ErasablePart): void {
    const last = this.#absent[part].at(-1);
    if (last?.[1] === seq - 1) last[1] = seq;
    else this.#absent[part].push([seq, seq]);
  }

  noteErased(standing: Standing, part: ErasablePart, ranges: Iterable<Range>): void {
    this.#erased[part].add(standing, ranges);
  }

  noteRemoved(standing: Standing, ranges: Iterable<Range>): void {
    this.#removed.add(standing, ranges);
  }

  notePruned(standing: Standing, pruned: Pruned): void {
    const list = this.#pruned[standing];
    list.splice(
      bisect(list, ({ seq }) => seq > pruned.seq),
      0,
      pruned,
    );
    if (standing === "vouched" && !pruned.subtrees) this.treelessTo = Math.max(this.treelessTo, pruned.seq);
  }

  reportErasures(): void {
    const excuses = new Map<number, { excuse: Excuse; parts: string }>();
    for (const part of ERASABLE_PARTS) {
      const named = this.#erased[part];
      for (const [first, last] of this.#absent[part].flatMap((range) => [
        ...named.of("vouched").outside(range),
      ])) {
        for (let seq = first; seq <= last; seq++) {
          const { excuse = named.excuseFor(seq) as Excuse, parts = part } = excuses.get(seq) ?? {};
          excuses.set(seq, { excuse, parts: parts === part ? part : "both" });
        }
      }
    }
    for (const [seq, { excuse, parts }] of [...excuses].sort(([a], [b]) => a - b)) {
      const what = `has had fields removed, and ${why(excuse, "audit.erased")}`;
      this.#findings.add(this.#chain, seq, `${excuse}_erasure`, what, seq, parts);
    }
  }

  reportStubs(standingOf: (controlSeq: number) => Standing): void {
    const report = (seq: number, excuse: Excuse, mark: string): void => {
      const what = `has only its hash left, and ${why(excuse, "audit.removed")}`;
      this.#findings.add(this.#chain, seq, `${excuse}_removal`, what, seq, mark);
    };
    for (const { record, taken, digest } of this.stubs.removals) {
      const standing = standingOf(record.seq);
      if (standing !== "vouched") {
        const seqs = fromRuns(record.system.seqs);
        for (let left = taken; left > 0; left--) report(seqs.next().value, standing, "");
      } else if (digest !== undefined && digest !== record.system.digest) {
        const [[seq]] = rangesOf(record.system.seqs) as unknown as [Range];
        const what = `is the first of ${taken} removed records whose hashes are not those that their audit.removed gives`;
        this.#findings.add(this.#chain, seq, "forged_removal", what, seq, markOf(digest));
      }
    }
    for (const [seq, hash] of this.stubs.untaken) {
      const excuse = this.#removed.excuseFor(seq);
      if (excuse) report(seq, excuse, markOf(hash));
    }
  }

  /**
   * Reports the numbers of a range that has neither records nor stubs, and gives those that are lost for sure.
   * A copy need not have the stubs: it may have been made by something that passes on records alone.
   */
  reportHole([first, last]: Range, isCopy: boolean): Range[] {
    const removed = isCopy ? this.#removed : new Named();
    const pruned = this.prunings.at(-1)?.seq ?? 0;
    return [...removed.of("vouched").outside([Math.max(first, pruned + 1), last])].filter(
      ([seq, through]) => {
        const claims = (standing: Standing): boolean =>
          this.#pruned[standing].some((one) => one.seq >= through);
        const report = (reason: ProblemReason, what: string): boolean => {
          this.#findings.add(this.#chain, seq, reason, what, through);
          return !isInconclusive(reason);
        };
        if (removed.excuseFor(seq, through) === "unvouched") {
          return report("unvouched_removal", `is missing, and ${why("unvouched", "audit.removed")}`);
        }
        if (first > 1 && !claims("unvouched")) return report("missing", "is missing");
        const excuse = (["forged", "unvouched"] as const).find(claims) ?? "unrecorded";
        return report(
          `${excuse}_pruning`,
          `is missing from the start of its chain, and ${why(excuse, "audit.pruned")}`,
        );
      },
    );
  }

  /** For the first record of a span. */
  checkLinkToPruned({ seq, prev_hash }: Link): void {
    const pruned = this.#pruned.vouched.find((one) => one.seq === seq - 1);
    if (!pruned || prev_hash === undefined || prev_hash === pruned.hash) return;
    const what = "is not linked to the last pruned record, as its audit.pruned gives it";
    this.#findings.add(this.#chain, seq, "broken_link", what, seq, markOf(prev_hash));
  }
}

import { hash } from "node:crypto";
import type { AcknowledgedFinding, ControlRecord } from "../record/control.ts";
import { type Finding, MAX_LISTED, ProblemList } from "./problems.ts";
import { type AcknowledgedProblem, isInconclusive, type ProblemReason } from "./report.ts";

/** The most findings that can be acknowledged. Past it they are only listed, so that memory stays flat. */
export const MAX_ACKNOWLEDGED = 50_000;

export type AcknowledgementRecord = Extract<ControlRecord, { action: "audit.acknowledged" }>;

export function markOf(...evidence: unknown[]): string {
  return hash("sha256", JSON.stringify(evidence)).slice(0, 32);
}

/**
 * Reasons that one finding can have in turn. A lost head is cut off until a writer passes it, and rolled back from
 * then on. A hole becomes the chain's start once what is before it is pruned.
 */
const FAMILIES: Record<string, string> = {
  cut_off: "lost",
  rolled_back: "lost",
  chain_removed: "lost",
  unrecorded_pruning: "missing",
};

function keyOf({ chain, reason, mark }: { chain: string; reason: string; mark: string }): string {
  return `${FAMILIES[reason] ?? reason} ${mark} ${chain}`;
}

interface Named extends AcknowledgedFinding {
  /** Where its acknowledgement's problems are listed. */
  list: ProblemList;
  isFound: boolean;
}

/** What a verification has found, set against the acknowledgements once they are known. */
export class Findings {
  readonly list: ProblemList = new ProblemList();
  /** Those that no acknowledgement names, each on its own. `undefined` once there are too many. */
  open: Finding[] | undefined = [];
  #waiting: Finding[] | undefined = [];
  readonly #named: Map<string, Named[]> = new Map();
  readonly #acknowledged: Map<AcknowledgementRecord, ProblemList> = new Map();
  readonly #listedLosses: Set<string> = new Set();
  readonly #firstAtFault: Map<string, number> = new Map();
  readonly #firstConclusive: Map<string, number> = new Map();

  /** For a problem that is no one record's. `evidence` tells it from others of its kind. */
  addGeneral(reason: ProblemReason, sentence: string, evidence: unknown = sentence): void {
    const mark = markOf(evidence);
    this.report({ chain: "", seq: 0, through: 0, reason, what: sentence, isGeneral: true, mark });
  }

  add(
    chain: string,
    seq: number,
    reason: ProblemReason,
    what: string,
    through: number = seq,
    mark: string = "",
  ): void {
    this.report({ chain, seq, through, reason, what, mark });
  }

  /** A finding that is not listed, since another says the same, must be acknowledged all the same. */
  report(finding: Finding, isListed: boolean = true): void {
    if (this.#waiting) {
      if (this.#waiting.push(finding) > MAX_ACKNOWLEDGED) this.settle([]);
      return;
    }
    const { chain, seq, through, reason } = finding;
    const key = keyOf(finding);
    const named = this.#named
      .get(key)
      ?.find((one) => key.startsWith("lost") || (one.seq <= seq && through <= one.through));
    if (named) {
      named.isFound = true;
      if (isListed) named.list.add(finding);
      return;
    }
    if (this.open && this.open.push(finding) > MAX_ACKNOWLEDGED) this.open = undefined;
    if (!isListed) return;
    this.list.add(finding);
    if (key.startsWith("lost")) this.#listedLosses.add(key);
    this.#firstAtFault.set(chain, Math.min(seq, this.firstAtFault(chain)));
    if (!isInconclusive(reason)) this.#firstConclusive.set(chain, Math.min(seq, this.firstConclusive(chain)));
  }

  isAcknowledged(finding: Finding): boolean {
    return this.#named.has(keyOf(finding));
  }

  /** Whether a lost head is among the problems. */
  isListed(finding: Finding): boolean {
    return this.#listedLosses.has(keyOf(finding));
  }

  hasAcknowledged(chain: string): boolean {
    return [...this.#acknowledged.keys()].some(({ system }) =>
      system.findings.some((one) => one.chain === chain),
    );
  }

  settle(acknowledgements: readonly AcknowledgementRecord[]): void {
    for (const record of acknowledgements) {
      const list = new ProblemList();
      this.#acknowledged.set(record, list);
      for (const finding of record.system.findings) {
        const named = this.#named.get(keyOf(finding)) ?? [];
        named.push({ ...finding, list, isFound: false });
        this.#named.set(keyOf(finding), named);
      }
    }
    const waiting = this.#waiting ?? [];
    this.#waiting = undefined;
    // The order of lines must not change how findings are joined into problems.
    const ranks = new Map(
      [...new Set(waiting.map(({ chain }) => chain))].map((chain, rank) => [chain, rank]),
    );
    waiting.sort((a, b) => Number(ranks.get(a.chain)) - Number(ranks.get(b.chain)) || a.seq - b.seq);
    for (const finding of waiting) this.report(finding);
  }

  /** Infinity if the chain has no open problem. */
  firstAtFault(chain: string): number {
    return this.#firstAtFault.get(chain) ?? Number.POSITIVE_INFINITY;
  }

  firstConclusive(chain: string): number {
    return this.#firstConclusive.get(chain) ?? Number.POSITIVE_INFINITY;
  }

  /** What no longer shows, such as a head of a checkpoint that was not given, is listed as it was recorded. */
  acknowledged(): AcknowledgedProblem[] {
    for (const { list, isFound, ...finding } of [...this.#named.values()].flat()) {
      const isGeneral = finding.chain === "";
      const what = isGeneral ? "The store had this problem." : "had this problem";
      if (!isFound) list.add({ ...finding, reason: finding.reason as ProblemReason, what, isGeneral });
    }
    const all = [...this.#acknowledged].flatMap(([{ seq, time, system }, list]) => {
      const acknowledgement = { seq, time, by: system.by, reason: system.reason };
      return list.problems().map((problem) => ({ ...problem, acknowledgement }));
    });
    return all.slice(0, MAX_LISTED);
  }
}

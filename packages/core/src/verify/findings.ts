import { cutText } from "../record/limits.ts";
import type { Gap, OpenRun, Problem, ProblemReason } from "./report.ts";

const MAX_LISTED = 1000;
const MAX_NAMED_IN_MESSAGE = 5;
const MAX_CHAIN_BYTES = 256;

/** One absent key or one lost `audit.erased` touches records all over a chain, and is one problem. */
const SCATTERED: readonly ProblemReason[] = [
  "unknown_key",
  "unrecorded_erasure",
  "forged_erasure",
  "unvouched_erasure",
];

interface Finding {
  chain: string;
  seq: number;
  through: number;
  reason: ProblemReason;
  sentence: string;
  also: number[];
  alsoCount: number;
}

/** What a verification has found so far. */
export class Findings {
  readonly gaps: Gap[] = [];
  readonly runs: Map<string, OpenRun> = new Map();
  count: number = 0;
  readonly #listed: Finding[] = [];
  readonly #latestOfKind: Map<string, Finding> = new Map();
  readonly #firstAtFault: Map<string, number> = new Map();

  /** For a problem that is no one record's. */
  addGeneral(reason: ProblemReason, sentence: string): void {
    this.#list({ chain: "", seq: 0, through: 0, reason, sentence, also: [], alsoCount: 0 });
  }

  /** `what` completes a sentence that starts with the record. */
  add(chain: string, seq: number, reason: ProblemReason, what: string, through: number = seq): void {
    this.#firstAtFault.set(chain, Math.min(seq, this.#firstAtFault.get(chain) ?? seq));
    const kind = `${reason} ${what} ${chain}`;
    const latest = this.#latestOfKind.get(kind);
    if (latest && latest.through + 1 === seq) latest.through = through;
    else if (latest && SCATTERED.includes(reason)) {
      if (++latest.alsoCount <= MAX_LISTED) latest.also.push(seq);
    } else {
      const sentence = `Record ${seq} of ${cutText(String(chain), MAX_CHAIN_BYTES)} ${what}.`;
      const finding = { chain, seq, through, reason, sentence, also: [], alsoCount: 0 };
      if (this.#list(finding)) this.#latestOfKind.set(kind, finding);
    }
  }

  /** Infinity if the chain has no problem. */
  firstAtFault(chain: string): number {
    return this.#firstAtFault.get(chain) ?? Number.POSITIVE_INFINITY;
  }

  problems(): Problem[] {
    return this.#listed.map((finding) => {
      const { chain, seq, through, also, reason } = finding;
      const extent = { ...(through > seq && { through_seq: through }), ...(also.length > 0 && { also }) };
      return { chain, seq, ...extent, reason, message: messageOf(finding) };
    });
  }

  #list(finding: Finding): boolean {
    if (++this.count <= MAX_LISTED) this.#listed.push(finding);
    return this.count <= MAX_LISTED;
  }
}

function messageOf({ sentence, seq, through, also, alsoCount }: Finding): string {
  const named = also.slice(0, MAX_NAMED_IN_MESSAGE).join(", ");
  const others = [
    through > seq && `through record ${through}`,
    alsoCount > 0 && `for ${alsoCount} more (${named}${alsoCount > MAX_NAMED_IN_MESSAGE ? ", ..." : ""})`,
  ].filter(Boolean);
  // A forged record chooses its chain's name and its key id, and must not add lines to a report.
  const text = cutText(sentence).replace(/[\p{C}\u2028\u2029]/gu, "\ufffd");
  return others.length > 0 ? `${text} The same holds ${others.join(" and ")}.` : text;
}

import { cutText } from "../record/limits.ts";
import { isInconclusive, type Problem, type ProblemReason } from "./report.ts";

export const MAX_LISTED = 1000;
const MAX_NAMED_IN_MESSAGE = 5;
const MAX_CHAIN_BYTES = 256;

export interface Finding {
  /** Empty, with `seq` 0, if it is no one chain's. */
  chain: string;
  seq: number;
  through: number;
  reason: ProblemReason;
  /** Completes a sentence that starts with the record. With `isGeneral`, it is the whole sentence. */
  what: string;
  isGeneral?: boolean;
  /** Tells this finding from a later one at the same place. */
  mark: string;
}

interface Listed extends Finding {
  also: number[];
  alsoCount: number;
}

/** One absent key or one lost system record touches records all over a chain, and is one problem. */
function isScattered(reason: ProblemReason): boolean {
  return /^(unknown_key|retired_key|incomplete_copy)$|_(erasure|removal)$/.test(reason);
}

/** Turns findings into problems: those of one cause are joined. */
export class ProblemList {
  count: number = 0;
  readonly #listed: Listed[] = [];
  readonly #latestOfKind: Map<string, Listed> = new Map();
  #hasConclusive: boolean = false;

  add(finding: Finding): void {
    const { chain, seq, through, reason, what, isGeneral } = finding;
    const kind = `${reason} ${what} ${chain}`;
    const latest = isGeneral ? undefined : this.#latestOfKind.get(kind);
    if (latest && latest.through + 1 === seq) latest.through = through;
    else if (latest && latest.seq - 1 === through) latest.seq = seq;
    else if (latest && isScattered(reason)) {
      latest.alsoCount += through - seq + 1;
      for (let one = seq; one <= through && latest.also.length < MAX_LISTED; one++) latest.also.push(one);
    } else {
      // A full list must not hide the one problem that decides the verdict.
      const isFirstConclusive = !this.#hasConclusive && !isInconclusive(reason);
      this.#hasConclusive ||= isFirstConclusive;
      if (++this.count > MAX_LISTED && !isFirstConclusive) return;
      const listed = { ...finding, also: [], alsoCount: 0 };
      this.#listed[Math.min(this.count, MAX_LISTED) - 1] = listed;
      this.#latestOfKind.set(kind, listed);
    }
  }

  problems(): Problem[] {
    return this.#listed.map((listed) => {
      const { chain, seq, through, also, reason } = listed;
      const extent = { ...(through > seq && { through_seq: through }), ...(also.length > 0 && { also }) };
      return { chain, seq, ...extent, reason, message: messageOf(listed) };
    });
  }
}

/** A forged record chooses its chain's name and its key id, and must not add lines to a report. */
export function printable(text: string): string {
  return cutText(text).replace(/[\p{C}\u2028\u2029]/gu, "\ufffd");
}

function messageOf({ chain, what, isGeneral, seq, through, also, alsoCount }: Listed): string {
  const named = also.slice(0, MAX_NAMED_IN_MESSAGE).join(", ");
  const others = [
    through > seq && `through record ${through}`,
    alsoCount > 0 && `for ${alsoCount} more (${named}${alsoCount > MAX_NAMED_IN_MESSAGE ? ", ..." : ""})`,
  ].filter(Boolean);
  const text = printable(
    isGeneral ? what : `Record ${seq} of ${cutText(String(chain), MAX_CHAIN_BYTES)} ${what}.`,
  );
  return others.length > 0 ? `${text} The same holds ${others.join(" and ")}.` : text;
}

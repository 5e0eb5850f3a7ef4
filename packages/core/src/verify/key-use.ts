import type { Range, RangeSet } from "../base/ranges.ts";
import { type Keyring, unknownKeyMessage } from "../format/keys.ts";
import type { TreeHead } from "../record/control.ts";
import type { Retirement } from "./control.ts";
import type { Findings } from "./findings.ts";

export interface KeyUse {
  chain: string;
  keyRanges: [string, RangeSet][];
  /** Whether the chain is proven up to a head of a retirement, or already fails for it. */
  isSettled(head: TreeHead): boolean;
}

/** Judges the keys that sealed a chain's records, and gives notes on those that a generated key sealed. */
export function reportKeyUse(
  { chain, keyRanges, isSettled }: KeyUse,
  keys: Keyring | undefined,
  retirements: ReadonlyMap<string, Retirement>,
  findings: Findings,
): string[] {
  return keyRanges.flatMap(([key, { ranges }]) => {
    const retirement = retirements.get(key)?.system;
    const head = retirement?.heads.find((one) => one.chain === chain);
    const limit = head?.seq ?? 0;
    const name = JSON.stringify(key);
    const report = (
      reason: "unknown_key" | "retired_key" | "unvouched",
      what: string,
      [first, last]: Range,
    ): void => {
      if (first <= last) findings.add(chain, first, reason, what, last, key);
    };
    if (!retirement) {
      if (keys && !keys.find(key))
        for (const range of ranges) report("unknown_key", `is ${unknownKeyMessage(key)}`, range);
      return [];
    }
    const [first = 0, last = 0] = [ranges[0]?.[0], ranges.at(-1)?.[1]];
    for (const [from, through] of ranges) {
      report("retired_key", `is sealed with the key ${name} after that key was retired`, [
        Math.max(from, limit + 1),
        through,
      ]);
    }
    if (keys && head && !isSettled(head)) {
      const what = `is sealed with the retired key ${name}, and the root that vouches for it cannot be worked out from these records. Verify the store, or a whole export of it`;
      report("unvouched", what, [first, Math.min(last, limit)]);
    }
    const generated = `A generated key (${key}) sealed records of ${chain} from ${first} to ${last}. Until it was retired, whoever could read secret.key could have changed them.`;
    return retirement.generated ? [generated] : [];
  });
}

import { bySeq, RangeSet } from "../base/ranges.ts";
import type { ControlTrust } from "./control.ts";
import type { ChainStub, Inspected } from "./inspect.ts";
import type { Verifier } from "./verifier.ts";

interface Line {
  seq: number;
  hash: string;
  prev_hash: string | null;
  id: string;
}

/** Lines that are linked to each other. */
interface Branch {
  hashes: string[];
  /** The id of the newest. */
  newest: string;
}

/** The branches of one run of numbers. `lines` are ascending. */
function branchesOf(lines: readonly Line[]): Branch[] {
  const byTip = new Map<string | null, Branch>();
  for (const { hash, prev_hash, id } of lines) {
    const branch = byTip.get(prev_hash) ?? { hashes: [], newest: "" };
    byTip.delete(prev_hash);
    byTip.set(hash, branch);
    branch.hashes.push(hash);
    if (id > branch.newest) branch.newest = id;
  }
  return [...byTip.values()];
}

/**
 * A copy that was forwarded through a failover or a restore has the records that were lost, and those that took their
 * numbers. This tells them apart in one more reading of the copy, so that a third can verify it without the lost ones.
 */
export class LostHistory {
  /** By chain, the numbers that two records have. */
  readonly #forks: Map<string, RangeSet>;
  readonly #lines: Map<string, Map<string, Line>> = new Map();
  readonly #lost: Set<string | null> = new Set();
  /** By chain, where its lost records go on past the end of those that are left. */
  readonly #lostFrom: Map<string, number> = new Map();
  readonly #setAside: Set<string | null> = new Set();
  readonly #keyIds: Set<string | null> = new Set();
  #newest: string = "";

  constructor({ walks }: Verifier) {
    const forked = [...walks.values()].filter(({ forks }) => forks.length > 0);
    this.#forks = new Map(forked.map(({ chain, forks }) => [chain, new RangeSet(forks)]));
  }

  get isPossible(): boolean {
    return this.#forks.size > 0;
  }

  /** The second reading. */
  note(item: Inspected | ChainStub, id: unknown): void {
    const { chain, seq, hash } = item;
    const forks = this.#forks.get(chain);
    if (!("fault" in item) || item.fault || !hash || !(forks?.has(seq) || forks?.has(seq - 1))) return;
    const lines = this.#lines.get(chain) ?? new Map<string, Line>();
    this.#lines.set(chain, lines.set(hash, { seq, hash, prev_hash: item.prev_hash, id: String(id) }));
  }

  /** The store went on with the branch that has the newest record. A wrong choice fails against its heads. */
  choose(): void {
    for (const [chain, { ranges }] of this.#forks) {
      const all = [...(this.#lines.get(chain)?.values() ?? [])].sort(bySeq);
      for (const [first, last] of ranges) {
        const branches = branchesOf(all.filter(({ seq }) => seq >= first && seq <= last));
        for (const { hashes } of branches.sort((a, b) => (a.newest < b.newest ? 1 : -1)).slice(1))
          for (const hash of hashes) this.#lost.add(hash);
        const next = all.find(({ seq }) => seq === last + 1);
        if (next && this.#lost.has(next.prev_hash)) this.#lostFrom.set(chain, next.seq);
      }
    }
    this.#lines.clear();
  }

  /** The third reading. Says whether the record is a lost one. One that fails its own check never is. */
  setsAside(item: Inspected | ChainStub, id: unknown): boolean {
    const { chain, seq, hash } = item;
    const isLost = this.#lost.has(hash) || seq >= (this.#lostFrom.get(chain) ?? Number.POSITIVE_INFINITY);
    if (!isLost || !("fault" in item) || item.fault) return false;
    this.#setAside.add(hash);
    this.#keyIds.add(item.key_id);
    if (String(id) > this.#newest) this.#newest = String(id);
    return true;
  }

  /** After the third reading, and before its conclusion. */
  settle({ facts, findings, keys, control }: Verifier): void {
    for (const head of facts.claims.splice(0)) if (!this.#setAside.has(head.hash)) facts.claims.push(head);
    const { retirements } = control.judge(keys, new Set());
    if ([...this.#keyIds].every((id) => keys?.find(id) && !retirements.has(id as string))) return;
    findings.addGeneral(
      "unvouched",
      `${this.description} No checkpoint covers them. Verify with the secret key that sealed them, or verify the store.`,
    );
  }

  /** Whether a loss was acknowledged after the last of them. */
  isAcknowledged({ trusted }: ControlTrust): boolean {
    return trusted.some(
      ({ action, id, system }) =>
        action === "audit.acknowledged" && system.holds_may_be_missing && id > this.#newest,
    );
  }

  get description(): string {
    return `Records of this copy that the store lost in an acknowledged failover or restore: ${this.#setAside.size}.`;
  }
}

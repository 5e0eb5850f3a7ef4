import { CONTROL_CHAIN, chainType } from "../format/chains.ts";
import type { Checkpoint, SignedHead } from "../format/checkpoint.ts";
import { GENERATED_KEY_NOTE } from "../format/keys.ts";
import type { ChainWalk, Comparison } from "./chain-walk.ts";
import { type CheckpointOutcome, describeCheckpoints } from "./checkpoints.ts";
import type { ControlTrust } from "./control.ts";
import type { Standing } from "./history.ts";
import { reportKeyUse } from "./key-use.ts";
import { findingOf, isLost, reportLostHeads } from "./lost-heads.ts";
import { printable } from "./problems.ts";
import type { ChainReport, Verification } from "./report.ts";
import type { Verifier } from "./verifier.ts";

const ANOTHER_STORE =
  "The checkpoint names another store id than this store has. It is another store's checkpoint, or this store " +
  "was replaced or its id changed.";

/** Judges what a verifier has taken in. Make one after its last record. */
export class Conclusion {
  readonly trust: ControlTrust;
  readonly report: Verification;
  readonly #verifier: Verifier;
  readonly #isComplete: boolean;
  readonly #lacksExecutions: boolean;
  readonly #foreign: Set<string> = new Set();
  /** By chain, how far a checkpoint proves it. */
  readonly #vouched: Map<string, number> = new Map();
  readonly #notes: Set<string> = new Set();
  /** The store that every chain must belong to, and what says which that is. */
  #store: { id: string | null; source: string } | undefined;

  constructor(verifier: Verifier) {
    const { findings, walks, scope, keys } = verifier;
    this.#verifier = verifier;
    this.#isComplete = scope !== "selection";
    this.#lacksExecutions =
      scope === "export" && ![...walks.keys()].some((chain) => chainType(chain) === "execution");
    this.trust = this.#readControl();
    this.#checkCheckpoints();
    for (const { heads } of verifier.trusted)
      for (const { chain } of heads) if (this.#covers(chain)) verifier.walk(chain);
    for (const walk of walks.values()) this.#closeChain(walk);
    // In the order of their times: a retired key's checkpoints come to be trusted last.
    const outcomes = verifier.checkpoints
      .filter((checkpoint) => verifier.trusted.has(checkpoint))
      .map((checkpoint) => this.#compareCheckpoint(checkpoint));
    if (this.#isComplete) this.#compareRecordedHeads();
    for (const walk of walks.values()) this.#checkKeys(walk);
    reportLostHeads(verifier.lost, findings);

    const chains = [...walks.values()].map((walk) => this.#describe(walk));
    const isPartial = typeof scope === "object" && (scope.isSigning || scope.chains);
    if (verifier.checked === 0 && !isPartial)
      findings.addGeneral("nothing_checked", "There were no records to check.");
    if (findings.list.count === 0 && !keys && !chains.some(({ vouched_through }) => vouched_through > 0)) {
      findings.addGeneral(
        "unvouched",
        "No fault was found, but nothing vouches for these records. Give the secret key, or the whole trail " +
          "with a checkpoint and its public key.",
      );
    }
    this.report = {
      ok: findings.list.count === 0,
      checked: verifier.checked,
      problems: findings.list.problems(),
      problem_count: findings.list.count,
      completeness_checked: this.#isComplete,
      chains: chains.sort((a, b) => (a.chain < b.chain ? -1 : 1)),
      acknowledged: findings.acknowledged(),
      ...describeCheckpoints(outcomes, verifier.facts.removals),
      gaps: verifier.facts.gaps,
      unstopped_runs: this.#isComplete ? verifier.facts.openRuns : [],
      notes: this.#allNotes(),
    };
  }

  #readControl(): ControlTrust {
    const { control, keys, trusted, facts, findings } = this.#verifier;
    const heads = [...trusted].flatMap((checkpoint) =>
      checkpoint.heads.filter(({ chain }) => chain === CONTROL_CHAIN),
    );
    const trust = control.judge(keys, new Set(heads.map(({ hash }) => hash)));
    for (const record of control.records) {
      facts.readControl(record, this.#standing(trust, record.seq));
    }
    // A record that is checked on its own is never passed for having been acknowledged.
    findings.settle(
      this.#isComplete ? trust.trusted.filter((record) => record.action === "audit.acknowledged") : [],
    );
    return trust;
  }

  #standing(trust: ControlTrust, seq: number): Standing {
    const standing = this.#verifier.standing(CONTROL_CHAIN, seq, trust.isForged(seq));
    // A selection's control chain is not walked, so an unknown key in it would go unreported.
    const isUnchecked = !this.#isComplete && this.#verifier.keys && !trust.isTrusted(seq);
    return standing === "vouched" && isUnchecked ? "unvouched" : standing;
  }

  #checkCheckpoints(): void {
    const verifier = this.#verifier;
    const { checkpoints, trusted, signers, findings, scope } = verifier;
    for (const [keyId, { system }] of this.trust.retirements) signers.admit(keyId, system.public_key);
    for (const checkpoint of checkpoints) {
      if (!verifier.trustIfSigned(checkpoint)) signers.reportUnsigned(checkpoint, findings);
      else if (this.#isComplete && !trusted.has(checkpoint))
        findings.addGeneral("wrong_store", ANOTHER_STORE);
    }
    const ids = new Set(
      [...trusted]
        .filter(({ heads }) => !heads.every(({ chain }) => verifier.isOwnStore(chain)))
        .map((one) => one.store_id),
    );
    const [id = [...trusted][0]?.store_id] = ids;
    if (typeof scope === "object")
      this.#store = { id: scope.storeId, source: "the one that audit_meta names" };
    else if (id !== undefined) this.#store = { id, source: "the checkpoint's" };
    if (ids.size > 1) findings.addGeneral("wrong_store", "The checkpoints are of different stores.");
  }

  #covers(chain: string): boolean {
    const { scope } = this.#verifier;
    return !this.#foreign.has(chain) && (typeof scope === "string" || (scope.chains?.has(chain) ?? true));
  }

  #closeChain(walk: ChainWalk): void {
    const { keys, findings, trusted } = this.#verifier;
    if (this.#isComplete) {
      const spans = walk.close();
      if (this.#isForeign(walk)) return void this.#foreign.add(walk.chain);
      walk.reportHoles(spans);
    }
    walk.history.reportErasures();
    walk.history.reportStubs((seq) => this.#standing(this.trust, seq));
    if (!walk.unproven || keys || trusted.size === 0) return;
    const what =
      "was pruned while this was read, or put back since, and no checkpoint covers it. Export again, or verify with the secret key";
    findings.add(walk.chain, walk.unproven[0], "unvouched", what, walk.unproven[1]);
  }

  #isForeign({ chain, first, history }: ChainWalk): boolean {
    const id =
      first?.seq === 1 ? first.prev_hash : history.prunings.findLast((one) => one.store_id)?.store_id;
    if (!first || id === undefined || this.#verifier.isOwnStore(chain)) return false;
    this.#store ??= { id, source: `that of ${chain}` };
    if (id === this.#store.id) return false;
    const what = `starts a chain that was sealed in another store than ${this.#store.source}`;
    this.#verifier.findings.add(chain, first.seq, "wrong_store", what);
    return true;
  }

  /** Nothing for a chain that is not being judged, or a head that a signer has checked before. */
  #compare(head: SignedHead, source: string, isAheadOfCopies: boolean = false): Comparison | undefined {
    const verifier = this.#verifier;
    if (!this.#covers(head.chain)) return undefined;
    const walk = verifier.walks.get(head.chain);
    if (isAheadOfCopies && this.#lacksExecutions && chainType(head.chain) === "execution") {
      this.#notes.add(
        "The trail has executions, and this copy has none. A forwarder sends them only if asked to.",
      );
      return undefined;
    }
    if (head.seq <= (walk?.resumedAt ?? 0)) return undefined;
    const comparison = walk?.compare(head) ?? "cut";
    const lost = { head, comparison, source, lastSeq: walk?.lastSeq ?? 0 };
    // Chains are copied one after the other, so a record of one may name a head that the copy of another lacks.
    const mayLag = comparison === "cut" && isAheadOfCopies && verifier.scope === "export";
    if (mayLag && !verifier.findings.isAcknowledged(findingOf(lost))) {
      const isKnown = verifier.lost.some((one) => one.comparison === "cut" && one.head.chain === head.chain);
      const what = `is not here, though ${source} names it: this copy is behind, or the chain was cut off. Verify a later copy, or the store`;
      if (!isKnown) verifier.findings.add(head.chain, head.seq, "incomplete_copy", what);
    } else if (isLost(comparison)) verifier.lost.push(lost);
    return comparison;
  }

  #compareCheckpoint(checkpoint: Checkpoint): CheckpointOutcome {
    const { walks, findings } = this.#verifier;
    const outcome = { checkpoint, holds: true, proven: 0, isPartial: false };
    for (const head of checkpoint.heads) {
      const { chain, seq } = head;
      const comparison = this.#compare(head, "the checkpoint");
      const walk = walks.get(chain);
      const isSound = findings.firstAtFault(chain) > seq;
      if (comparison === "unknown" && isSound && !findings.hasAcknowledged(chain)) {
        const what =
          "cannot be held against the checkpoint's root, since hashes of removed records are not in this copy. Verify the store, or a whole export of it";
        findings.add(chain, seq, "incomplete_copy", what);
      }
      if (comparison === "holds" && isSound) {
        outcome.proven += Math.max(seq - (walk?.first?.seq ?? seq + 1) + 1, 0);
        this.#vouched.set(chain, Math.max(seq, this.#vouched.get(chain) ?? 0));
      } else if (comparison === "last_only") outcome.isPartial = true;
      else if (comparison !== "pruned" && (comparison || this.#foreign.has(chain))) outcome.holds = false;
    }
    return outcome;
  }

  #compareRecordedHeads(): void {
    const { facts, controlAtStart } = this.#verifier;
    for (const { seq, action, system } of this.trust.trusted) {
      if ("heads" in system && seq <= controlAtStart)
        for (const head of system.heads) this.#compare(head, `an ${action}`, true);
    }
    for (const head of facts.claims) this.#compare(head, "an audit.heads", true);
  }

  #checkKeys(walk: ChainWalk): void {
    const { keys, findings } = this.#verifier;
    const isSettled = (head: SignedHead): boolean => {
      const comparison = this.#isComplete ? walk.compare(head) : "unknown";
      return comparison === "holds" ? !walk.unproven : isLost(comparison);
    };
    const use = { chain: walk.chain, keyRanges: walk.keyRanges, isSettled };
    for (const note of reportKeyUse(use, keys, this.trust.retirements, findings))
      this.#notes.add(printable(note));
  }

  #describe({ chain, first, lastSeq }: ChainWalk): ChainReport {
    const { findings, keys, facts, lost } = this.#verifier;
    const report = {
      chain,
      first_seq: first?.seq ?? 0,
      last_seq: lastSeq,
      intact_through: 0,
      vouched_through: 0,
    };
    // The change may lie at any record before the one where it showed.
    const isRewritten = lost.some(
      (one) => one.head.chain === chain && one.comparison !== "cut" && findings.isListed(findingOf(one)),
    );
    const hasOpenBreak = facts.broken.has(chain) && findings.firstAtFault(chain) <= lastSeq;
    if (!this.#isComplete || this.#foreign.has(chain) || isRewritten || (hasOpenBreak && !keys))
      return report;
    const intact = Math.min(lastSeq, findings.firstAtFault(chain) - 1);
    report.intact_through = intact < report.first_seq ? 0 : intact;
    const vouched = this.#vouched.get(chain) ?? 0;
    if (report.intact_through >= vouched) report.vouched_through = vouched;
    return report;
  }

  #allNotes(): string[] {
    const { keys, trusted, uncovered, scope, findings } = this.#verifier;
    const risk = keys ? "A cut among them would not show" : "Without the secret key they may be forged";
    return [
      !this.#isComplete && "Each record was checked on its own. Completeness was not checked.",
      this.#isComplete &&
        trusted.size === 0 &&
        "Without a checkpoint, a cut-off end or a rollback would not show.",
      trusted.size > 0 && uncovered > 0 && `Records newer than the checkpoint: ${uncovered}. ${risk}.`,
      !keys && "No secret key was used, so only what the checkpoint vouches for is proven.",
      scope === "export" &&
        findings.list.count > 0 &&
        "The records were taken for a whole export. A filtered one fails for what it leaves out.",
      scope === "export" &&
        findings.list.problems().some(({ reason }) => reason === "duplicate") &&
        "A copy that was forwarded through a failover or a restore has both the lost records and those that took " +
          "their numbers. It verifies once it also has the acknowledgement of that loss, but not from standard input.",
      keys?.secrets().generated && GENERATED_KEY_NOTE,
      ...this.#notes,
      ...(this.#verifier.options.placeNotes ?? []),
    ].filter((note) => typeof note === "string");
  }
}

import type { AuditRecord, Problem, VerifyOptions } from "@sealtrail/core";
import { messageOf, type Trail, verifyRecords } from "@sealtrail/core/store";
import type { CheckedRecord, IncompleteExecution, Position, Status, VerificationResult } from "./protocol.ts";

const MAX_LISTED = 100;

export type Evidence = Pick<VerifyOptions, "checkpoint" | "publicKey">;
type IntegrityStatus = Pick<Status, "noKey" | "progress" | "result" | "failure" | "spotted">;

function names(problem: Problem, { chain, seq }: Position): boolean {
  return problem.chain === chain && problem.seq <= seq && seq <= (problem.through_seq ?? problem.seq);
}

/** Verifies the whole store in the background, and each record again as it is shown. */
export class Integrity {
  readonly #trail: Trail;
  readonly #evidence: Evidence;
  readonly #keys: ReturnType<Trail["keys"]> | undefined;
  readonly #noKey: string | undefined;
  readonly #stopping: AbortController = new AbortController();
  readonly #spotted: Map<string, Problem> = new Map();
  #progress: number | undefined;
  #last: Pick<Status, "result" | "failure"> | undefined;

  constructor(trail: Trail, evidence: Evidence) {
    this.#trail = trail;
    this.#evidence = evidence;
    if (evidence.publicKey !== undefined && evidence.checkpoint !== undefined) return;
    try {
      this.#keys = trail.keys();
      this.#evidence = { checkpoint: evidence.checkpoint };
    } catch (error) {
      this.#noKey = messageOf(error);
      // With a public key and no checkpoint for it to check, the trail checks hashes and links alone.
      this.#evidence = { publicKey: "" };
    }
  }

  /** The first call starts a verification. The page makes it after its first screen is drawn. */
  status(): IntegrityStatus {
    if (!this.#last) this.verify();
    const spotted = [...this.#spotted.values()].filter((problem) => !this.#isReported(problem));
    return { noKey: this.#noKey, progress: this.#progress, ...this.#last, spotted };
  }

  verify(): void {
    if (this.#progress !== undefined) return;
    this.#progress = 0;
    const spottedBefore = [...this.#spotted.keys()];
    this.#verifyStore()
      .then((result) => {
        for (const key of spottedBefore) this.#spotted.delete(key);
        this.#last = { result };
      })
      .catch((error: unknown) => {
        this.#last = { failure: messageOf(error) };
      })
      .finally(() => {
        this.#progress = undefined;
      });
  }

  stop(): void {
    this.#stopping.abort();
  }

  async check(records: AuditRecord[]): Promise<CheckedRecord[]> {
    const alone = await verifyRecords({ records, complete: false }, this.#keys);
    // Only the whole chain tells whether an erasure was recorded.
    const own = alone.problems.filter(({ chain, reason }) => chain && reason !== "unrecorded_erasure");
    for (const problem of own) {
      if (this.#spotted.size < MAX_LISTED) this.#spotted.set(`${problem.seq} ${problem.chain}`, problem);
    }
    const reported = this.#last?.result?.report.problems ?? [];
    return records.map((record) => {
      const byReason = new Map(
        [...reported, ...own].filter((one) => names(one, record)).map((one) => [one.reason, one]),
      );
      const problems = [...byReason.values()];
      return { record, problems, vouchedBy: problems.length > 0 ? undefined : this.#voucherOf(record) };
    });
  }

  #voucherOf({ chain, seq }: Position): CheckedRecord["vouchedBy"] {
    if (this.#keys) return "key";
    const report = this.#last?.result?.report.chains.find((one) => one.chain === chain);
    return seq <= (report?.vouched_through ?? 0) ? "checkpoint" : undefined;
  }

  #isReported(problem: Problem): boolean {
    return this.#last?.result?.report.problems.some((reported) => names(reported, problem)) ?? false;
  }

  async #verifyStore(): Promise<VerificationResult> {
    const report = await this.#trail.verify({
      ...this.#evidence,
      signal: this.#stopping.signal,
      onProgress: (checked: number): void => {
        this.#progress = checked;
      },
    });
    this.#stopping.signal.throwIfAborted();
    // A step that was tampered with may be past reading. The report names it, and must not be lost for that.
    const executions = await this.#trail.incomplete().catch((error: unknown) => {
      report.notes.push(`Incomplete executions could not be listed: ${messageOf(error)}`);
      return [];
    });
    const incomplete: IncompleteExecution[] = [];
    for (const { audit_ref, anchor } of executions.slice(-MAX_LISTED).reverse()) {
      this.#stopping.signal.throwIfAborted();
      const { records } = await this.#trail.query({ audit_ref, kind: "execution", action: "audit.anchor" });
      const facts = { operation: anchor.operation_id, principal: anchor.principal_ref };
      incomplete.push(...records.map(({ chain, seq, time }) => ({ chain, seq, time, ...facts })));
    }
    return { report, finishedAt: new Date().toISOString(), incomplete, incompleteCount: executions.length };
  }
}

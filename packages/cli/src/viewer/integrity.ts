import type { AuditError, AuditRecord, Problem, VerifyOptions } from "@sealtrail/core";
import { messageOf, type Trail, verifyRecords } from "@sealtrail/core/internal";
import type { CheckedRecord, IncompleteExecution, Position, Status, VerificationResult } from "./protocol.ts";

const MAX_LISTED = 100;

export type Evidence = Pick<VerifyOptions, "checkpoint" | "publicKey">;
type IntegrityStatus = Pick<Status, "noKey" | "progress" | "result" | "failure" | "spotted">;

const NO_KEY =
  "Start the viewer again with `SEALTRAIL_SECRET_KEY` set, or with both `--checkpoint` and `--public-key`.";

function names({ chain, seq, through_seq = seq, also }: Problem, record: Position): boolean {
  const isInRun = seq <= record.seq && record.seq <= through_seq;
  return chain === record.chain && (isInRun || Boolean(also?.includes(record.seq)));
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
      this.#noKey = (error as AuditError).reason === "no_key" ? NO_KEY : messageOf(error);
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

  check(records: AuditRecord[]): Promise<CheckedRecord[]> {
    return Promise.all(records.map((record) => this.#checkOne(record)));
  }

  async #checkOne(record: AuditRecord): Promise<CheckedRecord> {
    const { chain, seq } = record;
    const alone = await verifyRecords({ records: [record], complete: false }, this.#keys);
    // Only the whole chain tells whether an erasure was recorded, and what a checkpoint vouches for.
    const own = alone.problems
      .filter(
        ({ reason }) => !["unvouched", "nothing_checked"].includes(reason) && !reason.endsWith("_erasure"),
      )
      .map((problem) => ({ ...problem, chain, seq }));
    if (own[0] && !this.#isReported(own[0]) && this.#spotted.size < MAX_LISTED) {
      this.#spotted.set(`${seq} ${chain}`, own[0]);
    }
    const reported = this.#reported().filter((problem) => names(problem, record));
    const problems = [...new Map([...reported, ...own].map((one) => [one.reason, one])).values()];
    return { record, problems, vouchedBy: problems.length > 0 ? undefined : this.#voucherOf(record) };
  }

  #voucherOf({ chain, seq }: Position): CheckedRecord["vouchedBy"] {
    if (this.#keys) return "key";
    const report = this.#last?.result?.report.chains.find((one) => one.chain === chain);
    return report && report.first_seq <= seq && seq <= report.vouched_through ? "checkpoint" : undefined;
  }

  #reported(): Problem[] {
    return this.#last?.result?.report.problems ?? [];
  }

  /** A problem with `also` stands for its cause all over the chain, and may not list every record. */
  #isReported(problem: Problem): boolean {
    return this.#reported().some(
      (one) =>
        names(one, problem) || (one.also && one.chain === problem.chain && one.reason === problem.reason),
    );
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
    const signed = report.chains.reduce(
      (sum, one) => sum + Math.max(0, one.vouched_through - one.first_seq + 1),
      0,
    );
    return {
      report,
      vouchedFor: this.#keys ? report.checked : signed,
      finishedAt: new Date().toISOString(),
      incomplete,
      incompleteCount: executions.length,
    };
  }
}

import type { AuditError, AuditRecord, Problem, Verification } from "@sealtrail/core";
import {
  isInconclusive,
  messageOf,
  type ToolOptions,
  type Trail,
  verifyRecords,
  verifyStore,
} from "@sealtrail/core/internal";
import type { Hole, Position, SealCheck, Status, VerificationResult } from "../protocol.ts";
import { SeenHeads } from "./heads.ts";
import { listIncomplete } from "./incomplete.ts";
import { erasuresOf, hasErasedPart, holesOf } from "./places.ts";
import { VerifiedHashes } from "./verified-hashes.ts";

const MAX_SPOTTED = 100;
const NO_KEY =
  "Start the viewer again with `SEALTRAIL_SECRET_KEY` set, or with both `--checkpoint` and `--public-key`.";

export interface Evidence extends Pick<ToolOptions, "checkpoint" | "publicKey" | "placeProblems"> {
  /** Shown with those of the report. */
  notes?: string[];
}

interface Verified {
  result?: VerificationResult;
  failure?: string;
  holes?: Hole[];
  /** Kept only where there is no key to check a record's mac with. */
  hashes?: VerifiedHashes;
}

function names({ chain, seq, through_seq = seq, also }: Problem, record: Position): boolean {
  const isInRun = seq <= record.seq && record.seq <= through_seq;
  return chain === record.chain && (isInRun || Boolean(also?.includes(record.seq)));
}

function findingsOf(report: Verification | undefined): Problem[] {
  return report ? [...report.problems, ...report.acknowledged] : [];
}

/** Verifies the whole store in the background, and each record again as it is shown. */
export class Integrity {
  readonly #trail: Trail;
  readonly #evidence: Evidence;
  readonly #keys: ReturnType<Trail["keys"]> | undefined;
  readonly #noKey: string | undefined;
  readonly #heads: SeenHeads;
  readonly #stopping: AbortController = new AbortController();
  /** Problems of records as they were shown. They stay until a later verification has judged them. */
  readonly #spotted: Map<string, Problem> = new Map();
  #lost: Problem[] = [];
  #progress: number | undefined;
  #last: Verified | undefined;

  constructor(trail: Trail, evidence: Evidence) {
    this.#trail = trail;
    this.#evidence = evidence;
    this.#heads = new SeenHeads(trail.reader);
    if (evidence.publicKey !== undefined && evidence.checkpoint !== undefined) return;
    try {
      this.#keys = trail.keys();
      this.#evidence = { ...evidence, publicKey: undefined };
    } catch (error) {
      this.#noKey = (error as AuditError).reason === "no_key" ? NO_KEY : messageOf(error);
      // With an empty list of public keys, only hashes and links are checked.
      this.#evidence = { publicKey: [] };
    }
  }

  /** The first call starts a verification. The page makes it after its first screen is drawn. */
  async status(): Promise<Omit<Status, "label">> {
    const { chains, problems: lost } = await this.#heads.look();
    this.#lost = lost;
    if (!this.#last) this.verify();
    const lostHoles = await holesOf(
      this.#trail.reader,
      lost.filter((problem) => !this.#isReported(problem)),
    );
    const { result, failure, holes = [] } = this.#last ?? {};
    const { problems: reported = [], problem_count = 0 } = result?.report ?? {};
    const problems = [
      ...[...lost, ...this.#spotted.values()].filter((problem) => !this.#isReported(problem)),
      ...reported.filter(({ reason }) => reason !== "unvouched" && reason !== "nothing_checked"),
    ];
    const tampered = problems.filter(({ reason }) => !isInconclusive(reason));
    return {
      revision: chains.map(({ last_seq }) => last_seq).join(),
      records: chains.reduce((sum, { first_seq, last_seq }) => sum + last_seq - first_seq + 1, 0),
      noKey: this.#noKey,
      progress: this.#progress,
      result,
      failure,
      problems,
      problemCount: tampered.length && tampered.length + problem_count - reported.length,
      holes: [...lostHoles, ...holes],
    };
  }

  verify(): void {
    if (this.#progress !== undefined) return;
    this.#progress = 0;
    const spottedBefore = [...this.#spotted.keys()];
    this.#verifyStore()
      .then((verified) => {
        for (const key of spottedBefore) this.#spotted.delete(key);
        this.#last = verified;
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

  problemsAt(position: Position): Problem[] {
    return [...findingsOf(this.#last?.result?.report), ...this.#lost].filter((problem) =>
      names(problem, position),
    );
  }

  async check(records: AuditRecord[]): Promise<SealCheck[]> {
    // Only if the batch has a problem is each record checked alone, which says for certain whose it is.
    const isSound = (await this.#problemsOf(records)).length === 0;
    const unexplained = await this.#unexplainedErasures(records);
    const checks: SealCheck[] = [];
    for (const record of records) {
      const own = isSound ? [] : await this.#problemsOf([record]);
      checks.push(this.#judge(record, [...own, ...unexplained.filter((problem) => names(problem, record))]));
    }
    return checks;
  }

  /** An erasure leaves a record's hash as it was. So with a public key, one counts only if a verified record names it. */
  async #unexplainedErasures(records: AuditRecord[]): Promise<Problem[]> {
    const hashes = this.#last?.hashes;
    if (!hashes || !records.some(hasErasedPart)) return [];
    const verified = (await erasuresOf(this.#trail)).filter(
      (one) => this.#isSigned(one) && hashes.has(one, String(one.hash)),
    );
    const { problems } = await verifyRecords(
      { records: [...records.filter(hasErasedPart), ...verified], complete: false },
      undefined,
    );
    return problems
      .filter(({ reason }) => reason === "unrecorded_erasure" || reason === "forged_erasure")
      .map((problem) => ({
        ...problem,
        reason: "unvouched_erasure",
        message: "No verified record names this erasure.",
      }));
  }

  #isSigned({ chain, seq }: Position): boolean {
    const report = this.#last?.result?.report.chains.find((one) => one.chain === chain);
    return report !== undefined && report.first_seq <= seq && seq <= report.vouched_through;
  }

  async #problemsOf(records: AuditRecord[]): Promise<Problem[]> {
    const trail = this.#keys && this.#trail;
    const { problems } = await verifyRecords({ records, complete: false, trail }, this.#keys);
    // Without a key, only the whole store tells whether an erasure was recorded, and what a checkpoint vouches for.
    return problems.filter(
      ({ reason }) => reason !== "nothing_checked" && (trail || !isInconclusive(reason, false)),
    );
  }

  #judge(record: AuditRecord, found: Problem[]): SealCheck {
    const { chain, seq } = record;
    const own = found.map((problem) => ({ ...problem, chain, seq }));
    const isSigned = this.#isSigned(record);
    if (isSigned && this.#last?.hashes?.has(record, String(record.hash)) === false) {
      own.push({
        chain,
        seq,
        reason: "edited",
        message: `Record ${seq} of ${chain} is not the one that was verified.`,
      });
    }
    if (own[0] && this.#spotted.size < MAX_SPOTTED && !this.#isReported(own[0]))
      this.#spotted.set(`${seq} ${chain}`, own[0]);
    const problems = [
      ...new Map([...this.problemsAt(record), ...own].map((one) => [one.reason, one])).values(),
    ];
    if (problems.length > 0) return { problems };
    return { problems, vouchedBy: this.#keys ? "key" : isSigned ? "checkpoint" : undefined };
  }

  /** A problem with `also` stands for its cause all over the chain, and may not list every record. */
  #isReported(problem: Problem): boolean {
    return findingsOf(this.#last?.result?.report).some(
      (one) =>
        names(one, problem) || (one.also && one.chain === problem.chain && one.reason === problem.reason),
    );
  }

  async #verifyStore(): Promise<Verified> {
    const { signal } = this.#stopping;
    const hashes = this.#keys || this.#noKey ? undefined : new VerifiedHashes();
    const { notes = [], ...evidence } = this.#evidence;
    const report = await verifyStore(this.#trail, {
      ...evidence,
      signal,
      onProgress: (checked: number): void => {
        this.#progress = checked;
      },
      onHash: hashes && ((chain, seq, hash): void => hashes.add({ chain, seq }, hash ?? "")),
    });
    report.notes.push(...notes);
    // A step that was tampered with may be past reading. The report names it, and must not be lost for that.
    const executions = await listIncomplete(this.#trail, signal).catch((error: unknown) => {
      report.notes.push(`Incomplete executions could not be listed: ${messageOf(error)}`);
      return { incomplete: [], incompleteCount: 0 };
    });
    const signed = report.chains.reduce(
      (sum, one) => sum + Math.max(0, one.vouched_through - one.first_seq + 1),
      0,
    );
    const vouchedFor = this.#keys ? report.checked : signed;
    const holes = await holesOf(this.#trail.reader, findingsOf(report));
    return {
      result: { report, vouchedFor, finishedAt: new Date().toISOString(), ...executions },
      holes,
      hashes,
    };
  }
}

import * as z from "zod/mini";
import { invalidInput } from "../base/errors.ts";
import { type Checkpoint, isSignedBy, readCheckpoint, type SignedHead } from "../format/checkpoint.ts";
import type { Keyring } from "../format/keys.ts";
import { cover, Forest, HASH_PATTERN, leafHash } from "../format/merkle.ts";
import { NO_ROOTS, type Omission, ShownDigest, type Statement } from "../format/proof.ts";
import { type CheckpointOutcome, describeCheckpoints, readCheckpoints, Signers } from "./checkpoints.ts";
import { Findings } from "./findings.ts";
import { inspectValue } from "./lines.ts";
import { type LostHead, reportLostHeads } from "./lost-heads.ts";
import type { ChainReport, Verification } from "./report.ts";
import type { ToolOptions } from "./verifier.ts";

const seq = z.int().check(z.positive());
const omissionSchema = z.lazy(() =>
  z.strictObject({
    chain: z.string(),
    from: seq,
    through: seq,
    subtrees: z.array(z.string().check(z.regex(HASH_PATTERN))),
  }),
);
const statementSchema = z.lazy(() =>
  z.strictObject({
    statement: z.literal(2),
    checkpoint: z.string(),
    filter: z.record(
      z.string(),
      z.union([
        z.string(),
        z.number(),
        z.boolean(),
        z.array(z.string()),
        z.record(z.string(), z.union([z.string(), z.array(z.string())])),
      ]),
    ),
    records: z.int(),
    digest: z.string(),
    left_out: z.optional(seq),
    pruned: z.array(z.strictObject({ chain: z.string(), seq })),
    signature: z.string(),
  }),
);

interface ProofTree {
  head: SignedHead;
  first_seq: number;
  forest: Forest;
  /** The record that the next line must start with. */
  next: number;
  isBroken?: boolean;
}

export function isProofStart(value: unknown): value is { proof: unknown; checkpoint: unknown } {
  return Object.hasOwn(Object(value), "proof") && !Object.hasOwn(Object(value), "chain");
}

/** Checks a proof export, a line at a time. */
export class ProofVerifier {
  readonly findings: Findings = new Findings();
  readonly #keys: Keyring | undefined;
  readonly #signers: Signers;
  readonly #checkpoint: Checkpoint;
  readonly #earlier: Checkpoint[];
  readonly #trees: Map<string, ProofTree> = new Map();
  readonly #shown: ShownDigest = new ShownDigest();
  #statement: Statement | undefined;

  constructor(
    start: { proof: unknown; checkpoint: unknown },
    keys: Keyring | undefined,
    options: ToolOptions,
  ) {
    if (start.proof !== 2)
      throw invalidInput("Invalid proof. Its version is not 2: it may need a newer Sealtrail.");
    if (Object.keys(start).length !== 2)
      throw invalidInput("Invalid proof. Its first line must have `proof` and `checkpoint` alone.");
    this.#keys = keys;
    this.#signers = new Signers(keys, options.publicKey);
    this.#checkpoint = readCheckpoint(start.checkpoint);
    this.#earlier = readCheckpoints(options.checkpoint);
    this.findings.settle([]);
    for (const { reason, message } of options.placeProblems ?? []) this.findings.addGeneral(reason, message);
    const earlierSeqs = new Map<string, number[]>();
    for (const { chain, seq } of this.#earlier.flatMap(({ heads }) => heads)) {
      earlierSeqs
        .set(chain, earlierSeqs.get(chain) ?? [])
        .get(chain)
        ?.push(seq);
    }
    for (const head of this.#checkpoint.heads) {
      const { chain, first_seq = 1 } = head;
      const sizes = (earlierSeqs.get(chain) ?? []).map((one) => one - first_seq + 1).sort((a, b) => a - b);
      this.#trees.set(chain, { head, first_seq, forest: new Forest({ sizes }), next: first_seq });
    }
  }

  get checked(): number {
    return this.#shown.records;
  }

  /** Says whether the value can stand in a proof. */
  add(value: unknown): boolean {
    if (this.#statement) return false;
    if (Object.hasOwn(Object(value), "statement")) {
      this.#statement = statementSchema.safeParse(value).data;
      return this.#statement !== undefined;
    }
    if (Object.hasOwn(Object(value), "subtrees"))
      return this.#addOmission(omissionSchema.safeParse(value).data);
    const record = inspectValue(value, this.#keys);
    if (!record || !("fault" in record)) return false;
    const { chain, seq, hash, fault, absent } = record;
    if (fault) this.findings.add(chain, seq, fault.reason, fault.message);
    this.#shown.add(hash, absent);
    const tree = this.#advance(chain, seq, seq);
    tree?.forest.add(0, seq - tree.first_seq, leafHash(hash));
    return true;
  }

  finish(): Verification {
    const { findings } = this;
    const signer = this.#signers.signerOf(this.#checkpoint);
    if (signer === undefined) this.#signers.reportUnsigned(this.#checkpoint, findings);
    for (const tree of this.#trees.values()) this.#checkRoot(tree);
    const statement = signer === undefined ? undefined : this.#checkStatement(signer);
    const notes = [
      "That no matching record was left out, and that each absent part was erased or withheld on purpose, rests on the signer's word.",
    ];
    if (statement?.left_out)
      notes.push(
        `Matching records that are left out, since they fail their check and the signer has acknowledged that: ${statement.left_out}.`,
      );
    const isProven = findings.list.count === 0;
    const outcomes = isProven
      ? this.#earlier.flatMap((old) => this.#compare(old, statement as Statement, notes))
      : [];
    const chains = [...this.#trees.values()].map(({ head: { chain, seq }, first_seq }): ChainReport => {
      const through = isProven ? seq : 0;
      return { chain, first_seq, last_seq: seq, intact_through: through, vouched_through: through };
    });
    return {
      ok: findings.list.count === 0,
      checked: this.checked,
      problems: findings.list.problems(),
      problem_count: findings.list.count,
      completeness_checked: true,
      chains,
      acknowledged: [],
      ...describeCheckpoints(outcomes, []),
      ...(statement && {
        proof: {
          time: this.#checkpoint.time,
          filter: statement.filter,
          records: statement.records,
          ...(statement.left_out && { left_out: statement.left_out }),
        },
      }),
      gaps: [],
      unstopped_runs: [],
      notes,
    };
  }

  #addOmission(omission: Omission | undefined): boolean {
    if (!omission || omission.through < omission.from) return false;
    const { chain, from, through, subtrees } = omission;
    const tree = this.#advance(chain, from, through);
    if (!tree) return true;
    const [start, end] = [from - tree.first_seq, through - tree.first_seq + 1];
    tree.forest.addCover(start, end, subtrees);
    return subtrees.length === cover(start, end).length;
  }

  /** Gives the tree, if the line is the one that comes next in it. */
  #advance(chain: string, from: number, through: number): ProofTree | undefined {
    const tree = this.#trees.get(chain);
    if (!tree || from < tree.next || through > tree.head.seq) {
      this.findings.add(chain, from, "bad_proof", "does not belong at this place in the proof", through);
      return undefined;
    }
    if (from > tree.next) this.#reportMissing(tree, from - 1);
    tree.next = through + 1;
    return tree.isBroken ? undefined : tree;
  }

  #reportMissing(tree: ProofTree, through: number): void {
    this.findings.add(
      tree.head.chain,
      tree.next,
      "missing",
      "is missing: a line was taken out of the proof",
      through,
    );
    tree.isBroken = true;
  }

  #checkRoot(tree: ProofTree): void {
    const { chain, seq, root } = tree.head;
    if (tree.next <= seq) this.#reportMissing(tree, seq);
    const found = tree.forest.root(seq - tree.first_seq + 1);
    if ((found !== undefined && found === root) || this.findings.firstAtFault(chain) <= seq) return;
    this.findings.add(
      chain,
      seq,
      "bad_proof",
      "and those before it do not give the root that the proof's checkpoint has",
    );
  }

  #checkStatement(signer: string): Statement | undefined {
    const statement = this.#statement;
    const fail = (why: string): undefined => void this.findings.addGeneral("bad_proof", why);
    if (!statement) return fail("The proof does not end with its signed statement. It was cut short.");
    if (!isSignedBy("statement", statement, signer) || statement.checkpoint !== this.#checkpoint.signature) {
      return fail("The proof's statement was changed, or is that of another proof.");
    }
    if (statement.records === this.checked && statement.digest === this.#shown.finish()) return statement;
    return fail(
      `The proof shows other records or parts than the ${statement.records} records that its statement covers.`,
    );
  }

  #compare(checkpoint: Checkpoint, { pruned }: Statement, notes: string[]): CheckpointOutcome[] {
    const { findings } = this;
    if (this.#signers.signerOf(checkpoint) === undefined) {
      this.#signers.reportUnsigned(checkpoint, findings);
      return [];
    }
    if (checkpoint.store_id !== this.#checkpoint.store_id) {
      findings.addGeneral(
        "wrong_store",
        `The checkpoint of ${checkpoint.time} is of another store than the proof.`,
      );
      return [];
    }
    const lost: LostHead[] = [];
    let [proven, isOpen] = [0, false];
    for (const head of checkpoint.heads) {
      const tree = this.#trees.get(head.chain);
      const loss = { head, source: "the earlier checkpoint", lastSeq: tree?.head.seq ?? 0 };
      const prunedTo = pruned.find(({ chain }) => chain === head.chain)?.seq ?? 0;
      const root =
        tree && tree.first_seq === head.first_seq
          ? tree.forest.root(head.seq - tree.first_seq + 1)
          : undefined;
      if (head.seq > loss.lastSeq && checkpoint.time < this.#checkpoint.time)
        lost.push({ ...loss, comparison: "cut" });
      else if (root && root !== head.root) lost.push({ ...loss, comparison: "changed_before" });
      else if (root) proven += Math.max(head.seq - Math.max(prunedTo, (head.first_seq ?? 1) - 1), 0);
      else if (head.seq > prunedTo) isOpen = true;
      else
        notes.push(
          `The signer states that all of ${head.chain} that the checkpoint of ${checkpoint.time} signed is pruned.`,
        );
    }
    reportLostHeads(lost, findings);
    if (isOpen) {
      findings.addGeneral(
        "unvouched",
        checkpoint.v === 1
          ? `The checkpoint of ${checkpoint.time} ${NO_ROOTS}`
          : `The proof cannot be held against the checkpoint of ${checkpoint.time}. Ask for one that is exported with that checkpoint.`,
      );
    }
    return [{ checkpoint, holds: lost.length === 0 && !isOpen, proven }];
  }
}

import { invalidInput } from "../base/errors.ts";
import type { EncodedPage } from "../encode/jobs.ts";
import { type Checkpoint, signed } from "../format/checkpoint.ts";
import { readRecord, type StoredEntry, toEntry } from "../format/entry.ts";
import { Forest, leafHash } from "../format/merkle.ts";
import { NO_ROOTS, type Omission, type ProofStart, ShownDigest, type Statement } from "../format/proof.ts";
import type { Selection } from "../ports/filter.ts";
import { toNdjson } from "../record/ndjson.ts";
import { type AuditRecord, ERASABLE_PARTS, type ErasablePart } from "../record/record.ts";
import { type OneOrMore, readCheckpoints } from "../verify/checkpoints.ts";
import { Conclusion } from "../verify/conclusion.ts";
import { inspect } from "../verify/inspect.ts";
import { Verifier } from "../verify/verifier.ts";
import { DamagedRecords } from "./damaged-records.ts";
import { findExtras, selectedPages } from "./export-selection.ts";
import { signTrail } from "./heads.ts";
import { readEntry } from "./pages.ts";
import { refusal } from "./refusal.ts";
import { SelectionCheck } from "./selection-check.ts";
import type { Trail } from "./trail.ts";
import { ChainTree } from "./tree.ts";

const REFUSED = "The proof was not signed.";

export interface ProofRequest {
  selection: Selection;
  /** Records in which the subject is not the principal are shown without their parts. */
  subject?: { id: string; tenant_id?: string; targetTypes: readonly string[] };
  checkpoints?: OneOrMore<Checkpoint | string>;
  signal?: AbortSignal;
}

/** The subject's own records first, and then those in which they acted for someone or were acted on. */
function selectionsOf({ selection, subject }: ProofRequest): [Selection, ...Selection[]] {
  if (!subject) return [selection];
  const { id, tenant_id, targetTypes } = subject;
  const base = { ...selection, ...(tenant_id !== undefined && { tenant_id }) };
  const asTarget = targetTypes.map((type) => ({ ...base, target: { type, id } }));
  return [{ ...base, principal_id: id }, { ...base, via_id: id }, ...asTarget];
}

/** A part is hashed as a whole, so it is shown whole or not at all. */
function partsWithHidden(record: AuditRecord, hidden: readonly (keyof AuditRecord)[]): ErasablePart[] {
  const found = hidden.filter((field) => record[field] !== undefined);
  if (found.length === 0) return [];
  const sorted = toEntry({
    v: record.v,
    ...Object.fromEntries(found.map((field) => [field, true])),
  } as AuditRecord);
  if (sorted.envelope !== `{"v":${record.v}}`)
    throw invalidInput(`A proof cannot hide ${found.join(" or ")}.`);
  return ERASABLE_PARTS.filter((part) => sorted[part] !== null);
}

function withheld(entry: StoredEntry, parts: readonly ErasablePart[]): StoredEntry {
  return {
    ...entry,
    ...Object.fromEntries(parts.flatMap((part) => [part, `${part}_salt`]).map((field) => [field, null])),
  };
}

/** Writes the subtrees between the records that are shown, and checks that all together give the signed root. */
class Omissions {
  readonly #tree: ChainTree;
  readonly #forest: Forest = new Forest({ sizes: [] });
  /** Ascending. A line ends at each, so that the verifier can work out the root that the chain had there. */
  readonly #stops: number[];
  #next: number;

  constructor(tree: ChainTree, earlier: readonly Checkpoint[]) {
    const heads = earlier.flatMap((checkpoint) =>
      checkpoint.heads.filter(({ chain }) => chain === tree.head.chain),
    );
    this.#tree = tree;
    this.#stops = heads
      .map(({ seq }) => seq)
      .filter((seq) => seq >= tree.prunedTo)
      .sort((a, b) => a - b);
    this.#next = tree.head.first_seq;
  }

  async before({ seq, hash }: StoredEntry): Promise<Omission[]> {
    const lines = await this.#upTo(seq - 1);
    this.#forest.add(0, this.#next++ - this.#tree.head.first_seq, leafHash(hash));
    return lines;
  }

  async rest(): Promise<Omission[]> {
    const { first_seq, seq, root } = this.#tree.head;
    const lines = await this.#upTo(seq);
    if (this.#forest.root(seq - first_seq + 1) !== root) throw await this.#tree.mismatch(REFUSED);
    return lines;
  }

  async #upTo(last: number): Promise<Omission[]> {
    const { chain, first_seq } = this.#tree.head;
    const lines: Omission[] = [];
    while (this.#next <= last) {
      const from = this.#next;
      while ((this.#stops[0] ?? from) < from) this.#stops.shift();
      const through = Math.min(this.#stops[0] ?? last, last);
      const subtrees = await this.#tree.subtrees(from, through);
      this.#forest.addCover(from - first_seq, through - first_seq + 1, subtrees);
      lines.push({ chain, from, through, subtrees });
      this.#next = through + 1;
    }
    return lines;
  }
}

function pageOf(lines: readonly unknown[], count: number = 0): EncodedPage {
  return { bytes: Buffer.from(toNdjson(lines)), count };
}

/** A root covers a damaged record once that is acknowledged, so to show one could prove a forgery. */
async function isUnprovable(
  { reader }: Trail,
  damaged: DamagedRecords,
  { chain, seq }: StoredEntry,
): Promise<boolean> {
  const entry = damaged.includes(chain, seq) ? await readEntry(reader, chain, seq) : undefined;
  const reason = entry && damaged.reasonFor(entry);
  return reason !== undefined && reason !== "edited_column";
}

/** The statement comes last, and only if every record that is shown has passed its check. */
export async function* proofPages(trail: Trail, request: ProofRequest): AsyncGenerator<EncodedPage> {
  const { reader } = trail;
  const {
    signal,
    subject,
    selection: { hidden = [], timeout_ms: _, ...filter },
  } = request;
  const earlier = readCheckpoints(request.checkpoints);
  const { checkpoint, chains, control } = await signTrail(trail, { signal });
  for (const { store_id, time, v } of earlier) {
    if (store_id !== checkpoint.store_id)
      throw invalidInput(`The checkpoint of ${time} is of another store.`);
    if (v === 1) throw invalidInput(`The checkpoint of ${time} ${NO_ROOTS}`);
  }
  const trees = chains.map((chain) => new ChainTree(trail, chain));
  const ranges = trees.map(({ head, prunedTo }) => ({
    chain: head.chain,
    after: Math.max(prunedTo, head.first_seq - 1),
    through: head.seq,
  }));
  const selections = selectionsOf(request);
  const extras = await findExtras(reader, ranges, selections, signal);
  const verifier = new Verifier(trail.keys(), { signal }, "selection");
  const check = new SelectionCheck(trail, verifier);
  await check.start();

  yield pageOf([{ proof: 2, checkpoint } satisfies ProofStart]);
  const shown = new ShownDigest();
  const damaged = new DamagedRecords(trail, control);
  let left_out = 0;
  for (const [index, range] of ranges.entries()) {
    const omissions = new Omissions(trees[index] as ChainTree, earlier);
    for await (const page of selectedPages(reader, { ...range, selection: selections[0] }, extras, signal)) {
      const lines: unknown[] = [];
      const before = shown.records;
      for (const { entry, isExtra } of page) {
        if (await isUnprovable(trail, damaged, entry)) {
          left_out++;
          continue;
        }
        const record = readRecord(entry);
        // Its hash goes under the root, so its key does not matter.
        const inspected = { ...inspect(entry, undefined, undefined), isProven: true };
        await check.prepare(inspected, record.v);
        verifier.add(inspected);
        const parts = isExtra ? ERASABLE_PARTS : partsWithHidden(record, hidden);
        const absent = ERASABLE_PARTS.filter(
          (part) => entry[`${part}_digest`] && (entry[part] === null || parts.includes(part)),
        );
        shown.add(entry.hash, absent);
        lines.push(
          ...(await omissions.before(entry)),
          parts.length > 0 ? readRecord(withheld(entry, parts)) : record,
        );
      }
      yield pageOf(lines, shown.records - before);
    }
    yield pageOf(await omissions.rest());
  }

  await check.finish();
  const problem = new Conclusion(verifier).report.problems.find(({ reason }) => reason !== "nothing_checked");
  if (problem)
    throw refusal(
      `${REFUSED} ${problem.message} Verify the store and acknowledge what it finds. A proof then leaves such records out.`,
      problem.reason,
    );
  const statement: Omit<Statement, "signature"> = {
    statement: 2,
    checkpoint: checkpoint.signature,
    filter: JSON.parse(JSON.stringify({ ...filter, ...(hidden.length > 0 && { hidden }), subject })),
    records: shown.records,
    digest: shown.finish(),
    ...(left_out > 0 && { left_out }),
    pruned: trees.flatMap(({ head: { chain }, prunedTo }) => (prunedTo > 0 ? { chain, seq: prunedTo } : [])),
  };
  yield pageOf([signed("statement", statement, trail.keys().current)]);
}

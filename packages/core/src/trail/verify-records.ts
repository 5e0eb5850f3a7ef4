import { setImmediate as nextTurn } from "node:timers/promises";
import type { Keyring } from "../format/keys.ts";
import { Conclusion } from "../verify/conclusion.ts";
import { type Item, inspectValue, readLines } from "../verify/lines.ts";
import { LostHistory } from "../verify/lost-history.ts";
import { isProofStart, ProofVerifier } from "../verify/proof.ts";
import type { Verification } from "../verify/report.ts";
import { type ToolOptions, Verifier } from "../verify/verifier.ts";
import { SelectionCheck } from "./selection-check.ts";
import type { Trail } from "./trail.ts";

const RECORDS_PER_TURN = 250;

type Chunks = AsyncIterable<string> | Iterable<string>;

interface Source {
  /** A whole export, with nothing left out. A proof export is known by its first line. */
  complete: boolean;
  /** The store of a selection, which records its erasures and retired keys. */
  trail?: Trail;
}

/** Gives the items, and again at each call if the source allows that. */
interface Reading {
  read(): AsyncIterable<Item[]>;
  isRepeatable: boolean;
}

async function verifyItems(
  reading: Reading,
  source: Source,
  keys: Keyring | undefined,
  options: ToolOptions,
): Promise<Verification> {
  const verifier = new Verifier(keys, options, source.complete ? "export" : "selection");
  const proof = await takeItems(reading.read(), source, verifier);
  if (proof) return proof.finish();
  const { report } = new Conclusion(verifier);
  const lost = new LostHistory(verifier);
  if (!lost.isPossible || !reading.isRepeatable) return report;

  for await (const items of reading.read()) {
    options.signal?.throwIfAborted();
    for (const { value } of items.filter((item) => "value" in item)) {
      const record = inspectValue(value, keys);
      if (record) lost.note(record, Object(value).id);
    }
  }
  lost.choose();
  const again = new Verifier(keys, options, "export");
  await takeItems(reading.read(), source, again, lost);
  lost.settle(again);
  const conclusion = new Conclusion(again);
  if (!lost.isAcknowledged(conclusion.trust)) return report;
  return { ...conclusion.report, notes: [...conclusion.report.notes, lost.description] };
}

/** Hands the items to the verifier, unless they are a proof, whose own verifier it then gives. */
async function takeItems(
  batches: AsyncIterable<Item[]>,
  { complete, trail }: Source,
  verifier: Verifier,
  lost?: LostHistory,
): Promise<ProofVerifier | undefined> {
  const { keys, options } = verifier;
  const { signal, onProgress } = options;
  signal?.throwIfAborted();
  const check = trail && !complete ? new SelectionCheck(trail, verifier) : undefined;
  await check?.start();
  let proof: ProofVerifier | undefined;
  let isFirst = true;
  for await (const items of batches) {
    for (const item of items) {
      if ("unreadable" in item) (proof ?? verifier).findings.addGeneral("unreadable", item.unreadable);
      else if (isFirst && isProofStart(item.value)) proof = new ProofVerifier(item.value, keys, options);
      else if (proof) {
        if (!proof.add(item.value))
          proof.findings.addGeneral("unreadable", `${item.name} has no place in a proof.`);
      } else {
        const record = inspectValue(item.value, keys);
        if (check && record && "fault" in record) await check.prepare(record, Object(item.value).v);
        if (!record) verifier.findings.addGeneral("unreadable", `${item.name} is not a Sealtrail record.`);
        else if (!lost?.setsAside(record, Object(item.value).id)) verifier.add(record);
      }
      isFirst = false;
    }
    signal?.throwIfAborted();
    onProgress?.((proof ?? verifier).checked);
  }
  if (!proof) await check?.finish();
  return proof;
}

async function* inTurns(values: Iterable<unknown>): AsyncGenerator<Item[]> {
  let items: Item[] = [];
  let position = 0;
  for (const value of values) {
    if (items.push({ value, name: `Item ${++position}` }) < RECORDS_PER_TURN) continue;
    yield items;
    items = [];
    await nextTurn();
  }
  yield items;
}

/** The records may come in any order, and more than once. */
export function verifyRecords(
  source: Source & { records: Iterable<unknown> },
  keys: Keyring | undefined,
  options: ToolOptions = {},
): Promise<Verification> {
  return verifyItems(
    { read: () => inTurns(source.records), isRepeatable: Array.isArray(source.records) },
    source,
    keys,
    options,
  );
}

/** `chunks` are the text, in pieces of any size. `again` gives it anew, which only a copy with two histories needs. */
export function verifyNdjson(
  source: Source & { chunks: Chunks; again?: (() => Chunks) | undefined },
  keys: Keyring | undefined,
  options: ToolOptions = {},
): Promise<Verification> {
  const { chunks, again } = source;
  const unread = [chunks];
  const read = (): AsyncIterable<Item[]> => readLines(unread.pop() ?? again?.() ?? []);
  return verifyItems({ read, isRepeatable: again !== undefined }, source, keys, options);
}

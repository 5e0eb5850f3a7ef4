import { setImmediate as nextTurn } from "node:timers/promises";
import type { Keyring } from "../format/keys.ts";
import { Conclusion } from "../verify/conclusion.ts";
import { type Item, inspectValue, readLines } from "../verify/lines.ts";
import { isProofStart, ProofVerifier } from "../verify/proof.ts";
import type { Verification } from "../verify/report.ts";
import { type ToolOptions, Verifier } from "../verify/verifier.ts";
import { SelectionCheck } from "./selection-check.ts";
import type { Trail } from "./trail.ts";

const RECORDS_PER_TURN = 250;

interface Source {
  /** A whole export, with nothing left out. A proof export is known by its first line. */
  complete: boolean;
  /** The store of a selection, which records its erasures and retired keys. */
  trail?: Trail;
}

async function verifyItems(
  batches: AsyncIterable<Item[]>,
  { complete, trail }: Source,
  keys: Keyring | undefined,
  options: ToolOptions,
): Promise<Verification> {
  const { signal, onProgress } = options;
  signal?.throwIfAborted();
  const verifier = new Verifier(keys, options, complete ? "export" : "selection");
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
        if (record) verifier.add(record);
        else verifier.findings.addGeneral("unreadable", `${item.name} is not a Sealtrail record.`);
      }
      isFirst = false;
    }
    signal?.throwIfAborted();
    onProgress?.((proof ?? verifier).checked);
  }
  if (proof) return proof.finish();
  await check?.finish();
  return new Conclusion(verifier).report;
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
  return verifyItems(inTurns(source.records), source, keys, options);
}

/** `chunks` are the text, in pieces of any size. */
export function verifyNdjson(
  source: Source & { chunks: AsyncIterable<string> | Iterable<string> },
  keys: Keyring | undefined,
  options: ToolOptions = {},
): Promise<Verification> {
  return verifyItems(readLines(source.chunks), source, keys, options);
}

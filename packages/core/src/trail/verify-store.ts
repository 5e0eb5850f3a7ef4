import { CONTROL_CHAIN, type Head } from "../format/chains.ts";
import type { ChainExtent, ChainRange, StoreReader } from "../ports/reader.ts";
import type { ControlRecord } from "../record/control.ts";
import type { SignerTree } from "../verify/chain-trees.ts";
import { Conclusion } from "../verify/conclusion.ts";
import type { Verification } from "../verify/report.ts";
import { type StoreScope, type ToolOptions, Verifier } from "../verify/verifier.ts";
import { scanPages } from "./pages.ts";
import { refusal } from "./refusal.ts";
import type { Trail } from "./trail.ts";

/** Past it, numbers are read rounded, and a scan could not tell where to go on. */
const SEQ_LIMIT = Number.MAX_SAFE_INTEGER;
const CLAIMS_AT_ONCE = 10_000;
/** Heads that lie this close are looked up in one read. */
const CLAIMS_SPAN = 512;

export interface StoreWalk extends Omit<StoreScope, "storeId"> {
  options?: ToolOptions;
  /** Takes the seals of ordinary records on trust, and checks all the rest but the indexes. */
  sealsOnly?: boolean;
  /** Gives the verifier what it would not come across itself. */
  inform?(verifier: Verifier): Promise<void>;
  /** Gives a chain a tree whose last root is wanted. The control chain comes first. */
  treeOf?(extent: ChainExtent, control: readonly ControlRecord[]): Promise<SignerTree>;
}

/** All of a chain, with any row that was given a number below 1. */
export function rangeOf({ chain, first_seq, last_seq }: ChainExtent): ChainRange {
  return {
    chain,
    after: Math.max(Math.min(first_seq - 1, 0), -SEQ_LIMIT),
    through: Math.min(last_seq, SEQ_LIMIT),
  };
}

/**
 * Whether records must bear a seal. The store's flag is not enough: turned off under a writer that goes on sealing,
 * it would get unchecked removals vouched for.
 */
export async function isSealed({ reader }: Trail): Promise<boolean> {
  return (await reader.meta()).sealed || (await reader.chains()).some(({ hash }) => hash !== null);
}

/** Given a public key, it uses that and the checkpoints alone, as an auditor would. */
export async function walkStore(
  trail: Trail,
  { options = {}, treeOf, sealsOnly, inform, ...scope }: StoreWalk,
): Promise<{ verifier: Verifier; conclusion: Conclusion }> {
  const { reader } = trail;
  options.signal?.throwIfAborted();
  const { store_id, sealed } = await reader.meta();
  const keys = options.publicKey === undefined ? trail.keys() : undefined;
  const verifier = new Verifier(keys, options, { ...scope, storeId: store_id });
  const isWhole = !scope.chains && !scope.isSigning;
  // Asked for now, so that a store can check itself alongside.
  const findingDamage = isWhole ? reader.findDamage({ skipIndexes: sealsOnly }) : Promise.resolve([]);
  findingDamage.catch(() => {});

  const extents = await reader.chains();
  const lastSeqs = new Map(extents.map(({ chain, last_seq }) => [chain, last_seq]));
  const checkClaims = async (): Promise<void> => {
    const claims = verifier.facts.claims.splice(0);
    if (!scope.isSigning) await findLostClaims(reader, claims, lastSeqs, verifier);
  };
  const read = async (extent: ChainExtent, from?: number): Promise<void> => {
    const { chain, ...range } = rangeOf(extent);
    const isNew = !verifier.walks.has(chain);
    const { resumedAt } = verifier.walk(
      chain,
      isNew ? await treeOf?.(extent, verifier.control.records) : undefined,
    );
    const request = { chain, ...range, after: from ?? (resumedAt || range.after), check: true, sealsOnly };
    const job = { name: "inspect", settings: verifier.settingsFor(chain) } as const;
    for await (const { result } of scanPages(reader, request, job, options.signal)) {
      verifier.addPage(chain, result);
      options.onProgress?.(verifier.checked);
      if (verifier.facts.claims.length > CLAIMS_AT_ONCE) await checkClaims();
    }
  };

  const isControl = ({ chain }: ChainExtent): boolean => chain === CONTROL_CHAIN;
  const control = extents.find(isControl);
  if (control) await read(control);
  verifier.controlAtStart = control?.last_seq ?? 0;
  const others = extents.filter((extent) => !isControl(extent) && (scope.chains?.has(extent.chain) ?? true));
  for (const extent of others) await read(extent);
  // Whatever was erased or removed meanwhile is named by the control chain's new end.
  const later = others.length > 0 ? (await reader.chains()).find(isControl) : undefined;
  if (later) await read(later, control?.last_seq);
  await inform?.(verifier);
  await checkClaims();

  if (isWhole && !sealed && [...verifier.walks.values()].some((walk) => walk.hasSeals)) {
    const what =
      "The records are sealed, but audit_meta says that the store is not. New records would get no seal.";
    verifier.findings.addGeneral("edited_column", what);
  }
  for (const { reason, message } of await findingDamage) verifier.findings.addGeneral(reason, message);
  return { verifier, conclusion: new Conclusion(verifier) };
}

/** Checks the heads that `audit.heads` records give. One with no hash left was pruned, or is reported as missing. */
async function findLostClaims(
  reader: StoreReader,
  claims: Head[],
  lastSeqs: ReadonlyMap<string, number>,
  { lost }: Verifier,
): Promise<void> {
  let known = { chain: "", through: 0, hashes: new Map<number, string>() };
  claims.sort((a, b) => (a.chain === b.chain ? a.seq - b.seq : a.chain < b.chain ? -1 : 1));
  for (const [index, head] of claims.entries()) {
    const { chain, seq } = head;
    if (known.chain !== chain || known.through < seq) {
      const near = claims
        .slice(index, index + CLAIMS_SPAN)
        .findLast((one) => one.chain === chain && one.seq < seq + CLAIMS_SPAN);
      const through = near?.seq ?? seq;
      const found = await reader.hashes({ chain, after: seq - 1, through });
      known = { chain, through, hashes: new Map(found.map((one) => [one.seq, one.hash])) };
    }
    const hash = known.hashes.get(seq);
    const lastSeq = lastSeqs.get(chain) ?? 0;
    if (hash === undefined ? seq > lastSeq : hash !== head.hash) {
      lost.push({
        head,
        comparison: hash === undefined ? "cut" : "changed",
        source: "an audit.heads",
        lastSeq,
      });
    }
  }
}

/** Streams the chains of a store, all of them unless some are named, and checks what is derived from them. */
export async function verifyStore(
  trail: Trail,
  options: ToolOptions = {},
  chains?: readonly string[],
): Promise<Verification> {
  const only = chains && new Set([CONTROL_CHAIN, ...chains]);
  return (await walkStore(trail, { options, chains: only })).conclusion.report;
}

export interface Control {
  /** Ascending. */
  records: ControlRecord[];
  /** 0 if there is no control chain yet. */
  last_seq: number;
  /** The ids of the retired keys. */
  retired: Set<string>;
}

export function retiredBy(control: readonly ControlRecord[]): Set<string> {
  return new Set(
    control.flatMap(({ action, system }) => (action === "audit.key_retired" ? system.key_id : [])),
  );
}

/** Throws if the control chain fails its check, and that is not acknowledged. */
export async function readControl(trail: Trail): Promise<Control> {
  const { verifier, conclusion } = await walkStore(trail, { chains: new Set([CONTROL_CHAIN]) });
  const { report, trust } = conclusion;
  const last_seq = verifier.walks.get(CONTROL_CHAIN)?.lastSeq ?? 0;
  const [problem] = report.problems;
  const isChecked = !problem || (await isSealed(trail));
  if (problem && isChecked)
    throw refusal(
      `The record of erasures, removals and holds does not verify. ${problem.message}`,
      problem.reason,
    );
  const records = verifier.control.records.filter(({ seq }) => !isChecked || !trust.isForged(seq));
  return { records, last_seq, retired: retiredBy(records) };
}

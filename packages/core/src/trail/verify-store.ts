import { chainType } from "../format/chains.ts";
import type { Keyring } from "../format/keys.ts";
import type { Snapshot } from "../storage/sql/database.ts";
import { countAnchors } from "../storage/sql/executions.ts";
import { mapChain } from "../storage/sql/map-chain.ts";
import { listChains, readMeta } from "../storage/sql/scan.ts";
import { INSPECTED_FIELDS } from "../verify/inspect-rows.ts";
import type { Verification } from "../verify/report.ts";
import { Verifier, type VerifyOptions } from "../verify/verifier.ts";

/** Past it, numbers are read rounded, and a scan could not tell where to go on. */
const SEQ_LIMIT = Number.MAX_SAFE_INTEGER;

/** Streams the chains of a store, all of them unless some are named, and checks what is derived from them. */
export async function verifyStore(
  snapshot: Snapshot,
  keys: Keyring | undefined,
  options: VerifyOptions,
  onlyChains?: readonly string[],
): Promise<Verification> {
  const { store_id, sealed } = await readMeta(snapshot);
  const verifier = new Verifier(keys, options, { storeId: store_id });
  const { findings } = verifier;
  // Asked for now, so that a store can check itself alongside.
  const findingDamage = snapshot.findDamage?.();
  findingDamage?.catch(() => {});
  for (const chain of onlyChains ?? new Set(await listChains(snapshot))) {
    await checkChain(snapshot, verifier, String(chain), options);
  }
  if (!onlyChains) await checkRowCount(snapshot, verifier);
  if (!sealed && verifier.checked > 0 && findings.count === 0) {
    findings.addGeneral(
      "edited_column",
      "The records are sealed, but audit_meta says that the store is not. New records would get no seal.",
    );
  }
  for (const damage of (await findingDamage) ?? []) {
    findings.addGeneral("damaged_index", `The database fails its own check: ${damage}`);
  }
  return verifier.finish();
}

async function checkChain(
  snapshot: Snapshot,
  verifier: Verifier,
  chain: string,
  { signal, onProgress }: VerifyOptions,
): Promise<void> {
  const request = { chain, fields: INSPECTED_FIELDS, after: -SEQ_LIMIT, through: SEQ_LIMIT };
  const job = { name: "inspectRows", settings: verifier.inspectorSettings } as const;
  let anchors = 0;
  let lastSeq = 0;
  let isWhole = true;
  for await (const page of mapChain(snapshot, request, job, signal)) {
    for (const record of page.records) {
      verifier.add(record);
      lastSeq += 1 + record.skipped;
      if (record.fault || record.edit || record.seq !== lastSeq) isWhole = false;
    }
    anchors += page.anchors;
    onProgress?.(verifier.checked);
  }
  // After another fault the count would differ as well, and say nothing new.
  if (chainType(chain) !== "execution" || !isWhole) return;
  const counted = await countAnchors(snapshot, chain);
  if (counted === anchors) return;
  verifier.findings.addGeneral(
    "edited_column",
    `The chain ${chain} holds ${anchors} executions, but audit_chains counts ${counted}. The ` +
      "count was edited, or the chain's end was cut off.",
  );
}

/** A query can give a row that no walk along a chain comes to. */
async function checkRowCount({ all, tables }: Snapshot, { checked, findings }: Verifier): Promise<void> {
  const [{ total = 0 } = {}] = await all<{ total?: number }>(
    `SELECT count(*) AS total FROM ${tables.entries}`,
  );
  if (total === checked) return;
  findings.addGeneral(
    "unreadable",
    `The store has ${total} rows, but its chains have ${checked}. The rest have a chain or seq that no ` +
      "record can have.",
  );
}

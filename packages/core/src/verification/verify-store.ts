import { STEP_ACTIONS } from "../execution/state.ts";
import { chainType } from "../seal/chains.ts";
import { type ParsedParts, parseParts } from "../seal/entry.ts";
import type { Keyring } from "../seal/keys.ts";
import type { Snapshot } from "../stores/sql/database.ts";
import { countAnchors } from "../stores/sql/executions.ts";
import { findEditedColumn, ROW_FIELDS, type Row } from "../stores/sql/row.ts";
import { listChains, readMeta, scanChain } from "../stores/sql/scan.ts";
import type { Verification } from "./report.ts";
import { Verifier, type VerifyOptions } from "./verifier.ts";

/** Past it, numbers are read rounded, and a scan could not tell where to go on. */
const SEQ_LIMIT = Number.MAX_SAFE_INTEGER;

// Some drivers end a text at a NUL, as substr does. It then reads as before, but no query matches it.
const FILTERED = `concat(id, kind, action, outcome, tenant_id, route, audit_ref, parent_id, principal_id,
  request_id, target_type, target_id)`;
const HAS_NUL = `CASE WHEN substr(${FILTERED}, 1) <> ${FILTERED} THEN 1 END AS has_nul`;

type CheckedRow = Row & { has_nul: 1 | null };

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
  for (const damage of (await snapshot.findDamage?.()) ?? []) {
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
  const only = { where: `seq <= ${SEQ_LIMIT}`, values: [] };
  const request = { chain, fields: `${ROW_FIELDS}, ${HAS_NUL}`, after: -SEQ_LIMIT, only };
  let anchors = 0;
  let lastSeq = 0;
  let isWhole = true;
  for await (const rows of scanChain<CheckedRow>(snapshot, request, signal)) {
    for (const row of rows) {
      if (!checkRow(verifier, row) || row.seq !== ++lastSeq) isWhole = false;
      if (row.action === STEP_ACTIONS.anchor) anchors++;
    }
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

function checkRow(verifier: Verifier, row: CheckedRow): boolean {
  let parts: ParsedParts | undefined;
  let what: string | undefined = "holds texts that are no record";
  try {
    parts = parseParts(row);
    const column = findEditedColumn(row, parts);
    what = column && `has a column ${column} that its seal contradicts`;
  } catch {
    // Their seal says so, unless they were rehashed and there is no key.
  }
  what ??= row.has_nul ? "has a NUL in a column that queries filter on" : undefined;
  if (!verifier.add(row, parts?.envelope)) return false;
  if (what) verifier.findings.add(row.chain, row.seq, "edited_column", what);
  return !what;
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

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

/** Streams the chains of a store, all of them unless some are named, and checks what is derived from them. */
export async function verifyStore(
  snapshot: Snapshot,
  keys: Keyring | undefined,
  options: VerifyOptions,
  onlyChains?: readonly string[],
): Promise<Verification> {
  const verifier = new Verifier(keys, options, true);
  if (!verifier.isSameStore((await readMeta(snapshot)).store_id)) {
    verifier.findings.add("", 0, "wrong_store", "The checkpoint is of another store.");
  }
  for (const chain of onlyChains ?? (await listChains(snapshot))) {
    let anchors = 0;
    for await (const rows of scanChain<Row>(snapshot, { chain, fields: ROW_FIELDS }, options.signal)) {
      for (const row of rows) {
        checkRow(verifier, row);
        if (row.action === STEP_ACTIONS.anchor) anchors++;
      }
      options.onProgress?.(verifier.checked);
    }
    const counted = chainType(chain) === "execution" ? await countAnchors(snapshot, chain) : anchors;
    if (counted !== anchors) {
      const message = `The store counts ${counted} executions in ${chain}, but holds ${anchors}.`;
      verifier.findings.add("", 0, "edited_column", message);
    }
  }
  for (const damage of (await snapshot.findDamage?.()) ?? []) {
    verifier.findings.add("", 0, "damaged_index", `The database fails its own check: ${damage}`);
  }
  return verifier.finish();
}

function checkRow(verifier: Verifier, row: Row): void {
  let parts: ParsedParts | undefined;
  let column: string | undefined = "envelope";
  try {
    parts = parseParts(row);
    column = findEditedColumn(row, parts);
  } catch {
    // Texts that are no record. Their seal says so, unless they were rehashed and there is no key.
  }
  if (verifier.add(row, parts?.envelope) && column) {
    verifier.findings.add(
      row.chain,
      row.seq,
      "edited_column",
      `has a column ${column} that its seal contradicts`,
    );
  }
}

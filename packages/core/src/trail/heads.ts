import { type AuditError, notAvailable, writeFailed } from "../base/errors.ts";
import type { Head } from "../format/chains.ts";
import { type Checkpoint, type StoreHeads, signCheckpoint } from "../format/checkpoint.ts";
import type { Keyring } from "../format/keys.ts";
import type { Store } from "../ports/store.ts";
import { findHeadFault, readLastEntry, readVouchers } from "../storage/ledger/head.ts";
import type { ChainRow } from "../storage/sql/database.ts";
import { listChains, readMeta, type View } from "../storage/sql/scan.ts";
import type { ProblemReason } from "../verify/report.ts";

/**
 * Whether records must bear a seal before they are erased or pruned. The store's flag is not enough: turned
 * off under a writer that goes on sealing, it would get unchecked removals vouched for.
 */
export async function isSealing({ reader, ledger }: Store): Promise<boolean> {
  return (await reader.read(readMeta)).sealed !== 0 || (await ledger.checkedHeads()).heads.length > 0;
}

/** For a tool that only reads, and so cannot record a break: a head that fails its check is refused. */
export async function readCheckedHeads(view: View, keys: Keyring): Promise<StoreHeads> {
  const heads: Head[] = [];
  const { store_id, sealed } = await readMeta(view);
  for (const chain of sealed ? await listChains(view) : []) {
    const last = await readLastEntry(view, chain);
    const [row] = await view.all<ChainRow>(`SELECT vouchers FROM ${view.tables.chains} WHERE chain = ?`, [
      chain,
    ]);
    const fault = last && findHeadFault(last, readVouchers(row?.vouchers), keys);
    if (fault) {
      throw refusal(
        `No checkpoint was signed: record ${last.seq} of ${chain} ${fault.message}.`,
        fault.reason,
      );
    }
    if (last?.hash) heads.push({ chain, seq: last.seq, hash: last.hash });
  }
  return { store_id, heads };
}

/** For what we will not do to a trail that fails a check. */
export function refusal(message: string, reason: ProblemReason): AuditError {
  return writeFailed(message, { reason: reason === "unknown_key" ? reason : "tampered" });
}

export function checkpointOf(heads: StoreHeads, keys: Keyring): Checkpoint {
  if (heads.heads.length > 0) return signCheckpoint(heads, keys.current);
  throw notAvailable(
    "There is no sealed record to sign: the trail is empty, or enableChainIntegrity is off.",
    {
      reason: "nothing_sealed",
    },
  );
}

import { notAvailable, writeFailed } from "../errors.ts";
import type { Head } from "../seal/chains.ts";
import { type Checkpoint, type StoreHeads, signCheckpoint } from "../seal/checkpoint.ts";
import type { Keyring } from "../seal/keys.ts";
import { findHeadFault, readLastEntry, readVouchers } from "../stores/ledger/head.ts";
import type { ChainRow } from "../stores/sql/database.ts";
import { listChains, readMeta, type View } from "../stores/sql/scan.ts";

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
      throw writeFailed(`No checkpoint was signed: record ${last.seq} of ${chain} ${fault.message}.`, {
        reason: fault.reason === "unknown_key" ? "unknown_key" : "tampered",
      });
    }
    if (last?.hash) heads.push({ chain, seq: last.seq, hash: last.hash });
  }
  return { store_id, heads };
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

import type { Head } from "../../format/chains.ts";
import type { Entry } from "../../format/entry.ts";
import type { Keyring } from "../../format/keys.ts";
import { findSealFault, type SealFault } from "../../format/seal.ts";
import { ENTRY_FIELDS } from "../sql/row.ts";
import type { View } from "../sql/scan.ts";

/**
 * The head's mac under each key that its writer held, by key id. During a rotation it lets a process
 * that has only the old key check a head that was sealed with the new one.
 */
export type Vouchers = Record<string, string>;

export function readVouchers(json: string | undefined): Vouchers {
  try {
    return { ...JSON.parse(json ?? "{}") };
  } catch {
    return {};
  }
}

export async function readLastEntry({ all, tables }: View, chain: string): Promise<Entry | undefined> {
  const [last] = await all<Entry>(
    `SELECT ${ENTRY_FIELDS} FROM ${tables.entries} WHERE chain = ? ORDER BY seq DESC LIMIT 1`,
    [chain],
  );
  return last;
}

export function findHeadFault(last: Entry, vouchers: Vouchers, keys: Keyring): SealFault | undefined {
  const fault = findSealFault(last, keys);
  const isVouchedFor =
    fault?.reason === "unknown_key" &&
    keys.all.some((key) => vouchers[key.id] === key.recordMac(last.hash ?? ""));
  return isVouchedFor ? undefined : fault;
}

/** Whether a head that this process saw is still in the chain, or left it by a recorded pruning. */
export async function isAccountedFor({ all, tables }: View, seen: Head, keys: Keyring): Promise<boolean> {
  const [kept] = await all<Pick<Entry, "hash">>(
    `SELECT hash FROM ${tables.entries} WHERE chain = ? AND seq = ?`,
    [seen.chain, seen.seq],
  );
  if (kept) return kept.hash === seen.hash;
  const [pruning] = await all<Entry>(
    `SELECT ${ENTRY_FIELDS} FROM ${tables.entries} WHERE chain = ? AND seq > ? AND action = 'audit.pruned'
     ORDER BY seq DESC LIMIT 1`,
    [seen.chain, seen.seq],
  );
  // A key that is unknown here may be the new one of a rotation; verification has both and decides.
  if (!pruning || (findSealFault(pruning, keys)?.reason ?? "unknown_key") !== "unknown_key") return false;
  const { action, system } = JSON.parse(pruning.envelope);
  return action === "audit.pruned" && system?.seq >= seen.seq;
}

import { CONTROL_CHAIN } from "../format/chains.ts";
import type { Key } from "../format/keys.ts";
import type { ChainRange, StoreReader } from "../ports/reader.ts";
import { retireKey } from "./acknowledge.ts";
import { scanPages } from "./pages.ts";
import type { Trail } from "./trail.ts";

async function isSealedBy(reader: StoreReader, range: ChainRange, keyId: string | null): Promise<boolean> {
  for await (const { result } of scanPages(reader, range, { name: "entries" })) {
    if (result.entries.some(({ key_id }) => key_id !== keyId)) return false;
  }
  return true;
}

/**
 * Whether no other key has ever written to the trail. Otherwise the key file may have been put there by someone
 * who wants their own records trusted. An interrupted hand-over has written to the control chain alone.
 */
export async function isOnlyKey(reader: StoreReader, { id }: Key): Promise<boolean> {
  const keyId = (await reader.meta()).sealed ? id : null;
  const chains = (await reader.chains()).filter(({ chain }) => chain !== CONTROL_CHAIN);
  // The ends first, where a configured key shows at once.
  const ranges = [
    ...chains.map(({ chain, last_seq }) => ({ chain, after: last_seq - 1, through: last_seq })),
    ...chains.map(({ chain, first_seq, last_seq }) => ({ chain, after: first_seq - 1, through: last_seq })),
  ];
  for (const range of ranges) if (!(await isSealedBy(reader, range, keyId))) return false;
  return chains.length > 0;
}

/** The trail has both keys. The configured one then vouches for what the generated one sealed. */
export async function handOver(trail: Trail, generated: Key): Promise<void> {
  const order = {
    by: "sealtrail",
    reason: "A configured key took over from the generated one in secret.key",
  };
  await retireKey(trail, generated.id, order, { generated: true });
}

import { initFailed } from "../../base/errors.ts";
import { newStoreId } from "../../format/chains.ts";
import { type Key, type Keyring, unknownKeyMessage } from "../../format/keys.ts";
import type { Change, Database } from "../../ports/database.ts";
import type { StoreMeta } from "../../ports/reader.ts";
import type { StoreSettings } from "../../ports/store.ts";
import { FORMAT_VERSION } from "../../record/record.ts";

/** A store that this writer may write to. */
export interface Opened {
  meta: StoreMeta;
  keys: Keyring;
  /** The key that seals. Absent in a store without seals. */
  key: Key | undefined;
}

/** Makes a commit fail from the moment that its key is retired. */
export function unlessRetired({ key }: Opened): Change["unless"] {
  return key && { name: `key/${key.id}`, value: "retired" };
}

/** A writer needs a key that the store has had, so that a mistyped one cannot seal what nobody can verify. */
export async function admitKey(database: Database, opened: Opened): Promise<void> {
  const { key, keys } = opened;
  if (!key) return;
  const listed = await database.state("key/");
  const statusOf = ({ id }: Key): string | undefined => listed.get(`key/${id}`);
  if (statusOf(key) === "retired") {
    throw initFailed(
      `The key ${key.id} was retired, and seals nothing more. Set SEALTRAIL_SECRET_KEY to the store's current key.`,
      {
        reason: "retired_key",
      },
    );
  }
  if (statusOf(key) !== undefined) return;
  if (listed.size > 0 && !keys.all.some((one) => statusOf(one) === "active")) {
    const [name = ""] = [...listed].findLast(([, status]) => status === "active") ?? [];
    throw initFailed(
      `The key is wrong for this store: it is ${unknownKeyMessage(name.slice("key/".length))}.`,
      { reason: "unknown_key" },
    );
  }
  const state = { [`key/${key.id}`]: "active" };
  if (!(await database.write({ records: [], follows: [], state, unless: unlessRetired(opened) })))
    await admitKey(database, opened);
}

export async function openForWriting(
  database: Database,
  { createSealed, keys: readKeys }: StoreSettings,
): Promise<Opened> {
  const keys = readKeys();
  const meta = await database.open(
    createSealed === undefined
      ? undefined
      : { format_version: FORMAT_VERSION, store_id: newStoreId(), sealed: createSealed },
  );
  const opened = { meta, keys, key: meta.sealed ? keys.current : undefined };
  await admitKey(database, opened);
  return opened;
}

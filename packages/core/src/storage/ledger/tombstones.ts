import type { Key } from "../../format/keys.ts";
import type { ErasedSubject } from "../../ports/store.ts";
import type { Indexed } from "../../record/draft.ts";
import type { ErasablePart } from "../../record/record.ts";
import type { WriteContext } from "./chain-writer.ts";

// A tombstone is `token.mac`. The token finds a subject without naming them, and the mac covers
// `before_id`, which could otherwise be moved on to have later records erased.
interface Tombstone {
  subject: string;
  before_id: string;
}

function tokenOf(key: Key, id: string, tenant: string | undefined, targetType: string | undefined): string {
  return key.subjectMac(JSON.stringify([id, tenant ?? null, targetType ?? null]));
}

function tombstoneText(key: Key, token: string, beforeId: string): string {
  return `${token}.${key.subjectMac(`${token} ${beforeId}`)}`;
}

/** Under every key, for the processes that a rotation has not reached yet. */
export async function writeTombstones(
  { transaction, keys }: WriteContext,
  { id, tenant_id, targetTypes }: ErasedSubject,
  beforeId: string,
): Promise<void> {
  for (const key of keys.all) {
    for (const targetType of [undefined, ...targetTypes]) {
      await transaction.all(
        `INSERT INTO ${transaction.tables.tombstones} (subject, before_id) VALUES (?, ?)`,
        [tombstoneText(key, tokenOf(key, id, tenant_id, targetType), beforeId), beforeId],
      );
    }
  }
}

export type ErasureCheck = (record: Indexed) => readonly ErasablePart[];

/** Tells which parts of a late record belong to an erased subject; `undefined` if none of them can. */
export async function loadErasureCheck(
  { transaction, keys, guesses }: WriteContext,
  oldestId: string,
): Promise<ErasureCheck | undefined> {
  const later = `SELECT subject, before_id FROM ${transaction.tables.tombstones} WHERE before_id > ?`;
  guesses?.holds(`NOT EXISTS (${later})`, [oldestId]);
  const tombstones = guesses
    ? []
    : await transaction.all<Tombstone>(`${later} ORDER BY before_id`, [oldestId]);
  if (tombstones.length === 0) return undefined;
  const latest = new Map(tombstones.map((tombstone) => [tombstone.subject.split(".")[0], tombstone]));

  return ({ envelope, actor, content }) => {
    const wasErased = (id: string | undefined, targetType?: string): boolean =>
      id !== undefined &&
      keys.all.some((key) =>
        [undefined, envelope.tenant_id].some((tenant) => {
          const token = tokenOf(key, id, tenant, targetType);
          const found = latest.get(token);
          return (
            found &&
            envelope.id < found.before_id &&
            found.subject === tombstoneText(key, token, found.before_id)
          );
        }),
      );
    if (wasErased(actor.principal_id)) return ["actor", "content"];
    return wasErased(content.target?.id, content.target?.type) ? ["content"] : [];
  };
}

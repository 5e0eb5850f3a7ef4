import type { Key, Keyring } from "../../format/keys.ts";
import type { Change, Database, Tombstone } from "../../ports/database.ts";
import { type ErasedSubject, personalParts } from "../../ports/subject.ts";
import { canonicalJson } from "../../record/canonical.ts";
import type { Indexed, OpenedDraft } from "../../record/draft.ts";
import { idPrefixAt } from "../../record/id.ts";
import { ERASABLE_PARTS, type ErasablePart } from "../../record/record.ts";

/** How far one machine's clock may be ahead of another's. */
const CLOCK_SKEW_MS = 5 * 60_000;
/** Tombstones are kept at hand from this long before a batch, since a request's id is from its arrival. */
const LOOK_BACK_MS = 10 * 60_000;
const MAX_PARENTS = 10_000;

// A tombstone is `token.mac`. The token finds a subject without naming them, and the mac covers
// `before_id`, which could otherwise be moved on to have later records erased.
function tokenOf(
  key: Key,
  id: string | undefined,
  tenant: string | undefined,
  type: string | undefined,
  only: ErasablePart | undefined,
): string {
  return key.subjectMac(JSON.stringify([id ?? null, tenant ?? null, type ?? null, ...(only ? [only] : [])]));
}

function requestTokenOf(key: Key, recordId: string): string {
  return key.subjectMac(JSON.stringify({ request: recordId }));
}

function tombstoneText(key: Key, token: string, beforeId: string): string {
  return `${token}.${key.subjectMac(`${token} ${beforeId}`)}`;
}

/** Under every key, for the processes that a rotation has not reached yet. */
export function tombstonesFor(
  keys: Keyring,
  { id, tenant_id, targetTypes, parts, openRequests = [] }: ErasedSubject,
  beforeId: string,
): Tombstone[] {
  const only = parts.length === 1 ? parts[0] : undefined;
  const types = [undefined, ...(id === undefined ? [] : targetTypes)];
  return keys.all.flatMap((key) =>
    [
      ...types.map((type) => tokenOf(key, id, tenant_id, type, only)),
      ...openRequests.map((request) => requestTokenOf(key, request)),
    ].map((token) => ({ subject: tombstoneText(key, token, beforeId), before_id: beforeId })),
  );
}

function without({ parts, indexed }: OpenedDraft, wanted: readonly ErasablePart[]): OpenedDraft {
  const gone = wanted.filter((part) => parts[part] !== null);
  if (gone.length === 0) return { parts, indexed };
  const erased = ERASABLE_PARTS.filter(
    (part) => gone.includes(part) || indexed.envelope.erased?.includes(part),
  );
  const envelope = { ...indexed.envelope, erased };
  return {
    parts: {
      ...parts,
      ...Object.fromEntries(gone.map((part) => [part, null])),
      envelope: canonicalJson(envelope),
    },
    indexed: { ...indexed, ...Object.fromEntries(gone.map((part) => [part, {}])), envelope },
  };
}

/** Takes the parts of erased subjects out of records that were on their way at the time. */
export class LateErasure {
  readonly #database: Database;
  readonly #startedAt: number = Date.now();
  /** Requests whose event lost its content. Their own content may hold the same data. */
  readonly #parents: Set<string> = new Set();
  #known: { pastId: string; tombstones: Tombstone[] } | undefined;

  constructor(database: Database) {
    this.#database = database;
  }

  forget(): void {
    this.#known = undefined;
  }

  /** Gives the records as they may be stored, and the condition that no tombstone was missed. */
  async apply(
    records: OpenedDraft[],
    keys: Keyring,
  ): Promise<{ records: OpenedDraft[] } & Pick<Change, "tombstonesPast">> {
    if (records.length === 0) return { records };
    const [id = ""] = records.map(({ indexed }) => indexed.envelope.id).sort();
    let known = this.#known;
    if (!known || id < known.pastId) {
      const pastId = [id, idPrefixAt(Date.now() - LOOK_BACK_MS)].sort()[0] as string;
      this.#known = known = { pastId, tombstones: await this.#database.tombstones(pastId) };
    }
    const later = known.tombstones.filter(({ before_id }) => before_id > id);
    const tombstonesPast = { id, count: later.length };
    const live = later.filter(({ before_id }) =>
      records.some(({ indexed }) => this.#covers(before_id, indexed.envelope.id)),
    );
    return {
      records: live.length > 0 || this.#parents.size > 0 ? this.#erase(records, keys, live) : records,
      tombstonesPast,
    };
  }

  #erase(records: OpenedDraft[], keys: Keyring, tombstones: Tombstone[]): OpenedDraft[] {
    const byToken = new Map<string, Tombstone[]>();
    for (const one of tombstones)
      byToken.set(one.subject.slice(0, 64), [...(byToken.get(one.subject.slice(0, 64)) ?? []), one]);
    if (this.#parents.size > MAX_PARENTS) this.#parents.clear();
    const wanted = records.map(({ indexed }) => {
      const parts = byToken.size > 0 ? this.#partsOf(indexed, keys, byToken) : [];
      if (indexed.envelope.parent_id && parts.includes("content"))
        this.#parents.add(indexed.envelope.parent_id);
      return parts;
    });
    return records.map((record, index) =>
      without(
        record,
        (wanted[index] ?? []).concat(this.#parents.has(record.indexed.envelope.id) ? ["content"] : []),
      ),
    );
  }

  /** A tombstone from the future was made under a wrong clock, and says nothing of what this writer has recorded since. */
  #covers(beforeId: string, id: string): boolean {
    if (id >= beforeId) return false;
    const future = idPrefixAt(Date.now() + CLOCK_SKEW_MS);
    return (
      beforeId < future ||
      id > future ||
      (this.#startedAt <= Date.now() && id < idPrefixAt(this.#startedAt - CLOCK_SKEW_MS))
    );
  }

  #partsOf(
    { envelope, actor, content }: Indexed,
    keys: Keyring,
    byToken: Map<string, Tombstone[]>,
  ): ErasablePart[] {
    const isMarked = (key: Key, token: string): boolean =>
      (byToken.get(token) ?? []).some(
        ({ subject, before_id }) =>
          this.#covers(before_id, envelope.id) && subject === tombstoneText(key, token, before_id),
      );
    const personal = [undefined, ...ERASABLE_PARTS].flatMap((only) => {
      const wasErased = (id: string | undefined, type?: string): boolean =>
        keys.all.some((key) =>
          [...new Set([undefined, envelope.tenant_id])].some((tenant) =>
            isMarked(key, tokenOf(key, id, tenant, type, only)),
          ),
        );
      const parts = wasErased(undefined) ? ERASABLE_PARTS : personalParts(actor, content, wasErased);
      return parts.filter((part) => part === (only ?? part));
    });
    const wasOpen = keys.all.some((key) => isMarked(key, requestTokenOf(key, envelope.id)));
    return wasOpen ? [...personal, "content"] : personal;
  }
}

import { BoundedCache } from "../base/cache.ts";
import type { StoredEntry } from "../format/entry.ts";
import { type Key, Keyring, type Secrets } from "../format/keys.ts";
import { findSealFault, type SealFault } from "../format/seal.ts";
import type { AuditRecord, Envelope } from "../record/record.ts";
import { principalOf, targetsOf } from "./matching.ts";

export type HoldKey = "tenant_id" | "principal_id";

/** A legal hold as its record gives it. */
export interface HeldSubject {
  subject: string;
  target_types?: readonly string[];
}

/** Stands for an id in the control chain, which is never erased. It starts with its key's id. */
export function subjectToken(key: Key, field: string, id: string): string {
  return `${key.id}.${key.subjectMac(JSON.stringify(["control", field, id]))}`;
}

/** Plain data, so that the check can be made in the thread that reads the records. */
export interface RemovalCheckSettings {
  secrets: Secrets;
  /** Whether every record must bear a seal. */
  sealed: boolean;
  /** These keys' macs prove nothing. The caller verifies their records against the retirement's roots. */
  retired: readonly string[];
  holds: readonly HeldSubject[];
}

export interface Fault {
  reason: SealFault["reason"] | "edited_column";
  /** It completes "Record 7 ...". */
  message: string;
}

export type Named = Envelope & Pick<AuditRecord, "principal_id" | "via" | "target" | "targets">;

function fieldsOf(text: string | null): object {
  try {
    return Object(JSON.parse(text ?? "{}"));
  } catch {
    return {};
  }
}

/** A record without its seal. Of an edited one it gives what can still be read, to tell whose it is. */
export function readLeniently(
  { envelope, actor, content }: StoredEntry,
  withParts: boolean = true,
): AuditRecord {
  const record = fieldsOf(envelope) as AuditRecord;
  if (withParts) Object.assign(record, fieldsOf(actor), fieldsOf(content));
  if (typeof record.action !== "string") record.action = "";
  if (record.targets !== undefined) record.targets = [record.targets].flat().filter(Boolean);
  return record;
}

/** Tells whether a record may be erased or removed. */
export class RemovalCheck {
  readonly settings: RemovalCheckSettings;
  readonly #keys: Keyring;
  readonly #found: BoundedCache<string, HeldSubject[]> = new BoundedCache(10_000);

  constructor(settings: RemovalCheckSettings) {
    this.settings = settings;
    this.#keys = new Keyring(settings.secrets);
  }

  holdsOn(key: HoldKey, id: string | undefined): HeldSubject[] {
    const { holds } = this.settings;
    if (id === undefined || holds.length === 0) return [];
    let found = this.#found.get(key + id);
    if (!found) {
      const tokens = this.#keys.all.map((one) => subjectToken(one, key, id));
      found = holds.filter(({ subject }) => tokens.includes(subject));
      this.#found.set(key + id, found);
    }
    return found;
  }

  /** A person's hold covers what they did, what they did for another, and what was done to them. */
  isHeld(record: Named): boolean {
    const onPerson = (id: string | undefined): HeldSubject[] => this.holdsOn("principal_id", id);
    return (
      this.holdsOn("tenant_id", record.tenant_id).length > 0 ||
      onPerson(principalOf(record, record)).length > 0 ||
      onPerson(record.via?.id).length > 0 ||
      targetsOf(record).some(({ type, id }) => onPerson(id).some((hold) => hold.target_types?.includes(type)))
    );
  }

  /** To remove a record that was edited to qualify would destroy evidence, with our seal on it. */
  findFault(entry: Omit<StoredEntry, "id" | "kind">): Fault | undefined {
    const { sealed, retired } = this.settings;
    const keys = retired.includes(entry.key_id ?? "") ? undefined : this.#keys;
    const fault = sealed ? findSealFault(entry, keys) : undefined;
    return fault ?? (entry.edit ? { reason: "edited_column", message: entry.edit } : undefined);
  }
}

import type { Keyring } from "../format/keys.ts";
import type { ControlRecord } from "../record/control.ts";
import type { Inspected } from "./inspect.ts";
import { parseControlRecord } from "./system-records.ts";

export type Retirement = Extract<ControlRecord, { action: "audit.key_retired" }>;

interface ControlEntry extends Pick<Inspected, "seq" | "hash" | "prev_hash" | "key_id"> {
  isSound: boolean;
  record: ControlRecord | undefined;
}

export interface ControlTrust {
  /** The records that may acknowledge a finding or vouch for others, ascending. */
  trusted: ControlRecord[];
  /** By key id. */
  retirements: Map<string, Retirement>;
  isTrusted(seq: number): boolean;
  /** Whether a record fails its check, or was sealed with a key that had been retired. */
  isForged(seq: number): boolean;
}

/** The records of the control chain, which are judged together once all are read. */
export class ControlChain {
  readonly #entries: Map<number, ControlEntry> = new Map();

  /** Ascending, whatever their standing. */
  get records(): ControlRecord[] {
    return this.#sorted().flatMap(({ record }) => record ?? []);
  }

  /** Gives the record, if it is new and well formed. */
  add({ seq, hash, prev_hash, key_id, fault, system }: Inspected): ControlRecord | undefined {
    if (this.#entries.get(seq)?.isSound) return undefined;
    const record = system === undefined ? undefined : parseControlRecord(seq, system);
    this.#entries.set(seq, { seq, hash, prev_hash, key_id, isSound: !fault, record });
    return record;
  }

  /** `signed` holds the hashes of the control heads in trusted checkpoints, which count where there are no keys. */
  judge(keys: Keyring | undefined, signed: ReadonlySet<string | null>): ControlTrust {
    const entries = this.#sorted();
    // A retired key may be a leaked one, so nothing that it seals later counts, least of all a retirement.
    const distrusted = new Set<string | null>();
    const forged = new Set<number>();
    for (const { seq, key_id, isSound, record } of entries) {
      if (!isSound || distrusted.has(key_id)) forged.add(seq);
      else if (record?.action === "audit.key_retired") distrusted.add(record.system.key_id);
    }

    const trusted: ControlRecord[] = [];
    const retirements = new Map<string, Retirement>();
    let next: ControlEntry | undefined;
    for (const entry of entries.reverse()) {
      const { seq, hash, key_id, record } = entry;
      const isLinked = next?.seq === seq + 1 && next.prev_hash === hash;
      const isVouched = keys
        ? keys.find(key_id) !== undefined || (isLinked && retirements.has(key_id as string))
        : isLinked || signed.has(hash);
      next = isVouched && !forged.has(seq) ? entry : undefined;
      if (!next || !record) continue;
      trusted.push(record);
      if (record.action === "audit.key_retired") retirements.set(record.system.key_id, record);
    }
    const seqs = new Set(trusted.map(({ seq }) => seq));
    return {
      trusted: trusted.reverse(),
      retirements,
      isTrusted: (seq) => seqs.has(seq),
      isForged: (seq) => forged.has(seq),
    };
  }

  #sorted(): ControlEntry[] {
    return [...this.#entries.values()].sort((a, b) => a.seq - b.seq);
  }
}

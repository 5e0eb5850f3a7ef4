import { chainType } from "../format/chains.ts";
import type { Entry } from "../format/entry.ts";
import { Keyring, type Secrets } from "../format/keys.ts";
import { findSealFault, type SealFault } from "../format/seal.ts";
import { type Envelope, ERASABLE_PARTS, type ErasablePart } from "../record/record.ts";

/** What a record shows on its own, and all that the walk along its chain needs of it. It can cross threads. */
export interface Inspected extends Pick<Entry, "chain" | "seq" | "prev_hash" | "hash"> {
  fault: SealFault | undefined;
  /** Parts that were sealed, and are gone. */
  absent: ErasablePart[] | undefined;
  /** The envelope of a system record. */
  system: string | undefined;
  /** What is wrong with a row's derived columns. */
  edit: string | undefined;
  /** How many plain records were left out just before this one. They link it to the one before them. */
  skipped: number;
}

/** What another thread needs to inspect records for a verifier. */
export interface InspectorSettings {
  secrets: Secrets | undefined;
  /** By chain, the record that a checkpoint signs. */
  signedSeqs: [string, number][];
}

/** Does the costly part of a verification, which needs no knowledge of other pages. */
export class Inspector {
  readonly #keys: Keyring | undefined;
  readonly #signedSeqs: ReadonlyMap<string, number>;

  constructor(keys: Keyring | undefined, signedSeqs: InspectorSettings["signedSeqs"] = []) {
    this.#keys = keys;
    this.#signedSeqs = new Map(signedSeqs);
  }

  static from({ secrets, signedSeqs }: InspectorSettings): Inspector {
    return new Inspector(secrets && new Keyring(secrets), signedSeqs);
  }

  /** Leaves out the inside of each run of plain, linked records, of which the walk needs only the number. */
  condense(records: readonly Inspected[]): Inspected[] {
    const kept: Inspected[] = [];
    let runLength = 0;
    let before: Inspected | undefined;
    for (const record of records) {
      const isPlain = this.#isPlain(record);
      runLength = isPlain && before && follows(record, before) ? runLength + 1 : 1;
      if (runLength > 2) {
        kept.pop();
        record.skipped = runLength - 2;
      }
      kept.push(record);
      before = isPlain ? record : undefined;
    }
    return kept;
  }

  inspect(entry: Entry, kind: Envelope["kind"] | undefined, edit?: string): Inspected {
    const { chain, seq, prev_hash, hash } = entry;
    const isWhole = !isAbsent(entry, "actor") && !isAbsent(entry, "content");
    return {
      chain,
      seq,
      prev_hash,
      hash,
      fault: findSealFault(entry, this.#keys) ?? findLooseEnd(entry),
      absent: isWhole ? undefined : ERASABLE_PARTS.filter((part) => isAbsent(entry, part)),
      system: kind === "system" ? entry.envelope : undefined,
      edit,
      skipped: 0,
    };
  }

  /** Whether a forgery of this record would show: by its mac, or by the checkpoint further on. */
  isVouchable({ chain, seq }: Entry): boolean {
    return this.#keys !== undefined || seq <= (this.#signedSeqs.get(chain) ?? 0);
  }

  #isPlain({ chain, seq, fault, absent, system, edit }: Inspected): boolean {
    // A write-only sink may get records twice, and it takes each one's hash to tell.
    return !(
      fault ||
      absent ||
      system ||
      edit ||
      this.#signedSeqs.get(chain) === seq ||
      chainType(chain) === "run"
    );
  }
}

function follows(later: Inspected, earlier: Inspected): boolean {
  return later.chain === earlier.chain && later.seq - 1 === earlier.seq && later.prev_hash === earlier.hash;
}

function isAbsent(entry: Entry, part: ErasablePart): boolean {
  return entry[part] === null && Boolean(entry[`${part}_digest`]);
}

/** What no writer of ours leaves, and the hash does not cover. */
function findLooseEnd(entry: Entry): SealFault | undefined {
  if (!(entry.seq >= 1)) return { reason: "edited", message: "has a number that no record can have" };
  for (const part of ERASABLE_PARTS) {
    if (entry[part] !== null) continue;
    const digest = entry[`${part}_digest`];
    if (digest === "" || (digest === null && entry[`${part}_salt`] !== null)) {
      return {
        reason: "edited",
        message: `was sealed without ${part} fields, but has a salt or digest for them`,
      };
    }
  }
  return undefined;
}

import { type Range, RangeSet } from "../base/ranges.ts";
import {
  type Checkpoint,
  isSignedBy,
  readCheckpoint,
  readPublicKey,
  readPublicKeys,
} from "../format/checkpoint.ts";
import { type Keyring, unknownKeyMessage } from "../format/keys.ts";
import type { Findings } from "./findings.ts";
import { MAX_LISTED, printable } from "./problems.ts";
import type { CheckpointReport, Removal } from "./report.ts";

export type OneOrMore<Item> = Item | readonly Item[];

export function listOf<Item>(given: OneOrMore<Item> | undefined): Item[] {
  return given === undefined ? [] : Array.isArray(given) ? [...given] : [given as Item];
}

/** Oldest first, and each once. */
export function readCheckpoints(given: OneOrMore<Checkpoint | string> | undefined): Checkpoint[] {
  const byText = new Map(
    listOf(given)
      .map(readCheckpoint)
      .map((one) => [JSON.stringify(one), one]),
  );
  return [...byText.values()].sort((a, b) => (a.time < b.time ? -1 : Number(a.time > b.time)));
}

/** Whose signatures count: the public keys that were given, or else those of the secret keys. */
export class Signers {
  readonly #keys: Keyring | undefined;
  readonly #given: string[];
  readonly #byId: Map<string, string> = new Map();

  constructor(keys: Keyring | undefined, publicKeys: OneOrMore<string> | undefined) {
    this.#keys = keys;
    this.#given = listOf(publicKeys).flatMap(readPublicKeys);
  }

  /** For a retired key, whose secret may be gone. */
  admit(keyId: string, publicKey: string): void {
    this.#byId.set(keyId, publicKey);
  }

  /** The raw public key that signed it, if that is one of ours. */
  signerOf(checkpoint: Checkpoint): string | undefined {
    return this.#candidates(checkpoint).find((publicKey) => isSignedBy("checkpoint", checkpoint, publicKey));
  }

  /** Says why a checkpoint has no signer. */
  reportUnsigned(checkpoint: Checkpoint, findings: Findings): void {
    const { public_key, key_id, time } = checkpoint;
    const isBad =
      public_key === undefined
        ? this.#candidates(checkpoint).length > 0
        : !isSignedBy("checkpoint", checkpoint, public_key);
    if (isBad) {
      const cause =
        public_key === undefined ? ", or the public key is not that of the key that signed it" : "";
      findings.addGeneral(
        "bad_checkpoint",
        `The checkpoint's signature does not hold, so it was not used. It was changed${cause}.`,
        checkpoint,
      );
    } else if (this.#given.length > 0) {
      const signer = `the key ${JSON.stringify(key_id)}, whose public key was not given`;
      findings.addGeneral(
        "unknown_key",
        `The checkpoint of ${time} was signed by ${signer}. If the key was rotated, add its public key. If not, the checkpoint is a forgery.`,
        checkpoint,
      );
    } else if (this.#keys)
      findings.addGeneral("unknown_key", `The checkpoint is ${unknownKeyMessage(key_id)}.`, checkpoint);
    else findings.addGeneral("unvouched", "The checkpoint cannot be used without its public key.");
  }

  #candidates({ key_id }: Checkpoint): string[] {
    if (this.#given.length > 0) return this.#given;
    const key = this.#keys?.find(key_id);
    if (key && !this.#byId.has(key_id)) this.admit(key_id, readPublicKey(key.publicKey()));
    return listOf(this.#byId.get(key_id));
  }
}

/** A recorded removal, and where its record stands. */
export interface RemovalEvent extends Omit<Removal, "records"> {
  at: { chain: string; seq: number };
  ranges(): Iterable<Range>;
}

export interface CheckpointOutcome {
  checkpoint: Checkpoint;
  holds: boolean;
  proven: number;
  /** It has no roots, and records that it signed were removed. */
  isPartial?: boolean;
}

function countUpTo(ranges: readonly Range[], seq: number): number {
  return ranges.reduce((sum, [first, last]) => sum + Math.max(Math.min(last, seq) - first + 1, 0), 0);
}

/** Says what each checkpoint proves, and what was lawfully removed after the oldest. */
export function describeCheckpoints(
  outcomes: readonly CheckpointOutcome[],
  events: readonly RemovalEvent[],
): { checkpoints: CheckpointReport[]; removals: Removal[] } {
  const tallies = outcomes.map((outcome) => {
    const seqs = new Map(outcome.checkpoint.heads.map(({ chain, seq }) => [chain, seq]));
    return { ...outcome, seqs, removed_since: 0, pruned_since: 0 };
  });
  const removals: Removal[] = [];
  for (const { at, ranges: read, ...removal } of events) {
    const earlier = tallies.filter(({ seqs }) => (seqs.get(at.chain) ?? 0) < at.seq);
    if (earlier.length === 0) continue;
    const { ranges } = new RangeSet(read());
    const records = countUpTo(ranges, Number.POSITIVE_INFINITY);
    if (removals.length < MAX_LISTED) removals.push({ ...removal, records });
    for (const tally of earlier) {
      const seq = tally.seqs.get(removal.chain) ?? 0;
      const count = seq >= (ranges.at(-1)?.[1] ?? 0) ? records : countUpTo(ranges, seq);
      tally[removal.action === "audit.pruned" ? "pruned_since" : "removed_since"] += count;
    }
  }
  const checkpoints = tallies.map(
    ({ checkpoint: { time, key_id }, holds, proven, isPartial, removed_since, pruned_since }) => {
      const sentences = [
        holds
          ? `The checkpoint of ${time} proves that ${proven} of its records are unchanged since then.`
          : `The checkpoint of ${time} does not hold for all that it signed. It still proves ${proven} records.`,
        isPartial && "It has no roots, so it cannot prove a chain that has had records removed.",
        removed_since > 0 && `Recorded erasures and removals among them since: ${removed_since}.`,
        pruned_since > 0 && `Pruned since, by recorded orders: ${pruned_since}.`,
      ];
      return {
        time,
        key_id,
        holds,
        proven,
        removed_since,
        pruned_since,
        message: printable(sentences.filter(Boolean).join(" ")),
      };
    },
  );
  return { checkpoints, removals };
}

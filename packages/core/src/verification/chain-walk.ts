import { type Envelope, ERASABLE_PARTS, type ErasablePart, type SystemFacts } from "../record/record.ts";
import { chainType, type Head } from "../seal/chains.ts";
import type { Entry } from "../seal/entry.ts";
import type { Keyring } from "../seal/keys.ts";
import { findSealFault } from "../seal/seal.ts";
import type { ChainReport, Findings } from "./report.ts";

/** More than any batch, which is what a write-only sink may be offered again. */
const REPEAT_WINDOW = 4096;

export interface WalkContext {
  findings: Findings;
  keys: Keyring | undefined;
  /** The records come in order, and none should be missing. */
  complete: boolean;
  /** Says whether this is the store that the other chains, and any checkpoint, belong to. */
  isSameStore(chain: string, storeId: string | null): boolean;
}

/** Checks one chain, a record at a time. Its memory grows only with the erased parts. */
export class ChainWalk {
  readonly #context: WalkContext;
  readonly #chain: string;
  /** What a checkpoint with a good signature says of this chain. */
  readonly #signed: Head | undefined;
  /** Parts that are gone and that no vouched `audit.erased` has named yet; true if an unvouched one has. */
  readonly #absent: Record<ErasablePart, Map<number, boolean>> = { actor: new Map(), content: new Map() };
  readonly #recentHashes: (string | null)[] | undefined;
  #first: Pick<Entry, "seq" | "prev_hash"> | undefined;
  #last: Pick<Entry, "seq" | "hash"> | undefined;
  #prefix: "unrecorded" | "forged" | "recorded" = "unrecorded";
  #matchesCheckpoint: boolean = false;

  constructor(context: WalkContext, chain: string, signed: Head | undefined) {
    this.#context = context;
    this.#chain = chain;
    this.#signed = signed;
    this.#recentHashes = chainType(chain) === "run" ? [] : undefined;
  }

  get hasAbsentParts(): boolean {
    return this.#absent.actor.size + this.#absent.content.size > 0;
  }

  /** Says whether the entry's own seal holds. */
  add(entry: Entry, envelope: Envelope | undefined): boolean {
    const { findings, keys, complete } = this.#context;
    const { chain, seq } = entry;
    const fault = findSealFault(entry, keys);
    if (!fault && complete && this.#isRepeat(entry)) return true;
    if (complete) this.#follow(entry, !fault);
    else this.#span(entry);
    if (fault) findings.add(chain, seq, fault.reason, fault.message);
    for (const part of ERASABLE_PARTS) {
      if (entry[part] === null && entry[`${part}_digest`]) this.#absent[part].set(seq, false);
    }
    // An unknown key is reported once, and not again as a forgery of all that it sealed.
    const isVouchedFor = fault
      ? fault.reason === "unknown_key"
      : Boolean(keys) || seq <= (this.#signed?.seq ?? 0);
    if (envelope?.kind === "system" && envelope.system) this.readHistory(seq, envelope, isVouchedFor);
    return !fault;
  }

  /** Takes in what a system record says about this chain. Its facts may be anything, if it is forged. */
  readHistory(seq: number, { action, system, time }: Envelope, isVouchedFor: boolean): void {
    const { findings, isSameStore } = this.#context;
    const chain = this.#chain;
    if (action === "audit.erased") {
      for (const part of ERASABLE_PARTS) {
        for (const erased of [(system as SystemFacts[typeof action])[part]].flat()) {
          if (isVouchedFor) this.#absent[part].delete(erased);
          else if (this.#absent[part].has(erased)) this.#absent[part].set(erased, true);
        }
      }
    } else if (action === "audit.pruned") {
      const pruned = system as SystemFacts[typeof action];
      const isThePrefix =
        pruned.seq + 1 === this.#first?.seq && (pruned.hash ?? null) === this.#first.prev_hash;
      if (!isThePrefix || this.#prefix === "recorded") return;
      this.#prefix = isVouchedFor ? "recorded" : "forged";
      if (!isSameStore(chain, pruned.store_id))
        findings.add(chain, seq, "wrong_store", "belongs to another store");
    } else if (action === "audit.break") {
      const { reason, seq: at } = system as SystemFacts[typeof action];
      findings.add(
        chain,
        seq,
        "break",
        `is a break: a writer found the chain changed at record ${at} (${reason})`,
      );
    } else if (action === "audit.gap") {
      findings.gaps.push({ ...(system as SystemFacts[typeof action]), chain, seq });
    } else if (action === "audit.started" || action === "audit.stopped") {
      const { run_id } = system as SystemFacts[typeof action];
      if (action === "audit.stopped") findings.runs.delete(run_id);
      else findings.runs.set(run_id, { chain, seq, run_id, started: time });
    }
  }

  finish(): ChainReport {
    const { findings, complete } = this.#context;
    const chain = this.#chain;
    const firstSeq = this.#first?.seq ?? 0;
    const lastSeq = this.#last?.seq ?? 0;
    this.#reportAbsentParts();
    if (complete && firstSeq > 1 && this.#prefix !== "recorded") {
      const forged = this.#prefix === "forged";
      const why = forged ? "neither a key nor the checkpoint vouches for the" : "there is no";
      const what = `is missing, with all before record ${firstSeq}, and ${why} audit.pruned that names them`;
      findings.add(chain, 1, forged ? "forged_pruning" : "unrecorded_pruning", what, firstSeq - 1);
    }
    const signedSeq = this.#signed?.seq ?? 0;
    if (signedSeq > lastSeq && lastSeq === 0) {
      findings.add(
        chain,
        1,
        "chain_removed",
        "is missing with its whole chain, which the checkpoint has",
        signedSeq,
      );
    } else if (signedSeq > lastSeq) {
      const what = `is missing: the checkpoint goes on to ${signedSeq}. The end was cut off, or a backup restored`;
      findings.add(chain, lastSeq + 1, "cut_off", what, signedSeq);
    }
    const intact = findings.intactThrough(chain, lastSeq);
    const vouched = this.#matchesCheckpoint && intact >= signedSeq ? signedSeq : 0;
    return {
      chain,
      first_seq: firstSeq,
      last_seq: lastSeq,
      intact_through: intact,
      vouched_through: vouched,
    };
  }

  #isRepeat({ seq, hash }: Entry): boolean {
    return seq <= (this.#last?.seq ?? 0) && this.#recentHashes?.[seq % REPEAT_WINDOW] === hash;
  }

  #span(entry: Entry): void {
    if (!this.#first || entry.seq < this.#first.seq) this.#first = entry;
    if (!this.#last || entry.seq > this.#last.seq) this.#last = entry;
  }

  /** A record whose own seal fails is reported for that alone, and not for its links as well. */
  #follow(entry: Entry, isSound: boolean): void {
    const { findings, isSameStore } = this.#context;
    const { chain, seq } = entry;
    const last = this.#last;
    if (last && seq <= last.seq) {
      findings.add(chain, seq, "out_of_order", `stands after record ${last.seq}: it was moved or inserted`);
      return;
    }
    if (last && seq > last.seq + 1) {
      findings.add(chain, last.seq + 1, "missing", `is missing: the next is ${seq}`, seq - 1);
    } else if (last && isSound && last.hash !== null && entry.prev_hash !== last.hash) {
      findings.add(chain, last.seq, "broken_link", "is not the record that the next one was sealed after");
    } else if (seq === 1 && isSound && !isSameStore(chain, entry.prev_hash)) {
      findings.add(chain, seq, "wrong_store", "belongs to another store");
    }
    this.#compareWithCheckpoint(seq, entry.hash);
    if (!last) this.#compareWithCheckpoint(seq - 1, entry.prev_hash);
    this.#first ??= entry;
    this.#last = { seq, hash: isSound ? entry.hash : null };
    if (this.#recentHashes) this.#recentHashes[seq % REPEAT_WINDOW] = entry.hash;
  }

  #compareWithCheckpoint(seq: number, hash: string | null): void {
    if (seq !== this.#signed?.seq) return;
    this.#matchesCheckpoint = hash === this.#signed.hash;
    if (this.#matchesCheckpoint) return;
    const what = "is not the one in the checkpoint: the chain was rehashed, or rolled back and written again";
    this.#context.findings.add(this.#chain, seq, "rolled_back", what);
  }

  #reportAbsentParts(): void {
    for (const part of ERASABLE_PARTS) {
      for (const [seq, isNamed] of this.#absent[part]) {
        const why = isNamed ? "neither a key nor the checkpoint vouches for the" : "there is no";
        const what = `has lost its ${part} fields, and ${why} audit.erased that names them`;
        this.#context.findings.add(this.#chain, seq, isNamed ? "forged_erasure" : "unrecorded_erasure", what);
      }
    }
  }
}

import { CONTROL_CHAIN, chainType } from "../format/chains.ts";
import type { Checkpoint, SignedHead } from "../format/checkpoint.ts";
import type { Stub } from "../format/entry.ts";
import type { Keyring } from "../format/keys.ts";
import { NO_HASH } from "../format/merkle.ts";
import type { SignerTree } from "./chain-trees.ts";
import { ChainWalk } from "./chain-walk.ts";
import { type OneOrMore, readCheckpoints, Signers } from "./checkpoints.ts";
import { ControlChain } from "./control.ts";
import { Findings } from "./findings.ts";
import type { Standing } from "./history.ts";
import type { ChainStub, Inspected, InspectedPage, InspectorSettings } from "./inspect.ts";
import type { LostHead } from "./lost-heads.ts";
import type { Problem } from "./report.ts";
import { SystemFacts } from "./system-facts.ts";

export interface VerifyOptions {
  /** Checkpoints, or their JSON texts. With one, a cut-off end and a rollback show too. */
  checkpoint?: OneOrMore<Checkpoint | string>;
  /** PEM, of each key that signed a checkpoint. With it, no secret is used. */
  publicKey?: OneOrMore<string>;
  signal?: AbortSignal;
  /** Hears the number of records checked so far. */
  onProgress?(checked: number): void;
}

export interface ToolOptions extends VerifyOptions {
  /** What is wrong with the place where the checkpoints are kept. */
  placeProblems?: readonly Pick<Problem, "reason" | "message">[];
  /** How well that place protects them. */
  placeNotes?: readonly string[];
  /** Hears each record's hash as it is checked, or `null` if the record fails. */
  onHash?(chain: string, seq: number, hash: string | null): void;
}

export interface StoreScope {
  storeId: string;
  /** Default: all. */
  chains?: ReadonlySet<string>;
  /** For a signer. A break or a lost `audit.heads` does not stop one, since what it signs still shows them. */
  isSigning?: boolean;
}

/** Some records, a whole export, or a store. */
export type Scope = "selection" | "export" | StoreScope;

/** Takes in records from any source. `conclude` then judges them by the keys, the checkpoints, or both. */
export class Verifier {
  readonly keys: Keyring | undefined;
  readonly scope: Scope;
  readonly options: ToolOptions;
  readonly signers: Signers;
  readonly checkpoints: Checkpoint[];
  /** Those whose signature holds, and which are of this store. */
  readonly trusted: Set<Checkpoint> = new Set();
  readonly findings: Findings = new Findings();
  readonly facts: SystemFacts = new SystemFacts(this.findings);
  readonly control: ControlChain = new ControlChain();
  readonly walks: Map<string, ChainWalk> = new Map();
  readonly lost: LostHead[] = [];
  checked: number = 0;
  /** Records that are newer than every checkpoint. */
  uncovered: number = 0;
  /** Later records of the control chain were written during the walk, and may name heads past its end. */
  controlAtStart: number = Number.POSITIVE_INFINITY;
  readonly #heads: Map<string, SignedHead[]> = new Map();
  readonly #signedSeqs: Map<string, number> = new Map();

  constructor(keys: Keyring | undefined, options: ToolOptions, scope: Scope) {
    this.keys = keys;
    this.scope = scope;
    this.options = options;
    this.signers = new Signers(keys, options.publicKey);
    this.checkpoints = readCheckpoints(options.checkpoint);
    for (const { reason, message } of options.placeProblems ?? []) this.findings.addGeneral(reason, message);
    for (const checkpoint of this.checkpoints) {
      this.#expect(checkpoint.heads);
      this.trustIfSigned(checkpoint);
    }
  }

  /** Says whether the signature holds. */
  trustIfSigned(checkpoint: Checkpoint): boolean {
    if (this.trusted.has(checkpoint)) return true;
    if (this.signers.signerOf(checkpoint) === undefined) return false;
    const { scope } = this;
    if (scope === "selection" || (scope !== "export" && scope.storeId !== checkpoint.store_id)) return true;
    this.trusted.add(checkpoint);
    for (const { chain, seq } of checkpoint.heads)
      this.#signedSeqs.set(chain, Math.max(seq, this.signedSeq(chain)));
    return true;
  }

  signedSeq(chain: string): number {
    return this.#signedSeqs.get(chain) ?? 0;
  }

  /** `signer` counts only at the first call for a chain. */
  walk(chain: string, signer?: SignerTree): ChainWalk {
    let walk = this.walks.get(chain);
    if (!walk) {
      const { findings, scope } = this;
      const source = typeof scope === "string" ? scope : "store";
      const heads = source === "selection" ? [] : (this.#heads.get(chain) ?? []);
      const history = this.facts.history(chain);
      walk = new ChainWalk({ chain, findings, history, heads, source, signer });
      this.walks.set(chain, walk);
    }
    return walk;
  }

  settingsFor(chain: string): InspectorSettings {
    const { trees, wanted } = this.walk(chain);
    return {
      secrets: this.keys?.secrets(),
      trees: trees.plans,
      wanted: this.options.onHash ? "all" : [...wanted],
    };
  }

  add(item: Inspected | ChainStub): void {
    this.#add(this.walk(item.chain), item);
  }

  addPage(chain: string, { items, skipped, subtrees }: InspectedPage): void {
    const walk = this.walk(chain);
    for (const item of items) this.#add(walk, item);
    for (const [at, seq] of skipped.seqs.entries())
      walk.noteStub({ seq, hash: skipped.hashes.slice(at * NO_HASH.length, (at + 1) * NO_HASH.length) });
    walk.trees.addSubtrees(subtrees);
  }

  /** Reads what a system record says, and does not count it among the records. */
  read(record: Inspected): void {
    const { chain, seq, fault, system } = record;
    if (chain === CONTROL_CHAIN) {
      const parsed = this.control.add(record);
      if (parsed?.action === "audit.removed")
        this.facts.history(parsed.system.chain).stubs.addRemoval(parsed);
      else if (parsed && "heads" in parsed.system && !fault) this.#expect(parsed.system.heads);
    }
    const isSigning = typeof this.scope === "object" && this.scope.isSigning;
    if (system) this.facts.read(record, this.standing(chain, seq, Boolean(fault)), !isSigning);
  }

  standing(chain: string, seq: number, isForged: boolean): Standing {
    // A chain with no seals, or with neither key nor checkpoint, fails as a whole and not once more for each erasure.
    if (isForged) return this.walks.get(chain)?.hasSeals === false ? "vouched" : "forged";
    return this.keys || this.trusted.size === 0 || seq <= this.signedSeq(chain) ? "vouched" : "unvouched";
  }

  /** Each run that wrote to a write-only sink is a store of its own. */
  isOwnStore(chain: string): boolean {
    return this.scope === "export" && chainType(chain) === "run";
  }

  #add(walk: ChainWalk, item: Inspected | Stub): void {
    if (!("fault" in item)) return void walk.addStub(item);
    const { chain, seq, skipped } = item;
    this.options.onHash?.(chain, seq, item.fault ? null : item.hash);
    if (!walk.add(item)) return;
    this.checked += 1 + skipped;
    if (seq > this.signedSeq(chain)) this.uncovered += 1 + skipped;
    this.read(item);
  }

  #expect(heads: readonly SignedHead[]): void {
    for (const head of heads) {
      const known = this.#heads.get(head.chain) ?? [];
      known.push(head);
      this.#heads.set(head.chain, known);
    }
  }
}

import { chainType } from "../format/chains.ts";
import { type Checkpoint, isSignedBy, readCheckpoint, readPublicKey } from "../format/checkpoint.ts";
import { GENERATED_KEY_NOTE, type Keyring, unknownKeyMessage } from "../format/keys.ts";
import { ChainWalk, type WalkContext } from "./chain-walk.ts";
import { Findings } from "./findings.ts";
import type { Inspected, InspectorSettings } from "./inspect.ts";
import type { Verification } from "./report.ts";

export interface VerifyOptions {
  /** A checkpoint, or its JSON text. With one, a cut-off end and a rollback show too. */
  checkpoint?: Checkpoint | string;
  /** PEM. It checks the checkpoint, and then no secret is needed. */
  publicKey?: string;
  signal?: AbortSignal;
  /** Hears the number of records checked so far. */
  onProgress?(checked: number): void;
}

/** Some records, a whole export, or the store with this id. */
export type Scope = "selection" | "export" | { storeId: string };

/** Checks records from any source against the keys, a checkpoint, or both. */
export class Verifier {
  readonly findings: Findings = new Findings();
  readonly walks: Map<string, ChainWalk> = new Map();
  checked: number = 0;
  readonly #context: WalkContext;
  readonly #scope: Scope;
  /** The store that every chain must belong to, and what says which that is. */
  #store: { id: string | null; source: string } | undefined;

  constructor(keys: Keyring | undefined, options: VerifyOptions, scope: Scope) {
    this.#scope = scope;
    let checkpoint = this.#checkSignature(options, keys);
    this.#store = checkpoint && { id: checkpoint.store_id, source: "the checkpoint's" };
    if (typeof scope === "object") {
      this.#store = { id: scope.storeId, source: "the one that audit_meta names" };
      if (checkpoint && checkpoint.store_id !== scope.storeId) {
        checkpoint = undefined;
        this.findings.addGeneral(
          "wrong_store",
          "The checkpoint names another store id than this store has. It is another store's checkpoint, or " +
            "this store was replaced or its id changed.",
        );
      }
    }
    const complete = scope !== "selection";
    this.#context = {
      findings: this.findings,
      keys,
      complete,
      signedHeads:
        complete && checkpoint ? new Map(checkpoint.heads.map((head) => [head.chain, head])) : undefined,
      contradictionOf: (chain, storeId) => this.#contradictionOf(chain, storeId),
    };
  }

  get inspectorSettings(): InspectorSettings {
    const { keys, signedHeads } = this.#context;
    return {
      secrets: keys?.secrets(),
      signedSeqs: [...(signedHeads?.values() ?? [])].map(({ chain, seq }) => [chain, seq]),
    };
  }

  add(record: Inspected): void {
    this.checked += 1 + record.skipped;
    this.#walk(record.chain).add(record);
  }

  finish(): Verification {
    const { findings, checked } = this;
    const { keys, complete, signedHeads } = this.#context;
    for (const chain of signedHeads?.keys() ?? []) this.#walk(chain);
    const chains = [...this.walks.values()].map((walk) => walk.finish());
    if (checked === 0) findings.addGeneral("nothing_checked", "There were no records to check.");
    if (findings.count === 0 && !keys && !chains.some(({ vouched_through }) => vouched_through > 0)) {
      findings.addGeneral(
        "unvouched",
        "No fault was found, but nothing vouches for these records. Give the secret key, or the whole trail " +
          "with a checkpoint and its public key.",
      );
    }
    return {
      ok: findings.count === 0,
      checked,
      problems: findings.problems(),
      problem_count: findings.count,
      completeness_checked: complete,
      chains,
      gaps: findings.gaps,
      unstopped_runs: complete ? [...findings.runs.values()] : [],
      notes: this.#notes(),
    };
  }

  #notes(): string[] {
    const { keys, complete, signedHeads } = this.#context;
    const uncovered = [...this.walks.values()].reduce((sum, walk) => sum + walk.uncovered, 0);
    const risk = keys ? "A cut among them would not show" : "Without the secret key they may be forged";
    return [
      !complete && "Each record was checked on its own. Completeness was not checked.",
      complete && !signedHeads && "Without a checkpoint, a cut-off end or a rollback would not show.",
      signedHeads && uncovered > 0 && `Records newer than the checkpoint: ${uncovered}. ${risk}.`,
      !keys && "No secret key was used, so only what the checkpoint vouches for is proven.",
      this.#scope === "export" &&
        this.findings.count > 0 &&
        "The records were taken for a whole export. A filtered one fails for what it leaves out.",
      keys?.secrets().generated && GENERATED_KEY_NOTE,
    ].filter((note) => typeof note === "string");
  }

  #walk(chain: string): ChainWalk {
    let walk = this.walks.get(chain);
    if (!walk) {
      walk = new ChainWalk(this.#context, chain);
      this.walks.set(chain, walk);
    }
    return walk;
  }

  #contradictionOf(chain: string, id: string | null): string | undefined {
    // Each run that wrote to a write-only sink is a store of its own.
    if (this.#scope === "export" && chainType(chain) === "run") return undefined;
    this.#store ??= { id, source: `that of ${chain}` };
    return id === this.#store.id ? undefined : this.#store.source;
  }

  /** Gives the checkpoint only if its signature holds. */
  #checkSignature(options: VerifyOptions, keys: Keyring | undefined): Checkpoint | undefined {
    if (options.checkpoint === undefined) return undefined;
    const checkpoint = readCheckpoint(options.checkpoint);
    const pem = options.publicKey ?? keys?.find(checkpoint.key_id)?.publicKey();
    if (pem !== undefined && isSignedBy(checkpoint, readPublicKey(pem))) return checkpoint;
    if (pem !== undefined) {
      this.findings.addGeneral(
        "bad_checkpoint",
        "The checkpoint's signature does not hold, so it was not used. It was changed, or the public key is " +
          "not that of the key that signed it.",
      );
    } else if (keys) {
      this.findings.addGeneral("unknown_key", `The checkpoint is ${unknownKeyMessage(checkpoint.key_id)}.`);
    } else this.findings.addGeneral("unvouched", "The checkpoint cannot be used without its public key.");
    return undefined;
  }
}

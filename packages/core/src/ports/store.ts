import type { StoreHeads } from "../format/checkpoint.ts";
import type { Keyring } from "../format/keys.ts";
import type { Draft } from "../record/draft.ts";
import type { StepAnswer } from "../record/execution.ts";
import type { ReadableDatabase } from "../storage/sql/database.ts";

/** An anchor, link or final observation that asks to be appended. */
export interface Step {
  draft: Draft;
  /** When its caller stops waiting, by `steadyNow()`. A step that is reached later is not stored. */
  deadline: number;
}

/** What one transaction commits. */
export interface Batch {
  drafts: Draft[];
  /** An earlier attempt may have stored some of the drafts. */
  resent: boolean;
  steps: Step[];
}

export interface Committed {
  /** Absent for a write-only sink. */
  store_id?: string;
  /** One for each step. */
  answers: StepAnswer[];
  /** How many executions the instance holds, if the transaction looked. */
  anchors?: number;
  warnings: string[];
}

export interface ErasedSubject {
  id: string;
  /** Left out for every tenant. */
  tenant_id?: string;
  targetTypes: readonly string[];
}

export interface ErasedParts {
  actor: number[];
  content: number[];
}

/** Every way that a store changes. Arguments and results are plain data, so they can cross to a worker. */
export interface LedgerCalls {
  commit(batch: Batch): Promise<Committed>;
  /** From now on, the subject's records with an id before `beforeId` are erased as they arrive. */
  markErased(subject: ErasedSubject, beforeId: string): Promise<void>;
  erase(chain: string, parts: ErasedParts): Promise<void>;
  scrub(): Promise<void>;
  /** Removes the chain's records up to `seq`, or as far as one short step goes, and gives how many. */
  prune(chain: string, seq: number): Promise<number>;
  /** Heads that are fit to sign: a chain whose head fails its check first gets an `audit.break`. */
  checkedHeads(): Promise<StoreHeads>;
  saveCursor(name: string, chain: string, seq: number): Promise<void>;
}

export interface Store {
  reader: ReadableDatabase;
  ledger: LedgerCalls;
  /** For a process that is ending: blocks until the batches are durable, and says whether they are. */
  commitNow?(batches: Batch[]): boolean;
  close(): Promise<void>;
}

export interface LedgerSettings {
  instance: string;
  capacity: number;
  /** Whether a new store is sealed. Left out by tools, which must not create one. */
  createSealed?: boolean;
}

export interface StoreSettings extends LedgerSettings {
  /** Throws while there is no key to be had. */
  keys(): Keyring;
}

/** A sink that can also read, erase, prune and hold executions. */
export interface StoreSink {
  /** Must neither block nor throw: a store connects when it is first used. */
  openStore(settings: StoreSettings): Store;
  /** The secret to use when none is configured. With `create`, a new store gets a new one. */
  generatedSecret?(create: boolean): string;
  /** For a store that can be out of reach: names the destination, with no credential, for the spool. */
  spoolName?: string;
  /** The folder for the journal. Default: the audit folder. */
  spoolFolder?: string;
  /** A store that ends with the process does not record its runs, and its key needs no warning. */
  volatile?: boolean;
}

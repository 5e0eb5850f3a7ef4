import type { Keyring } from "../format/keys.ts";
import type { Draft } from "../record/draft.ts";
import type { StepAnswer } from "../record/execution.ts";
import type { OutboxSource } from "./outbox.ts";
import type { StoreReader } from "./reader.ts";
import type { ErasedSubject } from "./subject.ts";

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

/** A record for the control chain, and the change that it names. Both happen, or neither. */
export interface Amendment {
  /** From `systemDraft`. */
  draft: Draft;
  /** The control chain's last `seq` when the change was decided on, or 0. Left out, any will do. */
  after?: number;
  /** Ascending numbers. Parts that are gone already are passed over. */
  erase?: { chain: string; actor: number[]; content: number[] };
  /** Ascending numbers, at most a few thousand. If one is the chain's last, an `audit.heads` takes that place. */
  remove?: { chain: string; seqs: number[] };
  /** Records and stubs up to `through` go, and leave nothing. The chain's last record is treated as in `remove`. */
  prune?: { chain: string; through: number };
  /** Saved with it, as by `saveState`. */
  state?: Record<string, string | null>;
}

/** Every way that a store changes. Arguments and results are plain data, so they can cross to a worker. */
export interface Ledger {
  commit(batch: Batch): Promise<Committed>;
  /**
   * Resolves to `false`, with nothing changed, if the control chain has moved past `after`. So no removal can
   * overtake a hold. The caller has verified the records that it changes.
   */
  amend(amendment: Amendment): Promise<boolean>;
  /**
   * From now on, the subject's records with an id before `beforeId` are sealed without those parts. Once it
   * resolves, any such record that still has them can be read.
   */
  markErased(subject: ErasedSubject, beforeId: string): Promise<void>;
  /** Removes erased and removed bytes that the database's files still hold. */
  scrub(): Promise<void>;
  /** Checks that this writer's chains end as it left them, and records an `audit.break` where one does not. */
  checkHeads(): Promise<void>;
  /** `null` deletes a value. */
  saveState(values: Record<string, string | null>): Promise<void>;
}

export interface Store {
  reader: StoreReader;
  ledger: Ledger;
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
  /** The outbox in the store's own database, for `log(event, { tx })`. */
  outbox?: OutboxSource;
  /** The secret to use when none is configured. With `create`, a new store gets a new one. */
  generatedSecret?(create: boolean): string;
  /** For a store that can be out of reach: names the destination, with no credential, for the spool. */
  spoolName?: string;
  /** The folder for the journal. Default: the audit folder. */
  spoolFolder?: string;
  /** A store that ends with the process does not record its runs, and its key needs no warning. */
  volatile?: boolean;
}

import { chainInstance, type Head } from "../../format/chains.ts";
import type { Key } from "../../format/keys.ts";
import { extendChain } from "../../format/seal.ts";
import type { ChainEnd, Change, NewRecord } from "../../ports/database.ts";
import { type OpenedDraft, openDraft, systemDraft } from "../../record/draft.ts";
import type { SystemFacts } from "../../record/system.ts";

const HASH = /^[\da-f]{64}$/;

/** Where a chain ends, and for an execution chain how many anchors it has had. */
export interface Tip extends Head {
  anchors: number;
}

export function tipOf(chain: string, ends: readonly ChainEnd[], storeId: string): Tip {
  const end = ends.find(({ entry }) => entry.chain === chain);
  const hash = end?.entry.hash ?? "";
  return {
    chain,
    seq: end?.entry.seq ?? 0,
    hash: HASH.test(hash) ? hash : storeId,
    anchors: end?.anchors ?? 0,
  };
}

/** Seals records onto a copy of a chain's tip, for one attempt at a commit. */
export class Appender {
  readonly start: Tip;
  readonly tip: Tip;
  readonly records: NewRecord[] = [];
  readonly #key: Key | undefined;

  /** Without a key, records are only numbered. */
  constructor(start: Tip, key: Key | undefined) {
    this.start = start;
    this.tip = { ...start };
    this.#key = key;
  }

  append({ parts, indexed }: OpenedDraft, once?: string, ordinal?: number): void {
    if (ordinal === 0) this.tip.anchors++;
    this.records.push({
      entry: extendChain(this.tip, parts, this.#key),
      indexed,
      once,
      ordinal,
      anchors: this.tip.anchors,
    });
  }

  appendSystem<Action extends keyof SystemFacts>(action: Action, facts: SystemFacts[Action]): void {
    this.append(openDraft(systemDraft(chainInstance(this.tip.chain), action, facts)));
  }
}

export function changeOf(...appenders: Appender[]): Change {
  const used = appenders.filter(({ records }) => records.length > 0);
  return { records: used.flatMap(({ records }) => records), follows: used.map(({ start }) => start) };
}

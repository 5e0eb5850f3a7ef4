import { bySeq } from "../base/ranges.ts";
import { Keyring } from "../format/keys.ts";
import { Forest, leafHash } from "../format/merkle.ts";
import type { BareSeal, StreamedPage } from "../format/page.ts";
import { condense } from "./condense.ts";
import {
  BLOCK_LEVEL,
  type Inspected,
  type InspectedPage,
  type InspectorSettings,
  inspect,
} from "./inspect.ts";

function unread(chain: string, { seq, prev_hash, hash, key_id }: BareSeal): Inspected {
  return {
    chain,
    seq,
    prev_hash,
    hash,
    key_id,
    fault: undefined,
    absent: undefined,
    system: undefined,
    edit: undefined,
    mark: undefined,
    skipped: 0,
    skippedStubs: 0,
  };
}

/** Does the costly part of a verification, which needs no knowledge of other pages. */
function pageInspector({ secrets, trees, wanted }: InspectorSettings): (page: StreamedPage) => InspectedPage {
  const keys = secrets && new Keyring(secrets);
  const wantedSeqs = wanted === "all" ? undefined : new Set(wanted);
  return ({ chain, entries, stubs, seals }) => {
    const read = Array.from(entries, (entry) => inspect(entry, keys, entry.kind, entry.edit));
    const records = seals ? [...read, ...seals.map((seal) => unread(chain, seal))].sort(bySeq) : read;
    const subtrees = trees.map(({ first_seq, sizes }) => {
      const forest = new Forest({ sizes, topLevel: BLOCK_LEVEL });
      for (const { seq, hash } of [...records, ...stubs]) {
        if (seq >= first_seq) forest.add(0, seq - first_seq, leafHash(hash));
      }
      return forest.subtrees();
    });
    const items = stubs.length > 0 ? [...records, ...stubs].sort(bySeq) : records;
    return {
      ...(wantedSeqs ? condense(items, wantedSeqs) : { items, skipped: { seqs: [], hashes: "" } }),
      subtrees,
    };
  };
}

export const VERIFY_JOBS = { inspect: pageInspector };

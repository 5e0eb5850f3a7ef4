import { RangeSet } from "../base/ranges.ts";
import type { StoredEntry } from "../format/entry.ts";
import type { ChainRange } from "../ports/reader.ts";
import type { AcknowledgedFinding, ControlRecord } from "../record/control.ts";
import { inspect } from "../verify/inspect.ts";
import type { Trail } from "./trail.ts";

/** The findings that are about one record as it stands. */
const OWN_FAULTS = /^(edited|edited_column|bad_mac|unsealed|unknown_key|retired_key|\w+_erasure)$/;

/** The records that fail their check, as far as that has been acknowledged. */
export class DamagedRecords {
  readonly #trail: Trail;
  readonly #byChain: Map<string, AcknowledgedFinding[]> = new Map();

  constructor(trail: Trail, control: readonly ControlRecord[]) {
    this.#trail = trail;
    for (const { action, system } of control) {
      for (const finding of action === "audit.acknowledged" ? system.findings : []) {
        if (!OWN_FAULTS.test(finding.reason) || finding.chain === "") continue;
        if (!this.#byChain.has(finding.chain)) this.#byChain.set(finding.chain, []);
        this.#byChain.get(finding.chain)?.push(finding);
      }
    }
  }

  /** Where they lie. An edited row may be missing from the indexes, so a search reads these too. */
  rangesIn(chain: string): ChainRange[] {
    const { ranges } = new RangeSet(
      (this.#byChain.get(chain) ?? []).map(({ seq, through }) => [seq, through]),
    );
    return ranges.map(([first, through]) => ({ chain, after: first - 1, through }));
  }

  includes(chain: string, seq: number): boolean {
    return this.#at(chain, seq).length > 0;
  }

  /** What is acknowledged of a record just as it is now, if anything. It must have been read with `check`. */
  reasonFor(entry: StoredEntry): string | undefined {
    const { chain, seq, key_id, kind, edit } = entry;
    const here = this.#at(chain, seq);
    if (here.length === 0) return undefined;
    const keys = this.#trail.keys();
    const { mark, absent } = inspect(entry, keys, kind, edit);
    const isSame = (one: AcknowledgedFinding): boolean => {
      if (mark !== undefined) return one.mark === mark;
      if (one.reason.endsWith("_erasure")) return absent !== undefined;
      return one.mark === key_id && (one.reason === "retired_key" || !keys.find(key_id));
    };
    return here.find(isSame)?.reason;
  }

  #at(chain: string, seq: number): AcknowledgedFinding[] {
    return this.#byChain.get(chain)?.filter((one) => one.seq <= seq && seq <= one.through) ?? [];
  }
}

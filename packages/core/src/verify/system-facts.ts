import type { Range } from "../base/ranges.ts";
import { CONTROL_CHAIN, type Head } from "../format/chains.ts";
import { type ControlRecord, rangesOf } from "../record/control.ts";
import { ERASABLE_PARTS } from "../record/record.ts";
import type { RemovalEvent } from "./checkpoints.ts";
import { type Findings, markOf } from "./findings.ts";
import { History, type Standing } from "./history.ts";
import type { Inspected } from "./inspect.ts";
import type { Gap, OpenRun } from "./report.ts";
import { parseChainRecord } from "./system-records.ts";

/** What the system records of all chains say. */
export class SystemFacts {
  readonly gaps: Gap[] = [];
  readonly removals: RemovalEvent[] = [];
  /** The heads that `audit.heads` records give, until they are checked. */
  readonly claims: Head[] = [];
  /** The chains with an `audit.break`. */
  readonly broken: Set<string> = new Set();
  readonly #findings: Findings;
  readonly #histories: Map<string, History> = new Map();
  readonly #started: Map<string, OpenRun> = new Map();
  readonly #stopped: Set<string> = new Set();
  readonly #prunedTo: Map<string, number> = new Map();

  constructor(findings: Findings) {
    this.#findings = findings;
  }

  get openRuns(): OpenRun[] {
    return [...this.#started.values()];
  }

  history(chain: string): History {
    const history = this.#histories.get(chain) ?? new History(chain, this.#findings);
    this.#histories.set(chain, history);
    return history;
  }

  /** For a system record in any chain, where a break counts only if `isBreakAFinding`. */
  read({ chain, seq, system, hash }: Inspected, standing: Standing, isBreakAFinding: boolean): void {
    const record = parseChainRecord(system as string);
    const history = this.history(chain);
    const event = { at: { chain, seq }, chain, time: record?.time ?? "" };
    if (record?.action === "audit.erased" && chain !== CONTROL_CHAIN) {
      const ranges = (seqs: number[]): Range[] => seqs.map((one) => [one, one]);
      const { actor, content } = record.system;
      for (const part of ERASABLE_PARTS) history.noteErased(standing, part, ranges(record.system[part]));
      this.#noteRemoval(standing, {
        ...event,
        action: record.action,
        ranges: () => ranges([...actor, ...content]),
      });
    } else if (record?.action === "audit.pruned" && chain !== CONTROL_CHAIN) {
      history.notePruned(standing, record.system);
      this.#noteRemoval(standing, {
        ...event,
        action: record.action,
        ranges: this.#prunedRange(chain, record.system.seq),
      });
    } else if (!record || standing === "forged") return;
    else if (record.action === "audit.break" && isBreakAFinding) {
      const what = `is an audit.break: a writer found the chain changed at record ${record.system.seq} (${record.system.reason})`;
      this.#findings.add(chain, seq, "break", what, seq, markOf(hash));
      this.broken.add(chain);
    } else if (record.action === "audit.gap") {
      const { chain: holed, seq: refused, ...facts } = record.system;
      // A write-only sink refused this record after it was sealed.
      if (holed?.startsWith("run:") && refused)
        this.history(holed).noteRemoved(standing, [[refused, refused]]);
      this.gaps.push({ chain, seq, ...facts });
    } else if (record.action === "audit.heads")
      for (const head of record.system.heads) this.claims.push(head);
    else if (record.action === "audit.stopped") {
      if (!this.#started.delete(record.system.run_id)) this.#stopped.add(record.system.run_id);
    } else if (record.action === "audit.started") {
      const { run_id } = record.system;
      if (!this.#stopped.delete(run_id))
        this.#started.set(run_id, { chain, seq, run_id, started: record.time });
    }
  }

  /** In the order of the control chain. */
  readControl(record: ControlRecord, standing: Standing): void {
    if (
      record.action !== "audit.erased" &&
      record.action !== "audit.removed" &&
      record.action !== "audit.pruned"
    )
      return;
    const { chain, by, reason } = record.system;
    const history = this.history(chain);
    const event = {
      at: { chain: CONTROL_CHAIN, seq: record.seq },
      action: record.action,
      time: record.time,
      chain,
      by,
      reason,
    };
    if (record.action === "audit.erased") {
      const { actor, content } = record.system;
      for (const part of ERASABLE_PARTS) history.noteErased(standing, part, rangesOf(record.system[part]));
      this.#noteRemoval(standing, { ...event, ranges: () => [...rangesOf(actor), ...rangesOf(content)] });
    } else if (record.action === "audit.removed") {
      history.noteRemoved(standing, rangesOf(record.system.seqs));
      this.#noteRemoval(standing, { ...event, ranges: () => rangesOf(record.system.seqs) });
    } else {
      const { first_seq, seq, hash, subtrees } = record.system;
      history.notePruned(standing, { first_seq, seq, hash, subtrees });
      this.#noteRemoval(standing, { ...event, ranges: this.#prunedRange(chain, seq) });
    }
  }

  #noteRemoval(standing: Standing, event: RemovalEvent): void {
    if (standing === "vouched") this.removals.push(event);
  }

  #prunedRange(chain: string, seq: number): () => Range[] {
    const before = this.#prunedTo.get(chain) ?? 0;
    this.#prunedTo.set(chain, Math.max(before, seq));
    return () => [[before + 1, seq]];
  }
}

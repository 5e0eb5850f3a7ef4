import type { ControlFacts } from "./control.ts";

/** The facts that each `system` record carries, by its action. */
export interface SystemFacts extends ControlFacts {
  "audit.started": { run_id: string; pid: number };
  "audit.stopped": { run_id: string };
  /** `dropped` is absent when damage hides how many records there were. */
  "audit.gap": {
    reason: string;
    dropped?: number;
    from: string;
    to: string;
    chain?: string;
    seq?: number;
    hash?: string;
  };
  /** A writer found its chain changed at `seq`. */
  "audit.break": { reason: string; seq: number };
  /** Where other chains ended. One that is later found shorter, or not at all, was cut off. */
  "audit.heads": { heads: { chain: string; seq: number; hash: string }[] };
}

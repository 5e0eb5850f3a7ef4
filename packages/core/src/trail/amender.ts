import { setTimeout as sleep } from "node:timers/promises";
import { steadyNow } from "../base/clock.ts";
import { CONTROL_CHAIN } from "../format/chains.ts";
import { readRecord } from "../format/entry.ts";
import type { ChainExtent } from "../ports/reader.ts";
import { RemovalCheck } from "../ports/removal-check.ts";
import type { Amendment } from "../ports/store.ts";
import type { ControlFacts, ControlRecord } from "../record/control.ts";
import { systemDraft } from "../record/draft.ts";
import { DamagedRecords } from "./damaged-records.ts";
import { activeHolds, keyOfHold } from "./holds.ts";
import { CONTROL_INSTANCE } from "./order.ts";
import { refusal } from "./refusal.ts";
import type { Trail } from "./trail.ts";
import { isSealed, readControl } from "./verify-store.ts";

type Action = keyof ControlFacts;

/** The share of a step's time that other writers get before the next. */
const PAUSE_SHARE = 0.2;

class OutdatedPlan extends Error {}

/** Appends to the control chain for as long as nothing in it contradicts what a run has planned. */
export class Amender {
  readonly check: RemovalCheck;
  /** The control chain as the plan saw it. */
  readonly control: readonly ControlRecord[];
  /** Where the chains stood then. */
  readonly chains: readonly ChainExtent[];
  readonly damaged: DamagedRecords;
  readonly #trail: Trail;
  readonly #outdating: readonly Action[];
  #after: number;

  private constructor(
    trail: Trail,
    outdating: readonly Action[],
    { records, last_seq, retired }: Awaited<ReturnType<typeof readControl>>,
    chains: ChainExtent[],
    sealed: boolean,
  ) {
    const holds = activeHolds(records);
    for (const held of holds) keyOfHold(trail, held);
    this.check = new RemovalCheck({
      secrets: trail.keys().secrets(),
      sealed,
      retired: [...retired],
      holds,
    });
    this.control = records;
    this.chains = chains;
    this.damaged = new DamagedRecords(trail, records);
    this.#trail = trail;
    this.#outdating = outdating;
    this.#after = last_seq;
  }

  /** Runs `work`, and starts it again whenever someone else records one of the `outdating` actions meanwhile. */
  static async run<Result>(
    trail: Trail,
    outdating: readonly Action[],
    work: (amender: Amender) => Promise<Result>,
  ): Promise<Result> {
    const sealed = await isSealed(trail);
    for (;;) {
      const control = await readControl(trail);
      try {
        return await work(new Amender(trail, outdating, control, await trail.reader.chains(), sealed));
      } catch (error) {
        if (!(error instanceof OutdatedPlan)) throw error;
      }
    }
  }

  async amend<Name extends Action>(
    action: Name,
    facts: ControlFacts[Name],
    change: Pick<Amendment, "erase" | "remove" | "prune">,
  ): Promise<void> {
    const { ledger } = this.#trail;
    for (;;) {
      const start = steadyNow();
      const draft = systemDraft<Action>(CONTROL_INSTANCE, action, facts);
      if (await ledger.amend({ ...change, draft, after: this.#after })) {
        this.#after++;
        return sleep((steadyNow() - start) * PAUSE_SHARE);
      }
      if (!(await this.catchUp()))
        throw refusal("The control chain was cut while the work went on.", "cut_off");
    }
  }

  /** Says whether others have appended meanwhile. If that outdates the plan, the run starts again. */
  async catchUp(): Promise<boolean> {
    const range = { chain: CONTROL_CHAIN, after: this.#after, through: Number.MAX_SAFE_INTEGER, limit: 1000 };
    const { entries } = (await this.#trail.reader.scan(range, { name: "entries" })).result;
    for (const entry of entries) {
      const isOutdating = this.#outdating.includes(readRecord(entry).action as Action);
      if (isOutdating || entry.seq !== ++this.#after || this.check.findFault(entry)) throw new OutdatedPlan();
    }
    return entries.length > 0;
  }
}

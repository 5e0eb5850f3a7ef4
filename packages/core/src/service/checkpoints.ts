import { AuditError } from "../base/errors.ts";
import type { Checkpoint, StoreHeads } from "../format/checkpoint.ts";
import { errorFacts } from "../redaction/error-facts.ts";
import { signHeads, takeCheckpoint } from "../trail/heads.ts";
import { keepCheckpoint } from "../trail/kept-checkpoints.ts";
import { Trail } from "../trail/trail.ts";
import type { Outlet } from "./outlet.ts";
import type { Recorder } from "./recorder.ts";

/** Signs checkpoints, and hands them to the app on its schedule. */
export class Checkpoints {
  readonly #recorder: Recorder;
  readonly #outlet: Outlet;
  #timer: NodeJS.Timeout | undefined;
  #isStopped: boolean = false;

  constructor(recorder: Recorder, outlet: Outlet) {
    this.#recorder = recorder;
    this.#outlet = outlet;
    this.#schedule();
  }

  async sign(): Promise<Checkpoint> {
    await this.#recorder.flush();
    const { store, keys, heads } = this.#outlet;
    if (!store) return signHeads(heads?.() as StoreHeads, keys());
    await store.ledger.checkHeads();
    return takeCheckpoint(new Trail(store, keys, this.#recorder.settings.subjectTypes));
  }

  /** Never rejects. */
  async handOver(): Promise<void> {
    const { settings, redactor, warn } = this.#recorder;
    const { onCheckpoint, to, ...place } = settings.checkpoints ?? {};
    const complain =
      (source: string) =>
      (error: unknown): undefined => {
        const why =
          error instanceof AuditError
            ? error.message
            : `${source} threw ${errorFacts(error, redactor).type}.`;
        warn(`No checkpoint was handed over. ${why}`);
      };
    const checkpoint = settings.checkpoints && (await this.sign().catch(complain("The store")));
    if (!checkpoint) return;
    const [warning] = await Promise.all([
      to === undefined
        ? undefined
        : keepCheckpoint(checkpoint, { ...place, to }).catch(complain("The bucket's client")),
      Promise.resolve(checkpoint).then(onCheckpoint).catch(complain("onCheckpoint")),
    ]);
    if (warning) warn(warning);
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  #schedule(): void {
    const { checkpoints } = this.#recorder.settings;
    if (!checkpoints || this.#isStopped) return;
    this.#timer = setTimeout(() => this.handOver().then(() => this.#schedule()), checkpoints.everyMs).unref();
  }
}

import { AuditError } from "../base/errors.ts";
import type { Checkpoint, StoreHeads } from "../format/checkpoint.ts";
import { errorFacts } from "../redaction/error-facts.ts";
import { signHeads, takeCheckpoint } from "../trail/heads.ts";
import { HAS_KEPT, keepCheckpoint } from "../trail/kept-checkpoints.ts";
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

  /** Signs one now, and keeps it in the place if there is one. */
  async take(): Promise<Checkpoint> {
    const checkpoint = await this.#sign();
    await this.#keep(checkpoint);
    return checkpoint;
  }

  async #sign(): Promise<Checkpoint> {
    await this.#recorder.flush();
    const { store, keys, heads } = this.#outlet;
    if (!store) return signHeads(heads?.() as StoreHeads, keys());
    await store.ledger.checkHeads();
    return takeCheckpoint(new Trail(store, keys, this.#recorder.settings.subjectTypes));
  }

  /** Never rejects. */
  async handOver(): Promise<void> {
    const { settings, redactor, warn } = this.#recorder;
    const complain =
      (source: string) =>
      (error: unknown): undefined => {
        const why =
          error instanceof AuditError
            ? error.message
            : `${source} threw ${errorFacts(error, redactor).type}.`;
        warn(`No checkpoint was handed over. ${why}`);
      };
    const checkpoint = settings.checkpoints && (await this.#sign().catch(complain("The store")));
    if (!checkpoint) return;
    await Promise.all([
      this.#keep(checkpoint).catch(complain("The bucket's client")),
      Promise.resolve(checkpoint).then(settings.checkpoints?.onCheckpoint).catch(complain("onCheckpoint")),
    ]);
  }

  async #keep(checkpoint: Checkpoint): Promise<void> {
    const { to, s3, lockDays } = this.#recorder.settings.checkpoints ?? {};
    if (to === undefined) return;
    const warning = await keepCheckpoint(checkpoint, { to, s3, lockDays });
    if (warning) this.#recorder.warn(warning);
    // The checkpoint is kept either way, and the next one sets the mark again.
    await this.#outlet.store?.ledger.saveState({ [HAS_KEPT]: checkpoint.time }).catch(() => {});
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

import { AuditError } from "../base/errors.ts";
import type { Checkpoint } from "../format/checkpoint.ts";
import { errorFacts } from "../redaction/error-facts.ts";
import { checkpointOf } from "../trail/heads.ts";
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
    return checkpointOf(await this.#outlet.checkedHeads(), this.#outlet.keys());
  }

  /** Never rejects. */
  async handOver(): Promise<void> {
    const { settings, redactor, warn } = this.#recorder;
    try {
      await settings.checkpoints?.onCheckpoint(await this.sign());
    } catch (error) {
      const why =
        error instanceof AuditError
          ? error.message
          : `onCheckpoint threw ${errorFacts(error, redactor).type}.`;
      warn(`No checkpoint was handed over. ${why}`);
    }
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

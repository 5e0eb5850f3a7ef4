import { performance } from "node:perf_hooks";
// Imported, so that an app's tests can flush while they fake the global timers.
import { setImmediate } from "node:timers";

/** Only Node counts the turns. Elsewhere no immediate is relied on. */
function currentTurn(): number | undefined {
  return performance.nodeTiming?.uvMetricsInfo?.loopCount;
}

/**
 * Has records written before the event loop's turn is over, and only once a turn while they keep coming.
 * An immediate that is set inside another runs a turn later, and nothing shows whether that is so. Hence only
 * one from an earlier turn is relied on. Without one, records are written when the current callback returns.
 */
export class TurnEnd {
  readonly #write: () => void;
  readonly #afterTurn: () => void;
  #immediate: NodeJS.Immediate | undefined;
  #setInTurn: number | undefined;
  #hadRecords: boolean = false;
  #isWriteDue: boolean = false;

  constructor(write: () => void, afterTurn: () => void) {
    this.#write = write;
    this.#afterTurn = afterTurn;
  }

  request(): void {
    if (this.#isWriteDue) return;
    this.#isWriteDue = this.#hadRecords = true;
    if (!this.#immediate || this.#setInTurn === currentTurn()) process.nextTick(this.#writeNow);
    (this.#immediate ?? this.#setImmediate()).ref();
  }

  readonly #writeNow = (): void => {
    this.#isWriteDue = false;
    this.#write();
  };

  readonly #onImmediate = (): void => {
    this.#immediate = undefined;
    if (!this.#hadRecords) return;
    this.#hadRecords = false;
    // For the next turn's records. Until one comes, it must not keep the loop from waiting or ending.
    this.#setImmediate().unref();
    this.#writeNow();
    this.#afterTurn();
  };

  #setImmediate(): NodeJS.Immediate {
    this.#setInTurn = currentTurn();
    this.#immediate = setImmediate(this.#onImmediate);
    return this.#immediate;
  }
}

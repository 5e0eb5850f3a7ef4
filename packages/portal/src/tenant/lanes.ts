import { Mutex } from "@sealtrail/core/internal";
import { Refusal } from "../handler.ts";

const MAX_WAITING = 32;

/** Runs one piece of work at a time for each key, so that no tenant can occupy all of a store's readers. */
export class Lanes {
  readonly #lanes: Map<string, { mutex: Mutex; size: number }> = new Map();

  async run<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const lane = this.#lanes.get(key) ?? { mutex: new Mutex(), size: 0 };
    if (lane.size > MAX_WAITING)
      throw new Refusal(429, "Too many searches are running. Try again in a moment.");
    this.#lanes.set(key, lane);
    lane.size++;
    try {
      return await lane.mutex.run(work);
    } finally {
      if (--lane.size === 0) this.#lanes.delete(key);
    }
  }
}

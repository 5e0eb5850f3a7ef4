import type { AuditRecord } from "../record/record.ts";
import type { Trail } from "../trail/trail.ts";
import type { Skip } from "./options.ts";
import { type Receiver, Setback } from "./receiver.ts";

/** Where the cursor stands in a chain, and where the chain ended at the last look. */
export interface Stretch {
  chain: string;
  seq: number;
  end: number;
}

type Place = Pick<AuditRecord, "chain" | "seq">;

export interface Progress {
  /** Every record up to this one is dealt with. */
  seq: number;
  skip?: Omit<Skip, "name" | "chain">;
}

/**
 * Takes a chain's next records to the receiver, and judges its answer. It holds no record between calls, so
 * what is erased during an outage is sent erased.
 */
export class Courier {
  readonly #trail: Trail;
  readonly #receiver: Receiver;
  readonly #batchSize: number;
  /** Halved by each failure. That finds a rejected record, and gets under a limit on the size of a body. */
  #size: number;
  #hasJustFailed: boolean = false;
  #lastAccepted: Place | undefined;

  constructor(trail: Trail, receiver: Receiver, batchSize: number) {
    this.#trail = trail;
    this.#receiver = receiver;
    this.#batchSize = batchSize;
    this.#size = batchSize;
  }

  /** One step along one of the stretches. It may stay where it is, to try a smaller batch next. */
  async advance(stretch: Stretch, all: readonly Stretch[]): Promise<Progress> {
    const { chain, seq, end } = stretch;
    const page = await this.#trail.after(chain, seq, this.#size);
    const records = page.filter((record, index) => record.seq === seq + 1 + index);
    const [first] = records;
    if (!first) return this.#passHole(chain, seq, page[0] ? page[0].seq - 1 : end);

    const grown = this.#hasJustFailed ? this.#size : Math.min(this.#size * 2, this.#batchSize);
    this.#size = Math.ceil(records.length / 2);
    this.#hasJustFailed = true;
    let answer = await this.#receiver.send(records);
    if (answer.rejected === records.length) {
      if (records.length > 1) return { seq };
      await this.#requireAcceptance(this.#witnessesFor(stretch, all), answer.status);
      // The first refusal may have come from a fault that has passed since.
      answer = await this.#receiver.send(records);
    }
    this.#size = grown;
    this.#hasJustFailed = false;

    const last_seq = seq + records.length;
    const { status, rejected: count } = answer;
    if (count === 0) {
      this.#lastAccepted = { chain, seq: last_seq };
      return { seq: last_seq };
    }
    const record = records.length === 1 ? first : undefined;
    return {
      seq: last_seq,
      skip: { reason: "rejected", first_seq: seq + 1, last_seq, count, status, record },
    };
  }

  async #passHole(chain: string, seq: number, last_seq: number): Promise<Progress> {
    const [oldest] = await this.#trail.after(chain, 0, 1);
    const reason = oldest && oldest.seq > last_seq ? "pruned" : "missing";
    return { seq: last_seq, skip: { reason, first_seq: seq + 1, last_seq, count: last_seq - seq } };
  }

  /** Records to try beside a stretch's next one. Those that were sent before come first: a repeat keeps the order. */
  #witnessesFor({ chain, seq, end }: Stretch, all: readonly Stretch[]): Place[] {
    const neighbours = [...new Set([seq, seq + 2, end])].filter((other) => other > 0 && other !== seq + 1);
    // A whole chain may be refused, as too old. Over the retries, every other chain gets its turn.
    const elsewhere = all.filter((other) => other.chain !== chain);
    const other = elsewhere[Math.floor(Math.random() * elsewhere.length)];
    return [
      this.#lastAccepted ?? [],
      neighbours.map((neighbour) => ({ chain, seq: neighbour })),
      other ? { chain: other.chain, seq: other.end } : [],
    ].flat();
  }

  /** Some receivers answer 400 to a wrong token, URL or format. So a record is to blame only if another is accepted. */
  async #requireAcceptance(witnesses: readonly Place[], status: number): Promise<void> {
    for (const place of witnesses) {
      const [witness] = await this.#trail.after(place.chain, place.seq - 1, 1);
      if (witness?.seq !== place.seq || (await this.#receiver.send([witness])).rejected > 0) continue;
      this.#lastAccepted = place;
      return;
    }
    throw new Setback(
      `The receiver rejects every record that it is offered (${status}). Check the URL, the format and the headers.`,
    );
  }
}

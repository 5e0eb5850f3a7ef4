import { RetryableError } from "../base/request.ts";
import { BatchLimit } from "../base/retry.ts";
import { withoutHidden } from "../encode/hidden.ts";
import type { StoreReader } from "../ports/reader.ts";
import type { AuditRecord } from "../record/record.ts";
import { type Next, readNext, type Subscription } from "../trail/follow.ts";
import type { Positions } from "../trail/position.ts";
import type { Answer } from "./answer.ts";
import { findHoles, type Loss } from "./holes.ts";
import type { Receiver } from "./receiver.ts";

/** How many later records are tried, one by one, in each round while the receiver accepts nothing. */
const FIRST_PROBES = 8;
const MOST_PROBES = 512;
/** A search for rare records saves its place, and can be stopped, this often. */
const SEARCH_MS = 1000;

type Place = Pick<AuditRecord, "chain" | "seq">;

/** Every record from the cursor up to `positions` was refused on its own. */
interface Refusals {
  positions: Positions;
  nextProbes: number;
  /** The receiver has accepted another record since, so the fault is in these. */
  areToBlame: boolean;
}

/**
 * Sends batches and judges the answers. It holds no record between calls, so what is erased during an outage is
 * sent erased.
 */
export class BatchSender {
  readonly #reader: StoreReader;
  readonly #subscription: Subscription;
  readonly #receiver: Receiver;
  readonly #limit: BatchLimit;
  #lastAccepted: Place | undefined;
  #refusals: Refusals | undefined;

  constructor(reader: StoreReader, subscription: Subscription, receiver: Receiver, batchSize: number) {
    this.#reader = reader;
    this.#subscription = subscription;
    this.#receiver = receiver;
    this.#limit = new BatchLimit(batchSize);
  }

  read(cursor: Positions, limit: number = this.#limit.size): Promise<Next> {
    return readNext(this.#reader, this.#subscription, cursor, { limit, withinMs: SEARCH_MS });
  }

  /** What was lost of the batch, once it is dealt with. `undefined` asks for it to be read again, smaller. */
  async deliver(batch: Next): Promise<Loss[] | undefined> {
    const rejected = batch.records.length > 0 ? await this.#sendBatch(batch) : [];
    if (!rejected || this.#subscription.selection) return rejected;
    return [...(await findHoles(this.#reader, batch, this.#receiver.keepStubs)), ...rejected];
  }

  async #sendBatch(batch: Next): Promise<Loss[] | undefined> {
    const { records } = batch;
    let answer = await this.#send(records).catch((error: unknown) => {
      // A receiver may time out or hang up on a body that is too large for it.
      this.#limit.halve(records.length);
      throw error;
    });
    if (answer.rejected === records.length) {
      this.#limit.halve(records.length);
      if (records.length > 1) return undefined;
      if (!this.#isToBlame(records[0] as AuditRecord)) {
        await this.#requireAcceptance(batch, answer.status);
        // The first refusal may have come from a fault that has passed since.
        answer = await this.#send(records);
      }
    }
    if (answer.rejected < records.length) {
      this.#limit.grow();
      this.#refusals = undefined;
    }
    return this.#lossesOf(records, answer);
  }

  async #send(records: readonly AuditRecord[]): Promise<Answer> {
    const answer = await this.#receiver.send(records.map((record) => this.#shown(record)));
    const last = records.at(-1);
    if (last && answer.rejected === 0) this.#lastAccepted = { chain: last.chain, seq: last.seq };
    return answer;
  }

  #shown(record: AuditRecord): AuditRecord {
    return withoutHidden(record, this.#subscription.selection ?? {});
  }

  #isToBlame({ chain, seq }: Place): boolean {
    return this.#refusals?.areToBlame === true && seq <= (this.#refusals.positions.get(chain)?.seq ?? 0);
  }

  /**
   * Some receivers answer 400 to a wrong token, URL or format, so a record is to blame only if another is accepted.
   * The probes are a record that was sent before, and then the next ones in order. None is left out, because a
   * receiver such as Loki refuses whatever lies far behind the newest record that it has.
   */
  async #requireAcceptance(batch: Next, status: number): Promise<void> {
    if (await this.#acceptsAnEarlierRecord(batch)) return;
    if (!this.#refusals || this.#refusals.areToBlame)
      this.#refusals = { positions: batch.positions, nextProbes: FIRST_PROBES, areToBlame: false };
    const refusals = this.#refusals;
    const probes = await this.read(refusals.positions, refusals.nextProbes);
    const refusedThrough = new Map(refusals.positions);
    for (const probe of probes.records) {
      if ((await this.#send([probe])).rejected === 0) {
        this.#refusals = { ...refusals, positions: refusedThrough, areToBlame: true };
        return;
      }
      refusedThrough.set(probe.chain, { seq: probe.seq, hash: null });
    }
    refusals.positions = probes.positions;
    refusals.nextProbes = Math.min(refusals.nextProbes * FIRST_PROBES, MOST_PROBES);
    throw new RetryableError(
      `The receiver rejects every record that it is offered (${status}). Check the URL, the format and the headers.`,
    );
  }

  async #acceptsAnEarlierRecord({ passed }: Next): Promise<boolean> {
    const atCursor = passed.map(({ extent, after }) => ({ chain: extent.chain, seq: after }));
    for (const { chain, seq } of this.#lastAccepted ? [this.#lastAccepted] : atCursor) {
      if (seq === 0) continue;
      const request = {
        chain,
        after: seq - 1,
        through: seq,
        selection: this.#subscription.selection,
        limit: 1,
      };
      const { result } = await this.#reader.scan(request, { name: "records" });
      if (result.length > 0 && (await this.#send(result)).rejected === 0) return true;
    }
    return false;
  }

  #lossesOf(records: readonly AuditRecord[], { status, rejected, indexes }: Answer): Loss[] {
    if (rejected === 0) return [];
    const loss = (group: readonly AuditRecord[]): Loss => {
      const first = group[0] as AuditRecord;
      return {
        reason: "rejected",
        chain: first.chain,
        first_seq: first.seq,
        last_seq: (group.at(-1) as AuditRecord).seq,
        count: Math.min(rejected, group.length),
        status,
        record: indexes || records.length === 1 ? this.#shown(first) : undefined,
      };
    };
    if (indexes) return indexes.map((index) => loss(records.slice(index, index + 1)));
    const chains = new Set(records.map(({ chain }) => chain));
    return [...chains].map((chain) => loss(records.filter((record) => record.chain === chain)));
  }
}

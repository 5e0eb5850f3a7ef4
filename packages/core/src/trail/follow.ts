import { initFailed } from "../base/errors.ts";
import { chainType } from "../format/chains.ts";
import type { Selection } from "../ports/filter.ts";
import type { ChainExtent, StoreReader } from "../ports/reader.ts";
import type { AuditRecord } from "../record/record.ts";
import { DEFAULT_KINDS } from "../record/record.ts";
import { locate, type Position, type Positions, positionAt, stillEndsAsRead } from "./position.ts";

/** How many numbers one read may pass over, so that it stays short. */
export const WIDEST_READ = 16_384;
const ATTEMPTS = 3;

/** What a reader follows. */
export interface Subscription {
  follows(chain: string): boolean;
  /** Absent for every record of those chains. */
  selection?: Selection;
}

/** The part of a chain that a read passed: `after < seq <= through`. */
export interface Passed {
  extent: ChainExtent;
  after: number;
  through: number;
  /** The position that was given no longer held, and `after` lies before it. */
  wentBack: boolean;
}

export interface Next {
  /** Whole, with any hidden fields. */
  records: AuditRecord[];
  positions: Positions;
  /** One for each chain that is followed. */
  passed: Passed[];
}

export interface Bounds {
  /** The most records. With 0, the positions are only checked. */
  limit: number;
  /** After this long it stops searching, and gives what it has. */
  withinMs?: number;
}

export function subscribeTo(selection: Selection): Subscription {
  const { kind = DEFAULT_KINDS } = selection;
  const follows = (chain: string): boolean =>
    kind.includes("system") ||
    (chainType(chain) === "execution" ? kind.includes("execution") : chainType(chain) !== "control");
  return { follows, selection };
}

/** One chain's unread records, fetched a page at a time. */
class Unread {
  readonly extent: ChainExtent;
  readonly from: Position;
  #page: AuditRecord[] = [];
  #reached: number;

  constructor(extent: ChainExtent, from: Position) {
    this.extent = extent;
    this.from = from;
    this.#reached = Math.max(from.seq, extent.first_seq - 1);
  }

  get first(): AuditRecord | undefined {
    return this.#page.at(-1);
  }

  get needsPage(): boolean {
    return !this.first && this.#reached < this.extent.last_seq;
  }

  /** Every selected record up to here has been taken. */
  get through(): number {
    return this.first ? this.first.seq - 1 : this.#reached;
  }

  take(): AuditRecord {
    return this.#page.pop() as AuditRecord;
  }

  async readPage(reader: StoreReader, selection: Selection | undefined, limit: number): Promise<void> {
    const { chain, last_seq } = this.extent;
    const through = Math.min(this.#reached + WIDEST_READ, last_seq);
    const request = { chain, after: this.#reached, through, selection, limit };
    const { result, reached } = await reader.scan(request, { name: "records" });
    this.#page = result.reverse();
    this.#reached = Math.min(reached, last_seq);
  }
}

/** Merges by id, which is by time, so that no chain's records run ahead of another's. */
async function merge(
  reader: StoreReader,
  chains: readonly Unread[],
  selection: Selection | undefined,
  { limit, withinMs = Number.POSITIVE_INFINITY }: Bounds,
): Promise<AuditRecord[]> {
  const deadline = performance.now() + withinMs;
  const records: AuditRecord[] = [];
  while (records.length < limit) {
    const empty = chains.filter((chain) => chain.needsPage);
    if (empty.length > 0 && performance.now() > deadline) break;
    const waiting = chains.filter((chain) => chain.first);
    if (empty.length > 0) {
      const share = Math.ceil(limit / (empty.length + waiting.length));
      await Promise.all(empty.map((chain) => chain.readPage(reader, selection, share)));
    } else if (waiting.length > 0) {
      const idOf = (chain: Unread): string => chain.first?.id ?? "";
      records.push(waiting.reduce((oldest, chain) => (idOf(chain) < idOf(oldest) ? chain : oldest)).take());
    } else break;
  }
  return records;
}

/** `undefined` if a failover fell between two of its reads, which would mix two histories. */
async function tryReadNext(
  reader: StoreReader,
  subscription: Subscription,
  given: Positions,
  bounds: Bounds,
): Promise<Next | undefined> {
  const extents = (await reader.chains()).filter(({ chain }) => subscription.follows(chain));
  const chains = await Promise.all(
    extents.map(async (extent) => new Unread(extent, await locate(reader, extent, given.get(extent.chain)))),
  );
  const behind = chains.filter(({ from, extent }) => from.seq < extent.last_seq);
  const records = await merge(reader, behind, subscription.selection, bounds);

  const positions = new Map(given);
  const passed: Passed[] = [];
  const areStable = await Promise.all(
    chains.map(async ({ extent, from, through }) => {
      const wentBack = from.seq < (given.get(extent.chain)?.seq ?? 0);
      passed.push({ extent, after: from.seq, through, wentBack });
      if (through === from.seq && !wentBack) return true;
      positions.set(extent.chain, await positionAt(reader, extent, through, from));
      return stillEndsAsRead(reader, extent);
    }),
  );
  return areStable.every(Boolean) ? { records, positions, passed } : undefined;
}

/**
 * The next records after the positions, each chain's in the order of storing. It goes by `seq` and never by time,
 * so a slow request or a replayed journal is not missed.
 */
export async function readNext(
  reader: StoreReader,
  subscription: Subscription,
  given: Positions,
  bounds: Bounds,
): Promise<Next> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const next = await tryReadNext(reader, subscription, given, bounds);
    if (next) return next;
  }
  throw initFailed("The end of a chain changes each time that it is read. Run `sealtrail verify`.");
}

/** Past every record that is stored by now. */
export async function endPositions(reader: StoreReader): Promise<Positions> {
  const atEnd = async (extent: ChainExtent): Promise<[string, Position]> => [
    extent.chain,
    await positionAt(reader, extent, extent.last_seq),
  ];
  return new Map(await Promise.all((await reader.chains()).map(atEnd)));
}

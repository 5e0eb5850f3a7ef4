import { chainInstance, chainType } from "../format/chains.ts";
import type { Cutoff, Expired } from "../ports/expired.ts";
import { DEFAULT_KINDS, LATEST_TIME, type Selection } from "../ports/filter.ts";
import type { ChainExtent, ScanRequest } from "../ports/reader.ts";
import type { Order } from "../record/control.ts";
import type { AuditRecord } from "../record/record.ts";
import { Amender, type Progress, requireIntact } from "./amender.ts";
import { type ExpiredExecution, findExpiredExecution } from "./expired-executions.ts";
import { type KnownForwarder, readForwarders } from "./forwarders.ts";
import { scanPages } from "./pages.ts";
import { ChainRemover, type RemoverSettings, type Tally } from "./remover.ts";
import type { Trail } from "./trail.ts";

/** The gate may have to wait for a step. In rows rewritten, which take about as long as this much text. */
const WORK_PER_STEP = 1000;
const TEXT_PER_ROW = 2000;
/** SQLite also rewrites the rows around one that goes, up to about this many. */
const NEIGHBOURS = 24;
const EXECUTIONS_PER_STEP = 100;

/** How many records were due to go and stayed, by cause. Only causes that occurred are listed. */
export interface Kept {
  /** Under a legal hold. */
  held?: number;
  /** Not yet sent by one of `forwarders`. */
  unsent?: number;
  forwarders?: string[];
  /** Of executions that have no final observation. */
  unfinished?: number;
  /** They fail their check, which was acknowledged, and stay as evidence. */
  failed?: number;
}

export interface RemovalRequest extends Progress {
  /** The first that matches a record decides. */
  rules: Cutoff[];
  order: Order;
  instance?: string;
  dryRun?: boolean;
  keepUnsent: boolean;
  /** Runs first, and again after each change to the holds. */
  prepare?(amender: Amender): Promise<void>;
}

export interface Removal extends Tally {
  removed: number;
  kept?: Kept;
}

/** The least that a scan can ask for and still meet every record that a rule takes. */
function selectionOf(rules: readonly Cutoff[]): Selection {
  const [only, second] = rules;
  const until = rules.reduce((latest, { before }) => Math.max(latest, before), 0);
  const kind = [...new Set(rules.flatMap(({ match }) => match.kind ?? DEFAULT_KINDS))];
  return { ...(!second && only?.match), kind, until: until < LATEST_TIME ? until : undefined };
}

/** One walk over the store, with the holds and forwarders of one moment. */
class RemovalPass {
  readonly kept: Kept = {};
  readonly #trail: Trail;
  readonly #amender: Amender;
  readonly #settings: RemovalRequest & RemoverSettings;
  readonly #forwarders: KnownForwarder[];
  readonly #removers: Map<string, ChainRemover>;

  constructor(
    trail: Trail,
    amender: Amender,
    settings: RemovalRequest & RemoverSettings,
    forwarders: KnownForwarder[],
  ) {
    this.#trail = trail;
    this.#amender = amender;
    this.#settings = settings;
    this.#forwarders = forwarders;
    this.#removers = new Map(
      amender.chains.map((extent) => [extent.chain, new ChainRemover(trail, amender, settings, extent)]),
    );
  }

  async run(): Promise<void> {
    const { rules, instance, signal } = this.#settings;
    const selection = selectionOf(rules);
    const types = selection.kind?.includes("execution") ? ["trail", "execution"] : ["trail"];
    // What took the place of an execution chain's last record would otherwise stay at its start for good.
    const fillers: Cutoff[] = [
      { match: { kind: ["system"], action: ["audit.heads"] }, before: selection.until ?? 0 },
    ];
    const extents = this.#amender.chains.filter(
      ({ chain }) =>
        types.includes(chainType(chain)) && (instance ?? chainInstance(chain)) === chainInstance(chain),
    );
    for (const extent of extents) {
      if (chainType(extent.chain) === "trail") await this.#removeRecords(extent, rules, selection);
      else {
        await this.#removeRecords(extent, fillers, selectionOf(fillers));
        await this.#removeExecutions(extent, selection);
      }
    }
    if (this.kept.failed && !this.#settings.dryRun) await this.#settings.verified();
    for (const { chain } of extents) await this.#removers.get(chain)?.finish(signal);
  }

  async #removeRecords(extent: ChainExtent, rules: Cutoff[], selection: Selection): Promise<void> {
    const { chain } = extent;
    const { settings } = this.#amender.check;
    // Checking seals would double the time of a plan, and only the run itself must be exact.
    const sealed = settings.sealed && !this.#settings.dryRun;
    const job = { name: "expired", settings: { ...settings, sealed, rules } } as const;
    let step: Expired[] = [];
    let work = 0;
    for await (const { result } of scanPages(
      this.#trail.reader,
      wholeOf(extent, selection),
      job,
      this.#settings.signal,
    )) {
      const pastCursors = await this.#readPastCursors(chain, result, selection);
      for (const record of result) {
        const whole = pastCursors.get(record.seq);
        if (this.#stays(record.obstacle, 1, whole ? [whole] : [])) continue;
        work += workOf(record, step.at(-1));
        step.push(record);
        if (work < WORK_PER_STEP) continue;
        await this.#remove(chain, step);
        step = [];
        work = 0;
      }
    }
    await this.#remove(chain, step);
  }

  async #removeExecutions(extent: ChainExtent, { tenant_id, until }: Selection): Promise<void> {
    const { reader } = this.#trail;
    const { rules, signal } = this.#settings;
    const request = wholeOf(extent, { kind: ["execution"], tenant_id, until });
    let step: ExpiredExecution[] = [];
    for await (const { result } of scanPages(reader, request, { name: "records" }, signal)) {
      for (const record of result) {
        const execution = await findExpiredExecution(reader, rules, this.#amender.check, record);
        if (!execution || this.#stays(execution.obstacle, execution.steps.length, execution.steps)) continue;
        if (step.push(execution) < EXECUTIONS_PER_STEP) continue;
        await this.#removeWhole(extent.chain, step);
        step = [];
      }
    }
    await this.#removeWhole(extent.chain, step);
  }

  /** No signal is heeded between the chains, so that only a crash can leave part of an execution. */
  async #removeWhole(anchorChain: string, executions: ExpiredExecution[]): Promise<void> {
    this.#settings.signal?.throwIfAborted();
    const steps = executions
      .flatMap(({ steps, rule }) =>
        steps.map(({ chain, seq, hash = null }) => ({ chain, seq, hash, rule, size: 0 })),
      )
      .sort((a, b) => a.seq - b.seq);
    // The anchors go first: one that outlived its final observation would look unfinished.
    for (const chain of new Set([anchorChain, ...steps.map((step) => step.chain)])) {
      await this.#removers.get(chain)?.remove(steps.filter((step) => step.chain === chain));
    }
  }

  async #remove(chain: string, step: Expired[]): Promise<void> {
    this.#settings.signal?.throwIfAborted();
    await this.#removers.get(chain)?.remove(step);
  }

  /** By `seq`, the records that lie past some forwarder's cursor, and that it may be waiting for. */
  async #readPastCursors(
    chain: string,
    expired: Expired[],
    selection: Selection,
  ): Promise<Map<number, AuditRecord>> {
    const sent = Math.min(...this.#forwarders.map((forwarder) => forwarder.sentThrough(chain)));
    const range = {
      chain,
      after: Math.max(sent, (expired[0]?.seq ?? 0) - 1),
      through: expired.at(-1)?.seq ?? 0,
    };
    const records = new Map<number, AuditRecord>();
    for await (const { result } of scanPages(
      this.#trail.reader,
      { ...range, selection },
      { name: "records" },
    )) {
      for (const record of result) records.set(record.seq, record);
    }
    return records;
  }

  /** Says whether a record or an execution must stay, and counts it if so. */
  #stays(obstacle: Expired["obstacle"] | "unfinished", count: number, records: AuditRecord[]): boolean {
    const { kept } = this;
    const behind = this.#forwarders.filter((forwarder) => records.some((record) => forwarder.awaits(record)));
    const cause = obstacle && obstacle !== "explains" ? obstacle : behind.length > 0 && "unsent";
    if (!cause) return false;
    kept[cause] = (kept[cause] ?? 0) + count;
    if (cause === "unsent")
      kept.forwarders = [...new Set([...(kept.forwarders ?? []), ...behind.map(({ name }) => name)])];
    return true;
  }
}

function workOf({ seq, size }: Expired, previous: Expired | undefined): number {
  return Math.min(seq - (previous?.seq ?? seq - 1), NEIGHBOURS) + Math.floor(size / TEXT_PER_ROW);
}

function wholeOf(
  { chain, first_seq, last_seq }: ChainExtent,
  selection: Selection,
): Omit<ScanRequest, "limit"> {
  return { chain, after: first_seq - 1, through: last_seq, selection };
}

/** Verifies the store before its first change, and works in short steps that each leave a trail that verifies. */
export async function removeExpired(
  trail: Trail,
  refused: string,
  request: RemovalRequest,
): Promise<Removal> {
  request.signal?.throwIfAborted();
  if (!request.dryRun) await trail.ledger.checkHeads();
  const tally: Tally = { chains: new Map(), prefixes: new Map() };
  let verifying: Promise<void> | undefined;
  const outdating = ["audit.held", "audit.removed", "audit.pruned", "audit.key_retired"] as const;
  const kept = await Amender.run(trail, outdating, async (amender) => {
    const verified = async (): Promise<void> => {
      if (amender.check.settings.sealed) verifying ??= requireIntact(trail, refused, request);
      await verifying;
    };
    await request.prepare?.(amender);
    const forwarders = request.keepUnsent ? await readForwarders(trail) : [];
    const pass = new RemovalPass(trail, amender, { ...request, tally, verified }, forwarders);
    await pass.run();
    return pass.kept;
  });
  const removed = [...tally.chains.values()].reduce((sum, { records }) => sum + records, 0);
  return { ...tally, removed, ...(Object.keys(kept).length > 0 && { kept }) };
}

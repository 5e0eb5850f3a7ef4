import { chainInstance, chainType } from "../format/chains.ts";
import type { Cutoff, Expired } from "../ports/expired.ts";
import { LATEST_TIME, type Selection } from "../ports/filter.ts";
import type { ChainExtent, ScanRequest } from "../ports/reader.ts";
import type { Order } from "../record/control.ts";
import type { AuditRecord } from "../record/record.ts";
import { DEFAULT_KINDS } from "../record/record.ts";
import { printable } from "../verify/problems.ts";
import { acknowledgeAgain } from "./acknowledge.ts";
import { Amender } from "./amender.ts";
import { type ExpiredExecution, findExpiredExecution } from "./expired-executions.ts";
import { type KnownForwarder, readForwarders } from "./forwarders.ts";
import { readEntry, scanPages } from "./pages.ts";
import { doesNotVerify, Preconditions, type Progress } from "./preconditions.ts";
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
  /** It waits for no forwarder, and takes damaged records too, once that is acknowledged. */
  isPurge?: boolean;
  /** Runs first, and again after each change to the holds. */
  prepare?(amender: Amender, preconditions: Preconditions): Promise<void>;
}

export interface Removal extends Tally {
  removed: number;
  kept?: Kept;
}

interface PassSettings extends RemovalRequest, RemoverSettings {
  refused(): string;
  /** Gets the damaged records that go. */
  damaged: { chain: string; seq: number }[];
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
  readonly #settings: PassSettings;
  readonly #forwarders: KnownForwarder[];
  readonly #removers: Map<string, ChainRemover>;

  constructor(trail: Trail, amender: Amender, settings: PassSettings, forwarders: KnownForwarder[]) {
    this.#trail = trail;
    this.#amender = amender;
    this.#settings = settings;
    this.#forwarders = forwarders;
    this.#removers = new Map(
      amender.chains.map((extent) => [extent.chain, new ChainRemover(trail, amender, settings, extent)]),
    );
  }

  async run(): Promise<void> {
    const { rules, instance, signal, isPurge, dryRun } = this.#settings;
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
      if (chainType(extent.chain) === "trail") {
        const damaged = isPurge && !dryRun ? this.#amender.damaged.rangesIn(extent.chain) : [];
        await this.#removeRecords(wholeOf(extent, selection), rules);
        // What the indexes do not have was missed by that scan. What it kept is counted already.
        const counted = { ...this.kept };
        for (const range of damaged) await this.#removeRecords(range, rules);
        Object.assign(this.kept, counted);
      } else {
        await this.#removeRecords(wholeOf(extent, selectionOf(fillers)), fillers);
        await this.#removeExecutions(extent, selection);
      }
    }
    for (const { chain } of extents) await this.#removers.get(chain)?.finish(signal);
  }

  async #removeRecords(range: Omit<ScanRequest, "limit">, rules: Cutoff[]): Promise<void> {
    const { chain, selection } = range;
    const { settings } = this.#amender.check;
    // Checking seals would double the time of a plan, and only the run itself must be exact.
    const check = !this.#settings.dryRun;
    const job = {
      name: "expired",
      settings: { ...settings, sealed: settings.sealed && check, rules },
    } as const;
    let step: Expired[] = [];
    let work = 0;
    for await (const { result } of scanPages(
      this.#trail.reader,
      { ...range, check, isLoose: true },
      job,
      this.#settings.signal,
    )) {
      const pastCursors = await this.#readPastCursors(chain, result, selection);
      for (const record of result) {
        if (record.fails && !(await this.#mayGoDamaged(chain, record))) record.obstacle = "failed";
        const whole = pastCursors.get(record.seq);
        if (record.fails && !record.obstacle) this.#settings.damaged.push({ chain, seq: record.seq });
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
        if (!execution) continue;
        for (const one of execution.failed)
          if (!(await this.#mayGoDamaged(one.chain, one))) execution.obstacle = "failed";
        if (this.#stays(execution.obstacle, execution.steps.length, execution.steps)) continue;
        this.#settings.damaged.push(...execution.failed);
        if (step.push(execution) < EXECUTIONS_PER_STEP) continue;
        await this.#removeWhole(extent.chain, step);
        step = [];
      }
    }
    await this.#removeWhole(extent.chain, step);
  }

  /** For a record that fails its check. To remove it would destroy evidence, so unless that is acknowledged it throws. */
  async #mayGoDamaged(chain: string, { seq }: { seq: number }): Promise<boolean> {
    const { check, damaged } = this.#amender;
    const { dryRun, isPurge = false, refused } = this.#settings;
    const entry = check.settings.sealed ? await readEntry(this.#trail.reader, chain, seq) : undefined;
    if (entry && damaged.reasonFor(entry)) return isPurge;
    const fault = entry && check.findFault(entry);
    if (!fault || dryRun) return false;
    throw doesNotVerify(refused(), {
      ...fault,
      message: printable(`Record ${seq} of ${chain} ${fault.message}.`),
    });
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
    selection: Selection | undefined,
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

/** Works in short steps that each leave a trail that verifies. `done` is "pruned" or "purged". */
export async function removeExpired(trail: Trail, done: string, request: RemovalRequest): Promise<Removal> {
  request.signal?.throwIfAborted();
  if (!request.dryRun) await trail.ledger.checkHeads();
  const tally: Tally = { chains: new Map(), prefixes: new Map() };
  const refused = (): string => `Nothing ${tally.chains.size > 0 ? "more " : ""}was ${done}`;
  const preconditions = new Preconditions(trail, refused, request);
  const settings: PassSettings = { ...request, tally, refused, preconditions, damaged: [] };
  const outdating = ["audit.held", "audit.removed", "audit.pruned", "audit.key_retired"] as const;
  const kept = await Amender.run(trail, outdating, async (amender) => {
    await request.prepare?.(amender, preconditions);
    const pass = new RemovalPass(
      trail,
      amender,
      settings,
      request.isPurge ? [] : await readForwarders(trail),
    );
    await pass.run();
    return pass.kept;
  }).finally(() => acknowledgeAgain(trail, request.order, request.dryRun ? [] : settings.damaged));
  const removed = [...tally.chains.values()].reduce((sum, { records }) => sum + records, 0);
  return { ...tally, removed, ...(Object.keys(kept).length > 0 && { kept }) };
}

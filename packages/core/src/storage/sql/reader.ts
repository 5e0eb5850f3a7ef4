import type { AuditError } from "../../base/errors.ts";
import { bySeq } from "../../base/ranges.ts";
import { readRecord, type Stub } from "../../format/entry.ts";
import type { Progress } from "../../ports/database.ts";
import type { Selection } from "../../ports/filter.ts";
import type { Job, JobName, JobResult } from "../../ports/jobs.ts";
import { withoutHidden } from "../../ports/matching.ts";
import type {
  ActivityCount,
  ChainExtent,
  ChainRange,
  Countable,
  Damage,
  Scanned,
  ScanRequest,
  StoreMeta,
  StoreReader,
  TimeSpan,
  ValueCount,
} from "../../ports/reader.ts";
import type { Execution } from "../../record/execution.ts";
import { applyStep } from "../../record/execution-state.ts";
import type { AuditRecord } from "../../record/record.ts";
import { Counter } from "./counts.ts";
import type { Sql, SqlDriver } from "./driver.ts";
import { chainExtents, findStrays, SEQ_LIMIT } from "./extents.ts";
import { Format1 } from "./format-1.ts";
import { Format2 } from "./format-2.ts";
import { inRange, type Layout } from "./layout.ts";
import { newestMatches } from "./matches.ts";
import { isFormat1, readMeta, requireWhole } from "./meta.ts";
import { type Fetched, PageRunner } from "./page-runner.ts";
import { blockOf, firstOfBlock, NO_HASH } from "./stubs.ts";

const REFS_PER_QUERY = 1000;
const STEP_ORDER = ["anchor", "link", "final"];

/** An execution's state is kept nowhere but in its sealed steps, so there is no copy to disagree with them. */
export async function foldSteps(
  layout: Layout,
  instance: string,
  refs: readonly string[],
): Promise<Map<string, Progress>> {
  const found = new Map<string, Progress>();
  const place = ({ execution }: AuditRecord): number => STEP_ORDER.indexOf(execution?.step ?? "");
  for (let start = 0; start < refs.length; start += REFS_PER_QUERY) {
    const steps = (await layout.steps(instance, refs.slice(start, start + REFS_PER_QUERY))).map(readRecord);
    for (const { audit_ref, execution: payload, tenant_id } of steps.sort((a, b) => place(a) - place(b))) {
      if (!audit_ref || !payload) continue;
      const before = found.get(audit_ref);
      const execution = applyStep({ instance, audit_ref }, before?.execution, payload);
      if (execution)
        found.set(audit_ref, {
          execution,
          tenant_id: before?.tenant_id ?? tenant_id,
          steps: (before?.steps ?? 0) + 1,
        });
    }
  }
  return found;
}

/** The reading half of every SQL store, for both formats. */
export class SqlReader implements StoreReader {
  protected readonly driver: SqlDriver;
  readonly #runner: PageRunner = new PageRunner();
  #wasFormat2: boolean = false;

  constructor(driver: SqlDriver) {
    this.driver = driver;
  }

  async meta(): Promise<StoreMeta> {
    const { dialect, name } = this.driver;
    const meta = requireWhole(await this.driver.read((sql) => readMeta(sql, dialect, name)), name);
    return {
      format_version: isFormat1(meta) ? 1 : meta.format_version,
      store_id: meta.store_id,
      sealed: meta.sealed,
    };
  }

  chains(): Promise<ChainExtent[]> {
    return this.view((layout, sql) => chainExtents(sql, layout));
  }

  query(selection: Selection, page: { limit: number; before?: string }): Promise<AuditRecord[]> {
    return this.view(async (layout) => {
      const found: AuditRecord[] = [];
      for await (const records of newestMatches(layout, selection, page))
        if (found.push(...records) >= page.limit) break;
      return found.slice(0, page.limit).map((record) => withoutHidden(record, selection));
    }, selection);
  }

  async scan<Name extends JobName>(request: ScanRequest, job: Job<Name>): Promise<Scanned<JobResult<Name>>> {
    const { selection } = request;
    const { page, stubs, reached } = await this.view(async (layout, sql) => {
      const [page, allStubs] = await Promise.all([
        this.fetch(layout, sql, request, job),
        selection ? [] : layout.stubs(request),
      ]);
      const isEmpty = page.count + allStubs.length === 0;
      const reached = isEmpty
        ? await this.#endOfVoid(layout, sql, request)
        : (page.limitSeq ?? request.through);
      return { page, stubs: allStubs.filter(({ seq }) => seq <= reached), reached };
    }, selection);
    return { result: await this.run(request, job, page, stubs), reached, count: page.count };
  }

  hashes(range: ChainRange): Promise<Stub[]> {
    return this.view(async (layout, sql) =>
      (await Promise.all([rowHashes(sql, layout, range), layout.stubs(range)])).flat().sort(bySeq),
    );
  }

  countValues(selection: Selection, field: Countable, limit: number): Promise<ValueCount[]> {
    return this.#count(selection, (counter) => counter.countValues(selection, field, limit));
  }

  activity(selection: Selection, bucketMs: number): Promise<ActivityCount[]> {
    return this.#count(selection, (counter) => counter.activity(selection, bucketMs));
  }

  timeSpan(selection: Selection): Promise<TimeSpan | undefined> {
    return this.#count(selection, (counter) => counter.timeSpan(selection));
  }

  executions(instance: string, refs: readonly string[]): Promise<Map<string, Execution>> {
    return this.view(
      async (layout) =>
        new Map(
          [...(await foldSteps(layout, instance, refs))].map(([ref, { execution }]) => [ref, execution]),
        ),
    );
  }

  incomplete(onlyInstance?: string): Promise<Execution[]> {
    return this.view(async (layout) => {
      const unfinished = await layout.unfinished();
      const found: Execution[][] = [];
      for (const instance of onlyInstance ? [onlyInstance] : new Set(unfinished.map(([one]) => one))) {
        const refs = unfinished.filter(([one]) => one === instance).map(([, ref]) => ref);
        found.push([...(await foldSteps(layout, instance, refs)).values()].map(({ execution }) => execution));
      }
      const order = ({ anchor, audit_ref }: Execution): string => anchor.recorded_at + audit_ref;
      return found.flat().sort((a, b) => (order(a) < order(b) ? -1 : 1));
    });
  }

  state(prefix: string): Promise<Map<string, string>> {
    return this.view((layout) => layout.state(prefix));
  }

  findDamage({ skipIndexes }: { skipIndexes?: boolean } = {}): Promise<Damage[]> {
    return this.view(async (layout, sql) => [
      ...(await findStrays(sql, layout)),
      ...(skipIndexes ? [] : await this.driver.checkIndexes(sql)).map(
        (fault): Damage => ({
          reason: "damaged_index",
          message: `The database fails its own check: ${fault}`,
        }),
      ),
    ]);
  }

  /** One unchanging view of the store, in the layout of its format. */
  view<Result>(work: (layout: Layout, sql: Sql) => Promise<Result>, selection?: Selection): Promise<Result> {
    const { dialect, name } = this.driver;
    let mayHaveChanged = false;
    const read = (): Promise<Result> =>
      this.driver.read(async (sql) => {
        const meta = readMeta(sql, dialect, name);
        // Asked together with the format, which saves a round trip.
        const early = this.#wasFormat2 ? work(new Format2(sql, dialect), sql) : undefined;
        mayHaveChanged = early !== undefined;
        await Promise.allSettled([meta, early]);
        this.#wasFormat2 = false;
        const isOld = isFormat1(requireWhole(await meta, name));
        this.#wasFormat2 = !isOld;
        mayHaveChanged = isOld;
        return isOld ? work(new Format1(sql, dialect), sql) : (early ?? work(new Format2(sql, dialect), sql));
      }, selection?.timeout_ms);
    // A migration's last step can drop the old table under a view that began before it, and a restore the new ones.
    return read().catch((error: AuditError) =>
      mayHaveChanged && error.reason === "no_store" ? read() : Promise.reject(error),
    );
  }

  protected async fetch(layout: Layout, _sql: Sql, request: ScanRequest, _job: Job): Promise<Fetched> {
    const source = await (layout instanceof Format2 ? layout.select(request) : layout.range(request));
    const { rows, seals = [] } = Array.isArray(source) ? { rows: source } : source;
    return { source, count: rows.length + seals.length, limitSeq: rows[request.limit - 1]?.seq };
  }

  protected async run<Name extends JobName>(
    request: ScanRequest,
    job: Job<Name>,
    { source }: Fetched,
    stubs: Stub[],
  ): Promise<JobResult<Name>> {
    return this.#runner.run(request, job, source, stubs);
  }

  #count<Result>(selection: Selection, count: (counter: Counter) => Promise<Result>): Promise<Result> {
    return this.view((layout, sql) => count(new Counter(sql, this.driver.dialect, layout)), selection);
  }

  /** The number just before the next row or stub, so that a forged `seq` cannot make a scan take for ever. */
  async #endOfVoid(
    layout: Layout,
    { all }: Sql,
    { chain, through, selection }: ScanRequest,
  ): Promise<number> {
    const [[row], [stubs]] = await Promise.all([
      // With one lower bound only: of two, SQLite may start at the one that is the chain's beginning.
      all<{ seq: number }>(
        `SELECT seq FROM ${layout.tableOf(chain)} WHERE chain = ? AND seq > ? AND seq <= ${SEQ_LIMIT} ORDER BY seq LIMIT 1`,
        [chain, through],
      ),
      selection || layout instanceof Format1
        ? []
        : all<{ block: number }>(
            `SELECT block FROM ${this.driver.dialect.table("stubs")} WHERE chain = ? AND block >= ? ORDER BY block LIMIT 1`,
            [chain, blockOf(through)],
          ),
    ]);
    if (!row && !stubs) return through;
    const next = Math.min(
      row?.seq ?? Number.POSITIVE_INFINITY,
      stubs ? firstOfBlock(stubs.block) : Number.POSITIVE_INFINITY,
    );
    return Math.max(through, next - 1);
  }
}

function rowHashes({ all }: Sql, layout: Layout, range: ChainRange): Promise<Stub[]> {
  const { where, values } = inRange(range);
  return all<Stub>(
    `SELECT seq, coalesce(${layout.hash}, '${NO_HASH}') AS hash FROM ${layout.tableOf(range.chain)} WHERE ${where}`,
    values,
  );
}

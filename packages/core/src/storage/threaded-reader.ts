import { isWorkerd } from "../base/runtime.ts";
import type { Stub } from "../format/entry.ts";
import type { Job, JobName, JobResult } from "../ports/jobs.ts";
import type { ScanRequest } from "../ports/reader.ts";
import type { Sql } from "./sql/driver.ts";
import { Format2, type Statement } from "./sql/format-2.ts";
import type { Layout } from "./sql/layout.ts";
import type { Fetched } from "./sql/page-runner.ts";
import { SqlReader } from "./sql/reader.ts";
import { ThreadPool } from "./sqlite/thread-pool.ts";

const THREADS = 2;
/** A smaller page is done sooner than a thread starts. */
const LEAST_ROWS = 200;
/** What these give would take as long to receive from a thread as to make. */
const WHOLE_RECORD_JOBS: readonly JobName[] = ["entries", "records"];

interface Aggregate {
  json: string;
  count: number;
  seqs?: string | null;
  shapes?: string | null;
}

async function aggregate({ all }: Sql, [text, values]: Statement, more: string = ""): Promise<Aggregate> {
  const columns = `CAST(coalesce(json_agg(page), '[]') AS text) AS json, count(*) AS count`;
  return (await all<Aggregate>(`SELECT ${columns}${more} FROM (${text}) AS page`, values))[0] as Aggregate;
}

/** For PostgreSQL, whose connections stay on the event loop. A long scan passes its pages unread to other threads. */
export class ThreadedReader extends SqlReader {
  readonly #threads: ThreadPool = new ThreadPool(THREADS, {});

  close(): Promise<void> {
    return this.#threads.close();
  }

  protected override async fetch(layout: Layout, sql: Sql, request: ScanRequest, job: Job): Promise<Fetched> {
    const isShort = request.through - request.after < LEAST_ROWS;
    if (isShort || WHOLE_RECORD_JOBS.includes(job.name) || !(layout instanceof Format2) || isWorkerd())
      return super.fetch(layout, sql, request, job);
    const statements = layout.statementsFor(request);
    const [rows, seals] = await Promise.all([
      aggregate(sql, statements.rows, ", json_agg(DISTINCT shape) AS shapes, json_agg(seq) AS seqs"),
      statements.seals && aggregate(sql, statements.seals),
    ]);
    const seqs: number[] = JSON.parse(rows.seqs ?? "[]");
    const [shapes, targets] = await Promise.all([
      layout.shapeRows(JSON.parse(rows.shapes ?? "[]")),
      request.check ? aggregate(sql, layout.targetsOf(request, seqs)) : undefined,
    ]);
    return {
      source: { json: { rows: rows.json, targets: targets?.json, seals: seals?.json }, shapes },
      count: rows.count + (seals?.count ?? 0),
      limitSeq: seqs[request.limit - 1],
    };
  }

  protected override run<Name extends JobName>(
    request: ScanRequest,
    job: Job<Name>,
    page: Fetched,
    stubs: Stub[],
  ): Promise<JobResult<Name>> {
    if (!("json" in page.source) || page.count < LEAST_ROWS) return super.run(request, job, page, stubs);
    return this.#threads.call("run", request, job, page.source, stubs);
  }
}

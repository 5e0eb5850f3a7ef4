import type { Stub } from "../format/entry.ts";
import type { Job, JobName, JobResult } from "../ports/jobs.ts";
import type { ScanRequest } from "../ports/reader.ts";
import { type Copied, readCopied } from "./sql/binary-copy.ts";
import type { Sql } from "./sql/driver.ts";
import { Format2, type RowKeys, type Statement } from "./sql/format-2.ts";
import type { Layout } from "./sql/layout.ts";
import type { Fetched } from "./sql/page-runner.ts";
import { SqlReader } from "./sql/reader.ts";
import { ThreadPool } from "./sqlite/thread-pool.ts";

const THREADS = 2;
/** A smaller page is done sooner than a thread starts. */
const LEAST_ROWS = 200;
/** What these give would take as long to receive from a thread as to make. */
const WHOLE_RECORD_JOBS: readonly JobName[] = ["entries", "records"];

/** For PostgreSQL, whose connections stay on the event loop. A long scan passes its pages unread to other threads. */
export class ThreadedReader extends SqlReader {
  readonly #threads: ThreadPool = new ThreadPool(THREADS, {});

  close(): Promise<void> {
    return this.#threads.close();
  }

  protected override async fetch(layout: Layout, sql: Sql, request: ScanRequest, job: Job): Promise<Fetched> {
    const isShort = request.through - request.after < LEAST_ROWS;
    const { copy } = sql;
    if (isShort || !copy || WHOLE_RECORD_JOBS.includes(job.name) || !(layout instanceof Format2))
      return super.fetch(layout, sql, request, job);
    const read = async ({ text, values, columns }: Statement): Promise<Copied> => ({
      columns,
      bytes: await copy(text, values),
    });
    const unencoded = new Format2(sql, { ...this.driver.dialect, anyCaseHex: (bytes) => bytes });
    const keysOf = (rows: Copied): RowKeys[] => [...readCopied<RowKeys>(rows, ["seq", "shape"])];
    const { shapes, keys, ...copied } = await unencoded.selectWith(request, read, keysOf);
    return {
      source: { copied, shapes },
      count: keys.length + (copied.seals ? [...readCopied(copied.seals, [])].length : 0),
      limitSeq: keys[request.limit - 1]?.seq,
    };
  }

  protected override run<Name extends JobName>(
    request: ScanRequest,
    job: Job<Name>,
    page: Fetched,
    stubs: Stub[],
  ): Promise<JobResult<Name>> {
    if (!("copied" in page.source) || page.count < LEAST_ROWS) return super.run(request, job, page, stubs);
    const buffers = Object.values(page.source.copied).flatMap((list) => list?.bytes.buffer ?? []);
    return this.#threads.call("run", [request, job, page.source, stubs], buffers);
  }
}

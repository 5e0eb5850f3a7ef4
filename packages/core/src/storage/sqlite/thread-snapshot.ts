import { availableParallelism } from "node:os";
import { inOrder } from "../../base/in-order.ts";
import type { Job, JobName, JobResult } from "../jobs.ts";
import type { Snapshot, Sql } from "../sql/database.ts";
import type { ChainRequest } from "../sql/scan.ts";
import { findDamage, snapshotOver } from "./schema.ts";
import type { Thread } from "./thread.ts";

const PAGE_ROWS = 200;
const PAGES_AHEAD = 8;
/** A smaller store is read in less time than a second thread takes to start. */
const ROWS_WITHOUT_HELP = 4000;

const PAGE_ENDS = `
  WITH RECURSIVE ends(last) AS (
    SELECT ?2
    UNION ALL
    SELECT (
      SELECT seq FROM audit_entries WHERE chain = ?1 AND seq > last AND seq <= ?3
      ORDER BY seq LIMIT 1 OFFSET ${PAGE_ROWS - 1}
    ) FROM ends WHERE last IS NOT NULL
  ) SELECT last FROM ends WHERE last > ?2`;

interface End {
  seq: number;
  hash: string | null;
}

function sqlOn(thread: Thread): Sql {
  return { all: (text, values) => thread.call("all", text, values) };
}

/** The helper's view is a little newer. It has the same rows up to `end`, unless some were erased or pruned since. */
async function hasSameRows(helper: Thread, chain: string, end: End): Promise<boolean> {
  const [first, change] = await sqlOn(helper).all<End>(
    `SELECT seq, hash FROM audit_entries
     WHERE chain = ?1 AND seq >= ?2 AND (seq = ?2 OR action IN ('audit.erased', 'audit.pruned'))
     ORDER BY seq LIMIT 2`,
    [chain, end.seq],
  );
  return first?.seq === end.seq && first.hash === end.hash && !change;
}

/** The view of a reader thread. Jobs run in that thread, and for a large store in a second one too. */
export function snapshotIn(thread: Thread, startHelper: () => Promise<Thread>): Snapshot {
  const sql = sqlOn(thread);
  let helping: Promise<Thread | undefined> | undefined;

  async function helperIfLarge(): Promise<Thread | undefined> {
    const beyond = await sql.all(`SELECT 1 FROM audit_entries LIMIT 1 OFFSET ${ROWS_WITHOUT_HELP}`);
    // Whatever keeps a helper from starting, this thread can do the work alone.
    return beyond.length > 0 && availableParallelism() > 1 ? startHelper().catch(() => undefined) : undefined;
  }
  const helper = (): Promise<Thread | undefined> => (helping ??= helperIfLarge());

  async function* mapChain<Name extends JobName>(
    request: ChainRequest,
    job: Job<Name>,
  ): AsyncGenerator<JobResult<Name>> {
    const { chain, after = -Number.MAX_SAFE_INTEGER, through = Number.MAX_SAFE_INTEGER } = request;
    const [end] = await sql.all<End>(
      "SELECT seq, hash FROM audit_entries WHERE chain = ? AND seq <= ? ORDER BY seq DESC LIMIT 1",
      [chain, through],
    );
    if (!end) return;
    const threads = [thread];
    helper()
      .then(async (second) => second && (await hasSameRows(second, chain, end)) && threads.push(second))
      .catch(() => {});
    const ends = await sql.all<{ last: number }>(PAGE_ENDS, [chain, after, end.seq]);
    const cuts = [request.after, ...ends.map(({ last }) => last)];
    const mapPage = (index: number): Promise<JobResult<Name>> => {
      const cut = cuts[index + 1];
      // The last page has no end of its own, and in the helper's view it may have grown.
      const chosen = cut === undefined ? thread : threads.reduce((a, b) => (b.backlog < a.backlog ? b : a));
      return chosen.call("mapPage", { ...request, after: cuts[index], through: cut ?? request.through }, job);
    };
    yield* inOrder(cuts.keys(), mapPage, PAGES_AHEAD);
  }

  return {
    ...snapshotOver(sql),
    mapChain,
    findDamage: async () => findDamage(sqlOn((await helper()) ?? thread)),
  };
}

import { declareSuite, type Runner } from "../declare-suite.ts";
import { erasure } from "./erasure.ts";
import { executions } from "./executions.ts";
import { Fixture, type FreshStore } from "./fixture.ts";
import { following } from "./following.ts";
import { queries } from "./queries.ts";
import { retention } from "./retention.ts";
import { sealing } from "./sealing.ts";
import { writes } from "./writes.ts";

const TOPICS = {
  writes,
  queries,
  executions,
  sealing,
  erasure,
  retention,
  "statistics and cursors": following,
};

/**
 * Declares the tests that every store must pass. `freshStore` is called once for each.
 *
 * @example
 * storeSuite({ describe, it }, () => {
 *   const path = join(mkdtempSync(join(tmpdir(), "store-")), "audit.db");
 *   return { sink: () => sqliteSink({ path }) };
 * });
 */
export function storeSuite(runner: Runner, freshStore: () => FreshStore | Promise<FreshStore>): void {
  declareSuite(runner, TOPICS, async () => new Fixture(await freshStore()));
}

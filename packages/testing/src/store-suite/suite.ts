import { erasure } from "./erasure.ts";
import { executions } from "./executions.ts";
import { Fixture, type FreshStore } from "./fixture.ts";
import { following } from "./following.ts";
import { queries } from "./queries.ts";
import { retention } from "./retention.ts";
import { sealing } from "./sealing.ts";
import { writes } from "./writes.ts";

/** The `describe` and `it` of node:test, vitest, Jest or Mocha. */
interface Runner {
  describe(title: string, define: () => void): unknown;
  it(title: string, test: () => Promise<void>): unknown;
}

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
export function storeSuite(
  { describe, it }: Runner,
  freshStore: () => FreshStore | Promise<FreshStore>,
): void {
  for (const [topic, cases] of Object.entries(TOPICS)) {
    describe(topic, () => {
      for (const [title, check] of Object.entries(cases)) {
        it(title, async () => {
          const store = new Fixture(await freshStore());
          await check(store).finally(() => store.close());
        });
      }
    });
  }
}

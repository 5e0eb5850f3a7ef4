import type { BuildApp } from "./app.ts";
import { contract } from "./contract.ts";
import { endings } from "./endings.ts";
import { facts } from "./facts.ts";
import { Fixture } from "./fixture.ts";
import { gate } from "./gate.ts";
import { leaks } from "./leaks.ts";
import { selection } from "./selection.ts";

/** The `describe` and `it` of node:test, vitest, Jest or Mocha. */
interface Runner {
  describe(title: string, define: () => void): unknown;
  it(title: string, test: () => Promise<void>): unknown;
}

const TOPICS = { endings, facts, selection, leaks, gate, "the execution contract": contract };

/**
 * Declares the tests that every adapter must pass. They run over real sockets, on real SQLite, and some
 * take a few seconds. `build` turns the suite's description of an app into one in the adapter's framework.
 */
export function adapterSuite({ describe, it }: Runner, build: BuildApp): void {
  for (const [topic, cases] of Object.entries(TOPICS)) {
    describe(topic, () => {
      for (const [title, check] of Object.entries(cases)) {
        it(title, async () => {
          const fixture = new Fixture(build);
          await check(fixture).finally(() => fixture.close());
        });
      }
    });
  }
}

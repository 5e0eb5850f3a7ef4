/** The `describe` and `it` of node:test, vitest, Jest or Mocha. */
export interface Runner {
  describe(title: string, define: () => void): unknown;
  it(title: string, test: () => Promise<void>): unknown;
}

/** Declares each topic's cases to the runner. Every case gets a fixture of its own, closed after it. */
export function declareSuite<Fixture extends { close(): Promise<void> }>(
  { describe, it }: Runner,
  topics: Record<string, Record<string, (fixture: Fixture) => Promise<void>>>,
  newFixture: () => Fixture | Promise<Fixture>,
): void {
  for (const [topic, cases] of Object.entries(topics)) {
    describe(topic, () => {
      for (const [title, check] of Object.entries(cases)) {
        it(title, async () => {
          const fixture = await newFixture();
          await check(fixture).finally(() => fixture.close());
        });
      }
    });
  }
}

import assert from "node:assert/strict";
import type { AuditService, FeedQuery } from "sealtrail";
import { type Figure, inRounds, millisecondsOf, SAMPLE_SHARE, type Site, SMALL_TENANT } from "./protocol.ts";

/** Reads from the start, up to the end or past `most` records. */
async function follow(
  service: AuditService,
  filter: FeedQuery,
  most: number,
): Promise<{ count: number; ms: number; after: string }> {
  const start = performance.now();
  let count = 0;
  for (let after: string | undefined; ; ) {
    const { records, cursor } = await service.feed({ ...filter, after, limit: 1000 });
    count += records.length;
    after = cursor;
    assert.ok(count > 0, "The feed gave nothing.");
    if (records.length === 0 || count >= most) return { count, ms: performance.now() - start, after };
  }
}

export async function feed(service: AuditService, site: Site, rounds: number): Promise<Figure[]> {
  const all = await inRounds(rounds, () => follow(service, {}, site.size * SAMPLE_SHARE));
  const filter = { tenant_id: SMALL_TENANT };
  const small = await inRounds(rounds, () => follow(service, filter, Infinity));
  const polls = await inRounds(rounds, (round) =>
    millisecondsOf(() => service.feed({ ...filter, after: small[round]?.after })),
  );
  return [
    {
      name: "in pages of 1,000",
      unit: "records a second",
      values: all.map(({ count, ms }) => (count * 1000) / ms),
    },
    { name: "all of a tenant with 0.1% of the records", unit: "ms", values: small.map(({ ms }) => ms) },
    { name: "a poll that finds nothing new", unit: "ms", values: polls },
  ];
}

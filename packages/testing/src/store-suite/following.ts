import { assert } from "../assert.ts";
import { type Cases, type Facts, times } from "./fixture.ts";

const START = Date.UTC(2024, 0, 1);
const MINUTE_MS = 60_000;

const RECORDS: Facts[] = [
  { at: START + 1, action: "b", status: 200, principal_id: "u1" },
  { at: START + MINUTE_MS - 1, action: "B", status: 200, principal_id: "u1" },
  { at: START + MINUTE_MS, action: "a", status: 403, principal_id: "u2", outcome: "denied" },
  { at: START + 3 * MINUTE_MS, action: "b" },
];

export const following: Cases = {
  async "counts by time and outcome"(store) {
    await store.write(RECORDS);
    assert.deepEqual(
      (await store.trail.activity({}, MINUTE_MS)).map(({ time, outcome, count }) => [time, outcome, count]),
      [
        [START, "success", 2],
        [START + MINUTE_MS, "denied", 1],
        [START + 3 * MINUTE_MS, "success", 1],
      ],
    );
    assert.deepEqual(await store.trail.timeSpan({ principal_id: "u1" }), {
      first: START + 1,
      last: START + MINUTE_MS - 1,
    });
    assert.equal(await store.trail.timeSpan({ principal_id: "nobody" }), undefined);
  },

  async "ranks values, with ties in byte order"(store) {
    await store.write(RECORDS);
    const top = async (...request: Parameters<typeof store.trail.top>): Promise<unknown[]> =>
      (await store.trail.top(...request)).map(({ value, count }) => [value, count]);
    assert.deepEqual(await top("action", {}, 10), [
      ["b", 2],
      ["B", 1],
      ["a", 1],
    ]);
    assert.deepEqual(await top("status", {}, 1), [[200, 2]]);
    assert.deepEqual(await top("principal_id", { outcome: "denied" }, 10), [["u2", 1]]);
  },

  async "hands a follower the next records of a chain"(store) {
    await store.write(times(10, (n) => ({ outcome: n % 2 ? "denied" : "success" })));
    const seqsAfter = async (seq: number, filter?: { outcome: "denied" }): Promise<number[]> =>
      (await store.trail.after("trail:default", seq, 3, filter)).map((record) => record.seq);
    assert.deepEqual(await seqsAfter(0), [1, 2, 3]);
    assert.deepEqual(await seqsAfter(4, { outcome: "denied" }), [6, 8, 10]);
    assert.deepEqual(await seqsAfter(10), []);
  },

  async "keeps a cursor for each name and chain"(store) {
    await store.commit([]);
    await store.trail.saveCursor("siem", "trail:a", 1);
    await store.trail.saveCursor("siem", "trail:a", 2 ** 40);
    await store.trail.saveCursor("siem", "trail:b", 7);
    await store.trail.saveCursor("archive", "trail:a", 3);
    const later = store.openTrail();
    assert.deepEqual(
      await later.cursor("siem"),
      new Map([
        ["trail:a", 2 ** 40],
        ["trail:b", 7],
      ]),
    );
    assert.deepEqual(await later.cursor("SIEM"), new Map());
  },
};

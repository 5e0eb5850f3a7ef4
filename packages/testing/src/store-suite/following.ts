import type { Countable, Selection } from "@sealtrail/core/internal";
import { assert } from "../assert.ts";
import { type Cases, type Facts, times } from "./fixture.ts";

const START = Date.UTC(2024, 0, 1);
const MINUTE_MS = 60_000;

const RECORDS: Facts[] = [
  {
    at: START + 1,
    action: "b",
    status: 200,
    principal_id: "u1",
    ip: "10.0.0.1",
    path: "/b",
    target: { type: "order", id: "7" },
  },
  {
    at: START + MINUTE_MS - 1,
    action: "B",
    status: 200,
    principal_id: "u1",
    ip: "10.0.0.1",
    path: "/b",
    target: { type: "order", id: "7" },
  },
  { at: START + MINUTE_MS, action: "a", status: 403, principal_id: "u2", outcome: "denied" },
  {
    at: START + 3 * MINUTE_MS,
    action: "b",
    tenant_id: "t1",
    via: { id: "agent" },
    ip: "::1",
    path: "/a",
    targets: [{ type: "user", id: "8" }],
  },
];

export const following: Cases = {
  async "counts by time and outcome"(store) {
    await store.write(RECORDS);
    assert.deepEqual(
      (await store.trail.reader.activity({}, MINUTE_MS)).map(({ time, outcome, count }) => [
        time,
        outcome,
        count,
      ]),
      [
        [START, "success", 2],
        [START + MINUTE_MS, "denied", 1],
        [START + 3 * MINUTE_MS, "success", 1],
      ],
    );
    assert.deepEqual(await store.trail.reader.timeSpan({ principal_id: "u1" }), {
      first: START + 1,
      last: START + MINUTE_MS - 1,
    });
    assert.equal(await store.trail.reader.timeSpan({ principal_id: "nobody" }), undefined);
  },

  async "ranks values, with ties in byte order"(store) {
    await store.write(RECORDS);
    const top = async (field: Countable, selection: Selection, limit: number): Promise<unknown[]> =>
      (await store.trail.reader.countValues(selection, field, limit)).map(({ value, count }) => [
        value,
        count,
      ]);
    assert.deepEqual(await top("action", {}, 10), [
      ["b", 2],
      ["B", 1],
      ["a", 1],
    ]);
    assert.deepEqual(await top("status", {}, 1), [[200, 2]]);
    assert.deepEqual(await top("principal_id", { outcome: ["denied"] }, 10), [["u2", 1]]);
    assert.deepEqual(await top("principal_id", { text: "U1" }, 10), [["u1", 2]]);
    assert.deepEqual(await top("ip", {}, 1), [["10.0.0.1", 2]]);
    assert.deepEqual(await top("path", {}, 1), [["/b", 2]]);
    assert.deepEqual(await top("via_id", {}, 10), [["agent", 1]]);
    assert.deepEqual(await top("tenant_id", {}, 10), [["t1", 1]]);
    assert.deepEqual(await top("target", {}, 10), [
      ["7", 2],
      ["8", 1],
    ]);
  },

  async "hides an agent's address and session with a hidden via"(store) {
    const shared = { ip: "10.0.0.1", session_ref: "5e55" };
    const via = { id: "agent" };
    await store.write([shared, { ...shared, via }, { ip: "10.0.0.2", session_ref: "a9e7", via }]);
    const { reader } = store.trail;
    const hidden = ["via"] as const;
    for (const field of ["ip", "session_ref"] as const) {
      const own = [{ value: shared[field], count: 1 }];
      assert.deepEqual(await reader.countValues({ hidden }, field, 10), own);
      assert.deepEqual(await reader.countValues({ hidden, text: "event" }, field, 10), own);
      assert.deepEqual(await reader.countValues({ hidden, [field]: shared[field] }, "kind", 10), [
        { value: "event", count: 1 },
      ]);
    }
    for (const filter of [{ ip: "10.0.0.2" }, { session_ref: "a9e7" }, { text: "10.0.0.2" }])
      assert.equal(await reader.timeSpan({ ...filter, hidden }), undefined);
  },

  async "hands a follower the next records of a chain"(store) {
    await store.write(times(10, (n) => ({ outcome: n % 2 ? "denied" : "success" })));
    const seqsAfter = async (after: number, selection?: Selection): Promise<number[]> => {
      const request = { chain: "trail:default", after, through: 100, limit: 3, selection };
      return (await store.trail.reader.scan(request, { name: "records" })).result.map(({ seq }) => seq);
    };
    assert.deepEqual(await seqsAfter(0), [1, 2, 3]);
    assert.deepEqual(await seqsAfter(4, { outcome: ["denied"] }), [6, 8, 10]);
    assert.deepEqual(await seqsAfter(10), []);
  },

  async "keeps state by name"(store) {
    await store.commit([]);
    await store.trail.ledger.saveState({
      "cursor/siem": "1",
      "cursor/archive": "2",
      "cursor/gone": "3",
      cursors: "4",
    });
    await store.trail.ledger.saveState({ "cursor/siem": "5", "cursor/gone": null });
    const { reader } = store.openTrail();
    assert.deepEqual(Object.fromEntries(await reader.state("cursor/")), {
      "cursor/archive": "2",
      "cursor/siem": "5",
    });
    assert.equal((await reader.state("CURSOR/")).size, 0);
  },
};

import type { Query } from "@sealtrail/core";
import { assert } from "../assert.ts";
import { PAYOUT } from "./executions.ts";
import { actionsOf, type Cases, DAY_MS, type Facts, times } from "./fixture.ts";

const START = Date.UTC(2024, 0, 1);
const PARENT = "018cc251-f400-7000-8000-000000000000";

/** A day apart, from `START` on. */
const RECORDS: Facts[] = [
  {
    action: "a",
    kind: "request",
    principal_id: "u1",
    tenant_id: "t1",
    route: "/x/:id",
    status: 200,
    request_id: "r1",
    method: "PUT",
    path: "/x/1",
    ip: "10.0.0.1",
    trace_id: "abc",
    via: { id: "agent", type: "support" },
    session_ref: "5e55",
  },
  {
    action: "b",
    principal_id: "u1",
    tenant_id: "t2",
    request_id: "r1",
    parent_id: PARENT,
    target: { type: "user", id: "7" },
  },
  {
    action: "c",
    kind: "request",
    principal_id: "u2",
    tenant_id: "t1",
    route: "/y",
    status: 403,
    outcome: "denied",
  },
  {
    action: "d",
    principal_id: "7",
    outcome: "failure",
    audit_ref: "ref",
    target: { type: "order", id: "7" },
    targets: [
      { type: "team", id: "ops", name: "Équipe" },
      { type: "team", id: "7" },
    ],
    details: { path: "/x/1", note: 'Привет İzmir 50%_"x"' },
  },
  { action: "e", kind: "system", tenant_id: "t1" },
  // The lookup keys of these two ids collide.
  { action: "f", principal_id: "costarring", target: { type: "order", id: "liquid" } },
  { action: "g", principal_id: "liquid", request_id: "costarring" },
];

/** With the actions that each finds, newest first. */
const FILTERS: [Query, string][] = [
  [{}, "gfdcba"],
  [{ principal_id: "u1" }, "ba"],
  [{ principal_id: 7 }, "d"],
  [{ principal_id: "U1" }, ""],
  [{ principal_id: "liquid" }, "g"],
  [{ tenant_id: "t1" }, "ca"],
  [{ principal_id: "u1", tenant_id: "t1" }, "a"],
  [{ request_id: "r1" }, "ba"],
  [{ request_id: "liquid" }, ""],
  [{ target: { type: "user", id: "7" } }, "b"],
  [{ target: { id: "7" } }, "db"],
  [{ target: { id: "costarring" } }, ""],
  [{ target: { type: "order" } }, "fd"],
  [{ action: "c" }, "c"],
  [{ action: "%" }, ""],
  [{ action: ["a", "c"] }, "ca"],
  [{ action_prefix: "b" }, "b"],
  [{ action_prefix: "%" }, ""],
  [{ via_id: "agent" }, "a"],
  [{ via_id: "u1" }, ""],
  [{ session_ref: "5E55" }, "a"],
  [{ ip: "10.0.0.1" }, "a"],
  [{ ip: "::FFFF:10.0.0.1" }, "a"],
  [{ ip: "10.0.0" }, ""],
  [{ method: "put" }, "a"],
  [{ path: "/x/1" }, "a"],
  [{ trace_id: "abc" }, "a"],
  [{ target: { type: "team", id: "ops" } }, "d"],
  [{ target: { type: "order", id: "ops" } }, ""],
  [{ target: { type: "team" } }, "d"],
  [{ text: "COSTAR" }, "gf"],
  [{ text: "éQUIPE" }, "d"],
  [{ text: "пРИВЕТ" }, "d"],
  [{ text: "İzmir" }, "d"],
  [{ text: '50%_"X' }, "d"],
  [{ text: "5_%" }, ""],
  [{ text: "principal_id" }, ""],
  [{ text: "/x/:ID" }, "a"],
  [{ text: "2024-01-03T00" }, "c"],
  [{ text: "018CC251-F400-7000-8000-0000" }, "b"],
  [{ outcome: "denied" }, "c"],
  [{ outcome: ["denied", "failure"] }, "dc"],
  [{ kind: "request" }, "ca"],
  [{ kind: "system" }, "e"],
  [{ kind: ["system", "request"], tenant_id: "t1" }, "eca"],
  [{ route: "/x/:id" }, "a"],
  [{ status: 403 }, "c"],
  [{ status: 2 ** 40 }, ""],
  [{ parent_id: PARENT }, "b"],
  [{ audit_ref: "ref" }, "d"],
  [{ since: START + 3 * DAY_MS }, "gfd"],
  [{ since: START + 3 * DAY_MS + 1 }, "gf"],
  [{ until: "2024-01-03" }, "ba"],
  [{ since: "2024-01-02", until: new Date(START + 2 * DAY_MS + 1) }, "cb"],
];

export const queries: Cases = {
  async "matches each filter exactly"(store) {
    await store.write(RECORDS.map((facts, day) => ({ ...facts, at: START + day * DAY_MS })));
    for (const [filter, expected] of FILTERS) {
      const { records } = await store.trail.query(filter);
      assert.equal(actionsOf(records).join(""), expected, JSON.stringify(filter));
    }
    const [, , third] = await store.records();
    assert.deepEqual((await store.trail.query({ id: third?.id })).records, [third]);
    assert.deepEqual((await store.trail.query({ text: third?.id.slice(14) })).records, [third]);
  },

  async "tells a tenant's named records from requests with the default action"(store) {
    const request = { kind: "request", method: "GET", route: "/x", tenant_id: "t1" } as const;
    await store.write([
      { ...request, action: "GET /x" },
      { ...request, action: "x.read" },
      { action: "e", tenant_id: "t1" },
      { action: "e", tenant_id: "t2" },
    ]);
    const selection = { tenant_id: "t1", named_only: true };
    const { reader } = store.trail;
    assert.deepEqual(actionsOf(await reader.query(selection, { limit: 10 })), ["e", "x.read"]);
    assert.deepEqual(await reader.countValues(selection, "tenant_id", 10), [{ value: "t1", count: 2 }]);
    const { result } = await reader.scan(
      { chain: "trail:default", after: 0, through: 4, limit: 10, selection },
      { name: "records" },
    );
    assert.deepEqual(actionsOf(result), ["x.read", "e"]);
    await store.assertVerifies();
  },

  async "orders by time, whenever a record arrived"(store) {
    await store.write([2, 0, 1].map((day) => ({ action: `day.${day}`, at: START + day * DAY_MS })));
    assert.deepEqual(actionsOf((await store.trail.query()).records), ["day.2", "day.1", "day.0"]);
  },

  async "pages through each match once while more arrive"(store) {
    await store.write(times(60, (n) => ({ at: START, principal_id: `u${n % 2}`, details: n })));
    const pages: unknown[][] = [];
    let cursor: string | undefined;
    do {
      const page = await store.trail.query({ principal_id: "u0", limit: 10, cursor });
      pages.push(page.records.map(({ details }) => details));
      cursor = page.cursor;
      await store.write([{ principal_id: "u0" }]);
    } while (cursor);
    assert.deepEqual(
      pages,
      times(3, (page) => times(10, (n) => 58 - 20 * page - 2 * n)),
    );
  },

  async "sees a service's earlier writes, awaited or not"(store) {
    const service = store.service();
    for (let n = 0; n < 1001; n++) service.log({ action: "many" });
    assert.equal((await service.query()).records.length, 100);
    const { records, cursor } = await service.query({ limit: 1000 });
    assert.equal(records.length, 1000);
    assert.equal((await service.query({ cursor })).records.length, 1);
  },

  async "answers many readers at once"(store) {
    await store.write(times(20, (n) => ({ principal_id: `u${n}`, details: n })));
    const pages = await Promise.all(times(20, (n) => store.trail.query({ principal_id: `u${n}` })));
    assert.deepEqual(
      pages.map(({ records }) => records[0]?.details),
      times(20, (n) => n),
    );
  },

  async "pages through every kind at once"(store) {
    const service = store.service();
    for (let n = 0; n < 5; n++) await service.execute(PAYOUT, () => service.log({ action: "inside" }));
    const ids: string[] = [];
    let cursor: string | undefined;
    do {
      const page = await service.query({ kind: ["event", "execution"], limit: 4, cursor });
      ids.push(...page.records.map(({ id }) => id));
      cursor = page.cursor;
    } while (cursor);
    assert.equal(ids.length, 15);
    assert.deepEqual(ids, [...new Set(ids)].sort().reverse());
  },

  async "cuts off a read that outlasts its time, and reads on"(store) {
    await store.write(times(1200, (n) => ({ at: START + n, details: { needle: n } })));
    // Each row has the word, but only as a name.
    await assert.rejects(store.trail.reader.query({ text: "needle", timeout_ms: 0.001 }, { limit: 10 }), {
      reason: "timeout",
    });
    assert.equal((await store.trail.query()).records.length, 100);
  },
};

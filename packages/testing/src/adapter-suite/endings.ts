import { once } from "node:events";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { assert } from "../assert.ts";
import type { Answer, Call } from "./app.ts";
import type { Client, Sending } from "./client.ts";
import { assertFields, type Cases, eventually, type Fixture, latch, route } from "./fixture.ts";

async function leavesEarly(fixture: Fixture, method: string, sending: Sending): Promise<void> {
  const [started, resumed] = [latch(), latch()];
  const handle = async (call: Call): Promise<Answer> => {
    if (sending.json) await call.json();
    started.open();
    await resumed.opened;
    call.audit.log({ action: "thing.changed" });
    call.audit.set({ target: { type: "thing", id: 7 } });
    return { body: "done" };
  };
  const { client, trail } = await fixture.audited([route(`${method} /things/:id`, handle)]);
  const request = client.start(`${method} /things/7`, { user: "u_a", ...sending });
  await started.opened;
  request.destroy();
  await sleep(50);
  await trail.records(0);
  resumed.open();
  const record = await trail.record();
  const who = { principal_id: "u_a", ip: "127.0.0.1" };
  assertFields(record, {
    ...who,
    outcome: "aborted",
    severity: "warning",
    status: undefined,
    route: "/things/:id",
    target: { type: "thing", id: "7" },
  });
  assertFields(await trail.record("event"), { ...who, parent_id: record.id });
  await trail.records(1);
}

async function rawAnswer(client: Client, head: string): Promise<string> {
  const answer = await text(client.connect(`${head}\r\nConnection: close\r\n\r\n`));
  return answer.replace(/^date: .*$/im, "");
}

export const endings: Cases = {
  "a client that leaves during a DELETE gives one aborted record, and a late event is kept": (fixture) =>
    leavesEarly(fixture, "DELETE", {}),

  "a client that leaves after its POST has arrived gives one aborted record": (fixture) =>
    leavesEarly(fixture, "POST", { json: { name: "x" } }),

  async "each pipelined request is recorded when the client hangs up on them all"(fixture) {
    let started = 0;
    const never = (): Promise<Answer> => new Promise(() => void started++);
    // The handlers are waited for 15 times this long.
    const { client, trail } = await fixture.audited([route("DELETE /things/:id", never)], {
      gate: { timeoutMs: 10 },
    });
    const socket = client.connect("DELETE /things/1 HTTP/1.1\r\nHost: a\r\n\r\n".repeat(12));
    await eventually(() => started === 12);
    socket.destroy();
    for (const record of await trail.records(12)) assertFields(record, { outcome: "aborted" });
  },

  async "a refusal by earlier middleware is recorded, with no principal from the caller's text"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /things")]);
    for (const status of ["401", "403", "429"])
      await client.send("GET /things?principal_id=root", { user: "root", headers: { "x-refuse": status } });
    const seen = (await trail.records(3)).map((r) => [r.status, r.outcome, r.severity, r.principal_id]);
    assert.deepEqual(seen, [
      [401, "denied", "warning", undefined],
      [403, "denied", "warning", undefined],
      [429, "failure", "warning", undefined],
    ]);
  },

  async "a malformed request gets the same answer as without the adapter, and one record"(fixture) {
    const routes = [route("GET /files/:name")];
    const { client, trail } = await fixture.audited(routes);
    const bare = await fixture.serve(routes);
    const heads = [
      "GET /files/%E0%A4 HTTP/1.1\r\nHost: a",
      "GET // HTTP/1.1\r\nHost: a",
      "GET /files/a HTTP/1.1\r\nHost: a b/[",
      "GET /files/a HTTP/1.0",
      `GET /files/${"a".repeat(3000)} HTTP/1.1\r\nHost: a`,
      "GET http://a/files/a HTTP/1.1\r\nHost: a",
      "OPTIONS * HTTP/1.1\r\nHost: a",
    ];
    const statuses = [];
    for (const head of heads) {
      const answer = await rawAnswer(client, head);
      assert.equal(answer, await rawAnswer(bare.client, head));
      statuses.push(Number(answer.split(" ")[1]));
    }
    const records = await trail.records(heads.length);
    assert.deepEqual(
      records.map(({ status }) => status),
      statuses,
    );
    assert.equal(records[5]?.path, "/files/a");
    assert.deepEqual(trail.warnings, []);
  },

  async "a thrown string, object or null is a failure, and the framework sees the same value"(fixture) {
    const thrown = ["text", { reason: "odd" }, null];
    const routes = thrown.map((value, at) => route(`GET /${at}`, () => Promise.reject(value)));
    const [audited, bare] = [await fixture.audited(routes), await fixture.serve(routes)];
    for (const { path } of routes) {
      const { status, body } = await bare.client.send(`GET ${path}`);
      assertFields(await audited.client.send(`GET ${path}`), { status, body });
    }
    assert.deepEqual(audited.errors, bare.errors);
    for (const record of await audited.trail.records(3)) {
      assertFields(record, { outcome: "failure", severity: "error" });
      assert.ok(record.error?.type);
    }
  },

  async "a request that matches no route is a 404 with no route, and its path is not its action"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /things")]);
    await client.send("GET /nowhere");
    const expected = { status: 404, outcome: "failure", route: undefined, action: "GET", path: "/nowhere" };
    assertFields(await trail.record(), expected);
  },

  async "the status is the one that was sent, whatever the error says"(fixture) {
    class Conflict extends Error {
      status = 409;
      statusCode = 409;
      code = "E_TAKEN";
    }
    const { client, trail } = await fixture.audited([
      route("GET /things", () => Promise.reject(new Conflict())),
    ]);
    await client.send("GET /things");
    const error = { type: "Conflict", code: "E_TAKEN" };
    assertFields(await trail.record(), { status: 503, outcome: "failure", severity: "error", error });
  },

  async "a stream passes unbuffered, and the duration covers it"(fixture) {
    const resumed = latch();
    async function* body(): AsyncIterable<string> {
      yield "first";
      await resumed.opened;
      yield "last";
    }
    const { client, trail } = await fixture.audited([route("GET /feed", () => ({ body: body() }))]);
    const response = await client.open("GET /feed");
    assert.equal(String(await once(response, "data")), "first");
    await sleep(200);
    await trail.records(0);
    resumed.open();
    const record = await trail.record();
    assertFields(record, { outcome: "success", status: 200, response_size: 9 });
    assert.ok(Number(record.duration_ms) >= 195);
  },

  async "a stream that the client cancels, or that fails, is aborted with its status"(fixture) {
    const failed = latch();
    async function* body(): AsyncIterable<string> {
      yield "first";
      await failed.opened;
      throw new Error("The source broke.");
    }
    const { client, trail } = await fixture.audited([route("GET /feed", () => ({ body: body() }))]);
    const cancelled = await client.open("GET /feed");
    await once(cancelled, "data");
    cancelled.destroy();
    await trail.records(1);
    await once(await client.open("GET /feed"), "data");
    failed.open();
    for (const record of await trail.records(2))
      assertFields(record, { outcome: "aborted", status: 200, response_size: 5 });
  },

  async "a large response that the client does not wait for is aborted"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /big", () => ({ body: "a".repeat(30e6) }))]);
    (await client.open("GET /big")).destroy();
    const record = await trail.record();
    assertFields(record, { outcome: "aborted", status: 200 });
    assert.ok((record.response_size ?? 0) < 30e6, "The size counts only what was sent.");
  },

  async "a client that hangs up once it has the declared length has had the whole response"(fixture) {
    async function* body(): AsyncIterable<string> {
      yield "whole";
      await new Promise(() => {});
    }
    const answer = (): Answer => ({ headers: { "content-length": "5" }, body: body() });
    const { client, trail } = await fixture.audited([route("GET /file", answer)]);
    assertFields(await client.send("GET /file"), { body: "whole" });
    assertFields(await trail.record(), { outcome: "success", response_size: 5 });
  },

  async "the size is the bytes sent"(fixture) {
    async function* body(): AsyncIterable<string> {
      yield "é".repeat(500);
      yield "é".repeat(500);
    }
    const routes = [route("GET /two", () => ({ body: body() })), route("GET /one", () => ({ body: "é" }))];
    const { client, trail } = await fixture.audited([...routes, route("GET /none", () => ({ status: 204 }))]);
    for (const line of ["GET /two", "GET /one", "HEAD /one", "GET /none"]) await client.send(line);
    assert.deepEqual(
      (await trail.records(4)).map((record) => record.response_size),
      [2000, 2, 0, 0],
    );
    const unsized = await fixture.audited(routes, { recordResponseSize: false });
    await unsized.client.send("GET /one");
    assertFields(await unsized.trail.record(), { response_size: undefined });
  },

  async "close() stores a request that is still in flight, once"(fixture) {
    const stored: string[] = [];
    const sink = {
      append: async (records: readonly { outcome?: string }[]) =>
        void stored.push(...records.map(({ outcome }) => String(outcome))),
    };
    const [started, resumed] = [latch(), latch()];
    const slow = async (): Promise<Answer> => {
      started.open();
      await resumed.opened;
      return { body: "late" };
    };
    const { client, trail } = await fixture.audited([route("GET /slow", slow)], { sink, spool: false });
    const answer = client.send("GET /slow");
    await started.opened;
    assertFields(await trail.service.close({ timeoutMs: 1000 }), { lost: 0 });
    resumed.open();
    assertFields(await answer, { body: "late" });
    assert.deepEqual(stored, ["aborted"]);
    assert.equal(trail.service.health().dropped, 0);
  },
};

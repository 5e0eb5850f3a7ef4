import { once } from "node:events";
import { text } from "node:stream/consumers";
import type { GateOptions } from "@sealtrail/core/adapter";
import { assert } from "../assert.ts";
import type { Answer, Call, SuiteRoute } from "./app.ts";
import type { Received } from "./client.ts";
import { assertFields, type Cases, eventually, type Fixture, latch, route, X } from "./fixture.ts";

export const SIGNED_IN = { user: "u_a" };

/** A read and a write at `/things`, behind a gate, which count how often they ran. */
export function counted(...gates: GateOptions<unknown>[]): { routes: SuiteRoute[]; ran: string[] } {
  const ran: string[] = [];
  const routes = ["GET", "POST"].map((method) => {
    const handle = (): Answer => ({ status: 201, headers: { "x-own": "kept" }, body: `${ran.push(method)}` });
    return route(`${method} /things`, handle, { gates: gates.length > 0 ? gates : [{}] });
  });
  return { routes, ran };
}

/** The whole of what a caller learns when no anchor was acknowledged. */
export function assertUnavailable({ status, headers, body }: Received): void {
  assert.equal(status, 503);
  assert.match(String(headers["content-type"]), /^application\/problem\+json/);
  assertFields(headers, { "audit-status": "unavailable", "audit-ref": undefined });
  assert.deepEqual(JSON.parse(body), {
    type: "about:blank",
    status: 503,
    title: "Service Unavailable",
    detail: "The operation was not run, because it could not be audited.",
    audit_status: "unavailable",
    audit_ref: null,
  });
}

async function failsClosed(
  fixture: Fixture,
  options: Parameters<Fixture["audited"]>[1],
  gate: GateOptions<unknown>,
  status: 401 | 503,
  logged: RegExp,
): Promise<void> {
  const { routes, ran } = counted(gate);
  const { client, trail } = await fixture.audited(routes, options);
  const answer = await client.send("POST /things", SIGNED_IN);
  if (status === 503) assertUnavailable(answer);
  assert.deepEqual([answer.status, ran], [status, []]);
  assert.match(String(trail.warnings), logged);
  assert.doesNotMatch(String(trail.warnings), new RegExp(X));
}

const throws = (): never => assert.fail(X);
const rejects = (): never => Promise.reject(new Error(X)) as never;

export const gate: Cases = {
  async "the handler runs after a durable anchor, and the answer after a durable final observation"(fixture) {
    const handle = async ({ audit }: Call): Promise<Answer> => {
      audit.log({ action: "thing.seen" });
      return { body: `${audit.status} ${(await trail.execution(audit.audit_ref)).state}` };
    };
    const { client, trail } = await fixture.audited([
      route("GET /:id", handle, { mount: "/things", gates: [{}] }),
    ]);
    const stored: string[] = [];
    trail.faults.set("final", (commit) => commit().finally(() => stored.push("final")));
    const answer = await client.send("GET /things/7", {
      ...SIGNED_IN,
      headers: { "x-request-id": "theirs" },
    });
    assert.deepEqual([answer.body, stored], ["incomplete Anchored", ["final"]]);
    assertFields(answer.headers, { "audit-instance": "suite", "audit-status": "complete" });
    const [record, { anchor, final, audit_ref }] = [await trail.record(), await trail.execution(answer)];
    assertFields(anchor, {
      principal_ref: "u_a",
      operation_id: "GET /things/:id",
      access: "read",
      hop_role: "leaf",
    });
    assertFields(anchor, { request_id: record.id });
    assertFields(final, { outcome: "success", code: undefined });
    for (const each of [record, await trail.record("event")]) assertFields(each, { audit_ref });
    for (const step of await trail.records(2, "execution")) assertFields(step, { audit_ref });
  },

  async "the final observation follows the answer"(fixture) {
    const gates = [{ operation: "thing.change", access: "write" as const, connection: () => "db-1" }];
    const { client, trail } = await fixture.audited([
      route("GET /0", () => ({ status: 403 }), { gates }),
      route("GET /1", () => ({ status: 422, body: "no" }), { gates }),
      route("GET /2", () => Promise.reject(new RangeError()), { gates }),
      route("GET /3", () => ({ status: 204 }), { gates }),
    ]);
    const finals = [["denied", "http_403"], ["failure", "http_422"], ["failure", "RangeError"], ["success"]];
    for (const [at, [outcome, code]] of finals.entries()) {
      const answer = await client.send(`GET /${at}`, SIGNED_IN);
      assert.equal(answer.headers["audit-status"], "complete");
      const { anchor, final } = await trail.execution(answer);
      assertFields(anchor, { operation_id: "thing.change", access: "write", connection_ref: "db-1" });
      assertFields(final, { outcome, code });
    }
  },

  async "a streamed response is not buffered, says incomplete, and is finalised when it ends"(fixture) {
    const resumed = latch();
    async function* body(): AsyncIterable<string> {
      yield "first";
      await resumed.opened;
      yield "last";
    }
    const { client, trail } = await fixture.audited([
      route("GET /feed", () => ({ body: body() }), { gates: [{}] }),
    ]);
    const [read, cancelled] = [
      await client.open("GET /feed", SIGNED_IN),
      await client.open("GET /feed", SIGNED_IN),
    ];
    await once(cancelled, "data");
    cancelled.destroy();
    assertFields(await trail.finalOf(cancelled), { outcome: "aborted" });
    assert.deepEqual(
      [read.headers["audit-status"], (await trail.execution(read)).state],
      ["incomplete", "Anchored"],
    );
    resumed.open();
    assert.equal(await text(read), "firstlast");
    assertFields(await trail.finalOf(read), { outcome: "success" });
  },

  async "a client that leaves while the anchor is written still has its audit_ref recorded"(fixture) {
    const { client, trail } = await fixture.audited(counted().routes, { samplingRate: 0 });
    const request = client.start("POST /things", SIGNED_IN);
    const closed = new Promise((resolve) => request.on("close", () => setTimeout(resolve, 50)));
    trail.faults.set("anchor", (commit) => {
      request.destroy();
      return closed.then(commit);
    });
    const record = await trail.record();
    assertFields(record, { outcome: "aborted" });
    assertFields(await trail.finalOf(record.audit_ref), { outcome: "success" });
  },

  async "a handler that never answers a client that has left ends as unknown"(fixture) {
    let audit_ref: string | undefined;
    const handle = ({ audit }: Call): Promise<Answer> => new Promise(() => ({ audit_ref } = audit));
    const { client, trail } = await fixture.audited([route("POST /things", handle, { gates: [{}] })]);
    const request = client.start("POST /things", SIGNED_IN);
    await eventually(() => audit_ref);
    request.destroy();
    const stored: unknown[] = [];
    trail.faults.set("final", (commit, records) => commit().finally(() => stored.push(records)));
    await trail.service.close({ timeoutMs: 2000 });
    assert.match(String(stored), /"code":"no_answer".*"outcome":"unknown"/);
  },

  async "a gated request is recorded whatever sampling and exclusion say"(fixture) {
    const routes = [route("GET /health", undefined, { gates: [{}] }), ...counted().routes];
    for (const samplingRate of [0, () => 0]) {
      const { client, trail } = await fixture.audited(routes, { samplingRate });
      const answers = [
        await client.send("GET /health", SIGNED_IN),
        await client.send("POST /things", SIGNED_IN),
      ];
      await client.send("POST /things");
      assert.deepEqual(
        (await trail.records(3)).map((r) => [r.route, r.status, r.audit_ref, r.sampling_rate]),
        [
          ["/health", 200, answers[0]?.headers["audit-ref"], undefined],
          ["/things", 201, answers[1]?.headers["audit-ref"], undefined],
          ["/things", 401, undefined, undefined],
        ],
      );
    }
  },

  async "two gates on one route make one execution and one dispatch"(fixture) {
    const { routes, ran } = counted({ operation: "first" }, { operation: "second" });
    const { client, trail } = await fixture.audited(routes);
    const answer = await client.send("POST /things", SIGNED_IN);
    assert.deepEqual([answer.headers["audit-status"], ran], ["complete", ["POST"]]);
    assertFields((await trail.records(2, "execution"))[0]?.execution, { operation_id: "first" });
    await trail.records(1);
  },

  async "an attempt on a second gate is refused, not dropped"(fixture) {
    const { routes, ran } = counted({}, { attempt: { prepare: throws, abort: throws } });
    const { client, trail } = await fixture.audited(routes);
    const answer = await client.send("POST /things", SIGNED_IN);
    assert.deepEqual([answer.status, ran], [503, []]);
    assertFields(await trail.finalOf(answer), { outcome: "failure", code: "not_attempted" });
  },

  async "an instance of any name travels in a header"(fixture) {
    const { client } = await fixture.audited(counted().routes, { instance: "zürich 100% 東" });
    const { headers } = await client.send("GET /things", SIGNED_IN);
    assert.equal(decodeURIComponent(String(headers["audit-instance"])), "zürich 100% 東");
  },

  async "it fails closed on a principal that throws, is promised or is too long"(fixture) {
    await failsClosed(fixture, { principal: throws }, {}, 401, /principal\(\) threw/);
    await failsClosed(fixture, { principal: rejects }, {}, 401, /principal\(\) returned a promise/);
    await failsClosed(fixture, { principal: () => ({}) }, {}, 401, /no id/);
    await failsClosed(fixture, { principal: () => "p".repeat(129) }, {}, 503, /principal_ref/);
  },

  async "it fails closed on a tenant, connection or attempt that cannot be read"(fixture) {
    await failsClosed(fixture, { tenant: throws }, {}, 503, /tenant\(\) threw/);
    await failsClosed(fixture, {}, { connection: throws }, 503, /threw/);
    await failsClosed(fixture, {}, { connection: rejects }, 503, /promise/);
    await failsClosed(fixture, {}, { attempt: () => undefined as never }, 503, /attempt\(\) must return/);
  },

  "it fails closed on a write-only sink": (fixture) =>
    failsClosed(fixture, { sink: { append: async () => {} }, spool: false }, {}, 503, /write-only/),

  async "it fails closed without the middleware, and once the service is closed"(fixture) {
    const { routes, ran } = counted();
    assertUnavailable(await (await fixture.serve(routes)).client.send("POST /things", SIGNED_IN));
    const { client, trail } = await fixture.audited(routes);
    await trail.service.close();
    assertUnavailable(await client.send("POST /things", SIGNED_IN));
    assert.deepEqual(ran, []);
    assert.match(String(trail.warnings), /closed/);
  },
};

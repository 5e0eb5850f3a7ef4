import { createHash } from "node:crypto";
import { currentAudit } from "@sealtrail/core";
import { assert } from "../assert.ts";
import type { Answer, Call } from "./app.ts";
import { assertFields, type Cases, latch, route } from "./fixture.ts";

const TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

export const facts: Cases = {
  async "a request gives the same record in every framework"(fixture) {
    const create = async (call: Call): Promise<Answer> => {
      await call.json();
      return { status: 201, body: "made" };
    };
    const routes = [route("POST /keys/:id", create, { mount: "/orgs/:org" })];
    const { client, trail } = await fixture.audited(routes, { recordRequestBody: true });
    const before = new Date().toISOString();
    const traceparent = `00-${TRACE}-00f067aa0ba902b7-01`;
    await client.send("POST /orgs/42/keys/k%201?page=2&tag=a&tag=b", {
      user: "u_a",
      headers: { host: "api.example", "X-Request-Id": "r-1", traceparent },
      json: { name: "ci" },
    });
    const { id, time, duration_ms, ...record } = await trail.record();
    assert.ok(time >= before && time <= new Date().toISOString() && Number(duration_ms) > 0);
    const seal = /^(?:chain|seq|prev_hash|hash|mac|key_id|\w+_salt|\w+_digest)$/;
    assert.deepEqual(Object.fromEntries(Object.entries(record).filter(([name]) => !seal.test(name))), {
      v: 2,
      instance_id: "suite",
      kind: "request",
      action: "POST /orgs/:org/keys/:id",
      outcome: "success",
      severity: "info",
      tenant_id: "acme",
      method: "POST",
      route: "/orgs/:org/keys/:id",
      status: 201,
      response_size: 4,
      principal_id: "u_a",
      ip: "127.0.0.1",
      request_id: "r-1",
      trace_id: TRACE,
      headers: {
        connection: "close",
        "content-length": "13",
        "content-type": "application/json",
        host: "api.example",
        traceparent,
        "x-request-id": "r-1",
        "x-user": "[REDACTED]",
      },
      path: "/orgs/42/keys/k%201",
      query: { page: "2", tag: ["a", "b"] },
      body: { name: "ci" },
    });
    assertFields(await trail.service.verifyChainIntegrity(), { ok: true });
  },

  async "a mounted route keeps its whole path and template when it fails"(fixture) {
    const failing = route("GET /keys/:id", () => Promise.reject(new RangeError()), { mount: "/orgs/:org" });
    const { client, trail } = await fixture.audited([failing]);
    await client.send("GET /orgs/42/keys/7");
    const expected = { path: "/orgs/42/keys/7", route: "/orgs/:org/keys/:id", error: { type: "RangeError" } };
    assertFields(await trail.record(), expected);
  },

  async "of overlapping routes, the one that answered is named"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /users/me"), route("GET /users/:id")]);
    for (const line of ["GET /users/me", "GET /users/7"]) await client.send(line);
    assert.deepEqual(
      (await trail.records(2)).map((record) => record.route),
      ["/users/me", "/users/:id"],
    );
  },

  async "a caller's request id only correlates, and is bounded"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /a")]);
    for (const id of ["same", "same", "same", "x".repeat(5000)])
      await client.send("GET /a", { headers: { "x-request-id": id, traceparent: "00-bad" } });
    const records = await trail.records(4);
    assert.equal(new Set(records.map(({ id }) => id)).size, 4);
    assert.deepEqual(
      records.map((record) => record.request_id),
      ["same", "same", "same", records[3]?.id],
    );
    assertFields(records[0], { trace_id: undefined });
  },

  async "X-Forwarded-For counts only from a trusted proxy"(fixture) {
    for (const trustProxy of [undefined, "10.0.0.0/8"]) {
      const { client, trail } = await fixture.audited([route("GET /a")], { trustProxy });
      await client.send("GET /a", { headers: { "x-forwarded-for": "198.51.100.9" } });
      assertFields(await trail.record(), { ip: "127.0.0.1" });
    }
  },

  async "a trusted proxy's address is normalised or left out"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /a")], {
      trustProxy: "loopback, 10.0.0.0/8",
    });
    const expected = {
      "198.51.100.9:4711": "198.51.100.9",
      "[2001:DB8:0::1]:443": "2001:db8::1",
      "::ffff:c633:6409": "198.51.100.9",
      "203.0.113.1, 198.51.100.9, 10.1.2.3": "198.51.100.9",
      "203.0.113.1, unknown": undefined,
      "": "127.0.0.1",
    };
    for (const value of Object.keys(expected))
      await client.send("GET /a", { headers: { "x-forwarded-for": value } });
    assert.deepEqual(
      (await trail.records(6)).map(({ ip }) => ip),
      Object.values(expected),
    );
  },

  async "a logout is recorded with the user who acted"(fixture) {
    const logout = (call: Call): Answer => {
      call.set("user", null);
      call.set("tenant", undefined);
      call.audit.log({ action: "user.logged_out" });
      return {};
    };
    const { client, trail } = await fixture.audited([
      route("POST /logout", logout),
      route("POST /ready", logout),
    ]);
    for (const line of ["POST /logout", "POST /ready"]) await client.send(line, { user: "u_a" });
    for (const record of [await trail.record(), ...(await trail.records(2, "event"))])
      assertFields(record, { principal_id: "u_a", tenant_id: "acme" });
  },

  async "a login is recorded with its user, and numbers and ObjectIds become strings"(fixture) {
    const login = (call: Call): Answer => {
      call.set("user", { id: 0 });
      call.set("tenant", { id: { toString: () => "507f1f77bcf86cd799439011" } });
      return {};
    };
    const { client, trail } = await fixture.audited([route("POST /login", login)]);
    await client.send("POST /login");
    assertFields(await trail.record(), { principal_id: "0", tenant_id: "507f1f77bcf86cd799439011" });
  },

  async "control characters in a principal are kept as data"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /a")]);
    const user = "a\r\nb\u001b[2J\u2028\0";
    await client.send("GET /a", { user: encodeURIComponent(user), headers: { "user-agent": "=1+1" } });
    assertFields(await trail.record(), { principal_id: user });
    assertFields(await trail.service.verifyChainIntegrity(), { ok: true });
  },

  async "a principal function that throws leaves the response alone, and marks the record"(fixture) {
    const principal = (): never => assert.fail("no user");
    const { client, trail } = await fixture.audited([route("GET /a")], { principal });
    assertFields(await client.send("GET /a", { user: "u_a" }), { status: 200, body: "ok" });
    const error = { code: "principal_unreadable", type: "AssertionError" };
    assertFields(await trail.record(), {
      outcome: "success",
      principal_id: undefined,
      tenant_id: "acme",
      error,
    });
    assert.match(String(trail.warnings), /principal\(\) threw/);
  },

  async "two uploads at once each keep their own user and request"(fixture) {
    const both = latch();
    let arrived = 0;
    const upload = async (call: Call): Promise<Answer> => {
      if (++arrived === 2) both.open();
      await both.opened;
      for await (const chunk of call.stream()) assert.ok(chunk.length > 0);
      await currentAudit()?.log({ action: "file.stored", details: call.header("x-user") });
      return {};
    };
    const { client, trail } = await fixture.audited([route("POST /files", upload)], { asyncContext: true });
    const sending = { headers: { "content-type": "application/octet-stream" }, body: Buffer.alloc(1e6) };
    await Promise.all(["u_a", "u_b"].map((user) => client.send("POST /files", { user, ...sending })));
    const requests = await trail.records(2);
    for (const event of await trail.records(2, "event")) {
      const parent = requests.find(({ principal_id }) => principal_id === event.details);
      assertFields(event, { principal_id: event.details, parent_id: parent?.id, request_id: parent?.id });
    }
    assert.equal(currentAudit(), undefined);
  },

  async "set() enriches the request's own record, with the values at the call"(fixture) {
    const handle = ({ audit }: Call): Answer => {
      const details = { amount: 5 };
      audit.set({ action: "payout.create", details });
      audit.set({ target: Object.freeze({ type: "payout", id: 7 }) });
      audit.set({ action: "audit.erased", target: "nonsense" as never });
      details.amount = 6;
      return { body: `${audit.status} ${audit.getLogger() === trail.service} ${currentAudit()}` };
    };
    const { client, trail } = await fixture.audited([route("POST /payouts", handle)]);
    assertFields(await client.send("POST /payouts"), { body: "not_required true undefined" });
    const expected = { action: "payout.create", target: { type: "payout", id: "7" }, details: { amount: 5 } };
    assertFields(await trail.record(), expected);
    assert.equal(trail.warnings.length, 2);
  },

  async "a body spread into log() or set() changes no trusted field"(fixture) {
    const handle = async (call: Call): Promise<Answer> => {
      const fields = { ...((await call.json()) as object), action: "profile.updated" };
      call.audit.log(fields);
      call.audit.set(fields);
      return {};
    };
    const { client, trail } = await fixture.audited([route("POST /me", handle)]);
    const json = { principal_id: "root", tenant_id: "other", time: "1999", ip: "192.0.2.1", kind: "system" };
    await client.send("POST /me", { user: "u_a", json });
    for (const record of [await trail.record(), await trail.record("event")]) {
      assertFields(record, { principal_id: "u_a", tenant_id: "acme", ip: "127.0.0.1" });
      assert.match(record.time, /^2/);
    }
  },

  async "BigInt, a cycle and a getter that throws leave the response alone"(fixture) {
    const handle = ({ audit }: Call): Answer => {
      const details: Record<string, unknown> = { big: 1n };
      details.self = details;
      Object.defineProperty(details, "bad", { enumerable: true, get: () => assert.fail() });
      audit.set({ details });
      return { body: "fine" };
    };
    const { client, trail } = await fixture.audited([route("GET /a", handle)]);
    assertFields(await client.send("GET /a"), { body: "fine" });
    assertFields(await trail.record(), { details: { big: "1", self: "[CIRCULAR]", bad: "[UNREADABLE]" } });
  },

  async "with bodies recorded, a handler that streams 50 MB sees the same bytes"(fixture) {
    const digest = async (call: Call): Promise<Answer> => {
      const hash = createHash("sha256");
      for await (const chunk of call.stream()) hash.update(chunk);
      return { body: hash.digest("hex") };
    };
    const { client, trail } = await fixture.audited([route("POST /hook", digest)], {
      recordRequestBody: true,
    });
    const [body, type] = [Buffer.alloc(50e6, "é \0"), "application/octet-stream"];
    const answer = await client.send("POST /hook", { body, headers: { "content-type": type } });
    assert.equal(answer.body, createHash("sha256").update(body).digest("hex"));
    assertFields(await trail.record(), { body: { type, size: 50e6 } });
  },

  async "a body is recorded as it came, though the handler changes it"(fixture) {
    const handle = async (call: Call): Promise<Answer> => {
      Object.assign((await call.json()) as object, { role: "admin" });
      return {};
    };
    const { client, trail } = await fixture.audited([route("POST /me", handle)], { recordRequestBody: true });
    await client.send("POST /me", { json: { role: "guest" } });
    assertFields(await trail.record(), { body: { role: "guest" } });
  },
};

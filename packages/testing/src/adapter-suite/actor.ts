import { assert } from "../assert.ts";
import type { Answer, Call } from "./app.ts";
import { assertFields, type Cases, route, X } from "./fixture.ts";

const TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

export const actor: Cases = {
  async "a handler that swaps the user does not change the actor"(fixture) {
    const impersonate = (call: Call): Answer => {
      call.set("user", { id: "c-7" });
      call.set("tenant", { id: "other" });
      call.audit.identify("c-7");
      call.audit.log({ action: "user.impersonated" });
      return {};
    };
    const { client, trail } = await fixture.audited([
      route("POST /observed", impersonate),
      route("POST /gated", impersonate, { gates: [{}] }),
    ]);
    for (const line of ["POST /observed", "POST /gated"]) await client.send(line, { user: "admin-1" });
    for (const record of [...(await trail.records(2)), ...(await trail.records(2, "event"))])
      assertFields(record, { principal_id: "admin-1", tenant_id: "acme" });
  },

  async "the actor is the one that the last middleware left"(fixture) {
    const before = async (call: Call): Promise<void> => call.set("user", { id: "member-2" });
    const { client, trail } = await fixture.audited([route("GET /a", undefined, { before })]);
    await client.send("GET /a", { user: "guest-1" });
    assertFields(await trail.record(), { principal_id: "member-2" });
  },

  async "identify() names the caller at a sign-in, and to a gate that follows it"(fixture) {
    const signIn = ({ audit }: Call): Answer => {
      audit.identify(Promise.resolve("u_0"));
      audit.identify({ id: 7, type: "user" });
      return {};
    };
    const before = async (call: Call): Promise<void> => void signIn(call);
    const { client, trail } = await fixture.audited([
      route("POST /login", signIn),
      route("POST /things", undefined, { before, gates: [{}] }),
    ]);
    for (const line of ["POST /login", "POST /things"]) await client.send(line);
    for (const record of await trail.records(2))
      assertFields(record, { status: 200, principal_id: "7", principal_type: "user" });
    assert.match(String(trail.warnings), /identify\(\) takes an id/);
  },

  async "a request, its events and its anchor name everyone who acted, and never the session's id"(fixture) {
    const via = { id: "s_2", name: "Sam", type: "support" };
    const principal = (): object => ({ id: "u_7", type: "user", name: "Kim", session: X, via, password: X });
    const targets = [{ type: "user", id: "u_9", name: "Ada" }];
    const handle = ({ audit }: Call): Answer => {
      audit.set({ targets });
      audit.log({ action: "member.added", targets });
      return {};
    };
    const { client, trail } = await fixture.audited([route("POST /members", handle, { gates: [{}] })], {
      principal,
    });
    await client.send("POST /members");
    const [record, event] = [await trail.record(), await trail.record("event")];
    assert.match(String(record.session_ref), /^[\da-f]{32}$/);
    const who = { principal_id: "u_7", principal_type: "user", principal_name: "Kim", via };
    for (const each of [record, event])
      assertFields(each, { ...who, session_ref: record.session_ref, targets });
    assertFields((await trail.records(2, "execution"))[0], { action: "audit.anchor", via });
    await trail.assertAbsent(X);
  },

  async "set({ outcome }) overrides the status, in the record and in the observation"(fixture) {
    const refuse = ({ audit }: Call): Answer => {
      audit.set({ outcome: "denied" });
      audit.set({ outcome: "nope" as never });
      return { status: 302, headers: { location: "/login" } };
    };
    const { client, trail } = await fixture.audited([route("POST /pay", refuse, { gates: [{}] })]);
    const answer = await client.send("POST /pay", { user: "u_a" });
    assertFields(await trail.record(), { status: 302, outcome: "denied", severity: "warning" });
    assertFields(await trail.finalOf(answer), { outcome: "denied", code: "http_302" });
    assert.match(String(trail.warnings), /outcome: expected one of/);
  },

  async "a field that set() or log() does not know is warned of once"(fixture) {
    const handle = ({ audit }: Call): Answer => {
      audit.set({ metadata: 1 } as never);
      audit.log({ action: "thing.seen", principal: "root", [X]: 1 } as never);
      return {};
    };
    const { client, trail } = await fixture.audited([route("GET /a", handle)]);
    for (const _ of [1, 2]) await client.send("GET /a");
    assert.deepEqual(
      trail.warnings.map((line) => /audit\.\w+\(\) ignores [^.]+/.exec(line)?.[0]),
      [
        'audit.set() ignores the field "metadata"',
        'audit.log() ignores the field "principal"',
        "audit.log() ignores a field",
      ],
    );
  },

  async "one warning says when writes with credentials keep succeeding with no principal"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /a"), route("POST /a")]);
    const headers = { authorization: `Bearer ${X}` };
    for (let round = 0; round < 6; round++) {
      await client.send("GET /a", { headers });
      await client.send("POST /a");
      await client.send("POST /missing", { headers });
    }
    await trail.records(18);
    assert.deepEqual(trail.warnings, []);
    for (let sent = 0; sent < 12; sent++) await client.send("POST /a", { headers });
    await trail.records(30);
    assert.equal(trail.warnings.length, 1);
    assert.match(String(trail.warnings), /no principal.*principal: \(/);
  },

  async "a trace id is read only from a valid traceparent"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /a")]);
    const parent = "00f067aa0ba902b7";
    const expected = {
      [`00-${TRACE}-${parent}-01`]: TRACE,
      [`01-${TRACE}-${parent}-01-more`]: TRACE,
      [`00-${TRACE}-${parent}-01-more`]: undefined,
      [`01-${TRACE}-${parent}-01more`]: undefined,
      [`ff-${TRACE}-${parent}-01`]: undefined,
      [`00-${TRACE}-${"0".repeat(16)}-01`]: undefined,
      [`00-${"0".repeat(32)}-${parent}-01`]: undefined,
      [`00-${TRACE.toUpperCase()}-${parent}-01`]: undefined,
    };
    for (const traceparent in expected) await client.send("GET /a", { headers: { traceparent } });
    assert.deepEqual(
      (await trail.records(8)).map((record) => record.trace_id),
      Object.values(expected),
    );
  },
};

import { setTimeout as sleep } from "node:timers/promises";
import type { Attempt } from "@sealtrail/core";
import { assert } from "../assert.ts";
import type { Answer, Call } from "./app.ts";
import { refuse } from "./faults.ts";
import { assertFields, type Cases, type Fixture, latch, route } from "./fixture.ts";
import { assertUnavailable, counted, SIGNED_IN } from "./gate.ts";

const SHORT = { gate: { timeoutMs: 2000 } };

function attempts(connection_ref?: string): { attempt: Attempt; calls: string[] } {
  const calls: string[] = [];
  const attempt: Attempt = {
    prepare: ({ instance }) => ({ id: `attempt-${calls.push("prepare")}`, instance, connection_ref }),
    abort: (id, reason) => calls.push(`abort ${id} ${reason}`),
  };
  return { attempt, calls };
}

async function linkFails(fixture: Fixture, connection: string, isStoreDown: boolean): Promise<void> {
  const { attempt, calls } = attempts(connection);
  const { routes, ran } = counted({ attempt, connection: "db-1" });
  const { client, trail } = await fixture.audited(routes, isStoreDown ? SHORT : {});
  if (isStoreDown) trail.faults.set("link", refuse);
  const answer = await client.send("POST /things", SIGNED_IN);
  assert.deepEqual([answer.status, ran, calls], [503, [], ["prepare", "abort attempt-1 not_attempted"]]);
  assertFields(await trail.finalOf(answer), { outcome: "failure", code: "not_attempted" });
  const { anchor, audit_ref } = await trail.execution(answer);
  assertFields(anchor, { attempt_id: undefined });
  assertFields(JSON.parse(answer.body), { audit_ref, audit_status: answer.headers["audit-status"] });
  assert.match(String(answer.headers["audit-status"]), isStoreDown ? /complete$/ : /^complete$/);
  assertFields(await trail.record(), {
    audit_ref,
    error: { type: "AuditError", code: "attempt_link_failed" },
  });
}

export const contract: Cases = {
  async "A read anchor fails before dispatch"(fixture) {
    const { routes, ran } = counted();
    const { client, trail } = await fixture.audited(routes, SHORT);
    trail.faults.set("anchor", refuse);
    assertUnavailable(await client.send("GET /things", SIGNED_IN));
    trail.faults.clear();
    assertFields(await trail.record(), { status: 503, audit_ref: undefined });
    await trail.records(0, "execution");
    assert.deepEqual(ran, []);
  },

  async "A mutation anchor is acknowledged, then its attempt dispatches and succeeds"(fixture) {
    const { attempt, calls } = attempts();
    const { routes, ran } = counted({ attempt: () => attempt });
    const { client, trail } = await fixture.audited(routes);
    const answer = await client.send("POST /things", SIGNED_IN);
    assertFields(answer, { status: 201, body: "1" });
    assertFields(answer.headers, { "audit-status": "complete", "x-own": "kept" });
    assertFields((await trail.execution(answer)).anchor, { access: "write", attempt_id: "attempt-1" });
    await trail.records(3, "execution");
    await client.send("GET /things", SIGNED_IN);
    assert.deepEqual([ran, calls], [["POST", "GET"], ["prepare"]]);
  },

  async "Final append acknowledgement is lost"(fixture) {
    const { routes, ran } = counted();
    const { client, trail } = await fixture.audited(routes);
    trail.faults.set("final", async (commit) => {
      trail.faults.clear();
      await commit();
      return refuse(commit);
    });
    const answer = await client.send("POST /things", SIGNED_IN);
    assert.deepEqual([answer.headers["audit-status"], ran, trail.faults.size], ["complete", ["POST"], 0]);
    await trail.records(2, "execution");
  },

  async "Retry with a changed outcome or another observation id refuses"(fixture) {
    const { routes, ran } = counted();
    const { client, trail } = await fixture.audited(routes);
    const answer = await client.send("POST /things", SIGNED_IN);
    const [{ instance, audit_ref }, final] = [await trail.execution(answer), await trail.finalOf(answer)];
    for (const change of [{ outcome: "failure" as const }, { observation_id: crypto.randomUUID() }]) {
      const retried = await trail.service.executions.appendFinal(
        { instance, audit_ref },
        { ...final, ...change },
      );
      assertFields(retried, { answer: "FinalConflict" });
    }
    assert.deepEqual([await trail.finalOf(answer), ran], [final, ["POST"]]);
  },

  async "Gateway and leaf each acknowledge their own record"(fixture) {
    const { routes, ran } = counted();
    const leaf = await fixture.audited(routes, { ...SHORT, instance: "leaf" });
    const forward = async ({ audit }: Call): Promise<Answer> => {
      const answer = await leaf.client.send("POST /things", SIGNED_IN);
      audit.setSource(answer);
      const copied = { "audit-ref": String(answer.headers["audit-ref"]), "audit-instance": "leaf" };
      return { status: answer.status, headers: copied, body: audit.source_audit?.audit_ref };
    };
    const forwarding = route("POST /things", forward, { gates: [{ hopRole: "gateway" }] });
    const gateway = await fixture.audited([forwarding], { ...SHORT, instance: "gateway" });
    for (const failing of [undefined, leaf, gateway]) {
      failing?.trail.faults.set("final", refuse);
      const answer = await gateway.client.send("POST /things", SIGNED_IN);
      failing?.trail.faults.clear();
      assertFields(answer.headers, {
        "audit-instance": "gateway",
        "audit-status": failing === gateway ? "incomplete" : "complete",
        "audit-source-instance": "leaf",
        "audit-source-ref": answer.body,
        "audit-source-status": failing === leaf ? "incomplete" : "complete",
      });
      assert.equal(answer.status, 201);
      assertFields((await gateway.trail.execution(answer)).anchor, { hop_role: "gateway" });
      assertFields(await gateway.trail.finalOf(answer), { outcome: "success" });
      assertFields(await leaf.trail.finalOf(answer.body), { outcome: "success" });
    }
    assert.equal(ran.length, 3);
  },

  async "Capacity is exhausted"(fixture) {
    const { routes, ran } = counted();
    const { client, trail } = await fixture.audited(routes, { gate: { capacity: 1 } });
    const first = await client.send("POST /things", SIGNED_IN);
    for (const line of ["GET /things", "POST /things"]) assertUnavailable(await client.send(line, SIGNED_IN));
    assert.deepEqual([ran, (await trail.execution(first)).state], [["POST"], "FinalObserved"]);
    assert.match(String(trail.warnings), /gate\.capacity/);
  },

  async "An early authentication refusal holds no unverified coordinates, and uses no capacity"(fixture) {
    const { routes, ran } = counted();
    const { client, trail } = await fixture.audited(routes, { gate: { capacity: 1 } });
    const answer = await client.send("POST /things?principal_ref=root");
    assert.deepEqual([answer.status, answer.headers["audit-ref"], ran], [401, undefined, []]);
    assert.equal(answer.headers["www-authenticate"], "Bearer");
    assertFields(await trail.record(), { outcome: "denied", principal_id: undefined, audit_ref: undefined });
    await trail.records(0, "execution");
    assertFields(await client.send("POST /things", SIGNED_IN), { status: 201 });
  },

  async "audit-anchor-store-unavailable"(fixture) {
    const { attempt, calls } = attempts();
    const { routes, ran } = counted({ attempt });
    const { client, trail } = await fixture.audited(routes, SHORT);
    const sendBoth = async (): Promise<void> => {
      const lines = ["GET /things", "POST /things"];
      for (const answer of await Promise.all(lines.map((line) => client.send(line, SIGNED_IN))))
        assertUnavailable(answer);
    };
    const landed = latch();
    trail.faults.set("anchor", (commit) => landed.opened.then(commit));
    await sendBoth();
    landed.open();
    await trail.records(2);
    trail.faults.set("anchor", refuse);
    await sendBoth();
    trail.faults.clear();
    for (const record of await trail.records(4)) assertFields(record, { audit_ref: undefined });
    await sleep(50);
    assert.deepEqual([ran, calls], [[], []]);
  },

  async "audit-link-attempt-once"(fixture) {
    const handle = async ({ audit }: Call): Promise<Answer> => {
      const { state, anchor } = await trail.execution(audit.audit_ref);
      return { body: `${state} ${anchor.attempt_id}` };
    };
    const gates = [{ attempt: attempts("db-1").attempt, connection: "db-1" }];
    const { client, trail } = await fixture.audited([route("POST /things", handle, { gates })]);
    assertFields(await client.send("POST /things", SIGNED_IN), { body: "Anchored attempt-1" });
  },

  "audit-link-store-unavailable": (fixture) => linkFails(fixture, "db-1", true),

  "audit-link-failed-aborts-attempt": (fixture) => linkFails(fixture, "another-connection", false),
};

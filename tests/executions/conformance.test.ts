// The 16 conformance scenarios of the execution audit contract, in its order.
import { encodeRecordRef } from "sealtrail";
import { expect, test, vi } from "vitest";
import { scratchService } from "../support/scratch.ts";
import { faultyService, heldCommits, loseAcknowledgement, refuse } from "../support/sinks.ts";
import {
  DESCRIBE,
  fakeAttempt,
  observation,
  onStep,
  prepared,
  READ,
  recordOf,
  refusalOf,
  stepsOf,
  WRITE,
} from "./fixtures.ts";

const NO_ANCHOR = {
  code: "AUDIT_PLUGIN_SERVICE_NOT_AVAILABLE",
  audit_status: "unavailable",
  audit_ref: null,
};

test("a read anchor fails before dispatch", async () => {
  const { service, faults } = faultyService();
  const dispatch = vi.fn();
  faults.commit = onStep("anchor", refuse);
  expect(await refusalOf(service.execute(READ, dispatch))).toMatchObject({
    ...NO_ANCHOR,
    reason: "unavailable",
  });
  faults.commit = undefined;
  expect(await stepsOf(service)).toEqual([]);
  expect(dispatch).not.toHaveBeenCalled();
});

test("a mutation anchor is acknowledged, its attempt succeeds and the final append succeeds once", async () => {
  const { service } = scratchService();
  const seen = [];
  const attempt = fakeAttempt(async () => {
    seen.push(await stepsOf(service));
    return prepared();
  });
  const done = await service.execute(
    { ...WRITE, attempt },
    async () => seen.push(await stepsOf(service)) && "paid",
  );
  expect(done).toEqual({
    instance: "default",
    audit_ref: expect.any(String),
    audit_status: "complete",
    result: "paid",
  });
  expect(seen).toEqual([["anchor"], ["anchor", "link"]]);
  expect(await stepsOf(service)).toEqual(["anchor", "link", "final"]);
  expect(await recordOf(service, done)).toMatchObject({
    state: "FinalObserved",
    anchor: { ...WRITE, anchor_kind: "admitted_execution", hop_role: "leaf", attempt_id: "attempt-1" },
    final: { outcome: "success" },
  });
  expect(attempt.prepare).toHaveBeenCalledExactlyOnceWith({ instance: "default", audit_ref: done.audit_ref });
  expect(attempt.abort).not.toHaveBeenCalled();
  expect((await service.verifyChainIntegrity()).ok).toBe(true);
});

test("a final append's acknowledgement is lost", async () => {
  const { service, faults } = faultyService();
  const ref = await service.executions.anchor(WRITE);
  const final = observation({ code: "PAID" });
  faults.commit = onStep("final", loseAcknowledgement);
  expect(await service.executions.appendFinal(ref, final)).toEqual({ ok: false, answer: "FinalUnavailable" });
  faults.commit = undefined;
  expect(await service.executions.appendFinal(ref, final)).toEqual({ ok: true, answer: "FinalRepeated" });
  expect(await stepsOf(service)).toEqual(["anchor", "final"]);
});

test("a retry with a changed outcome or another observation id refuses", async () => {
  const { service } = scratchService();
  const ref = await service.executions.anchor(WRITE);
  const final = observation({ recorded_at: "2030-01-01T00:00:00.000Z" });
  expect(await service.executions.appendFinal(ref, final)).toEqual({ ok: true, answer: "FinalAppended" });
  for (const change of [
    { outcome: "failure" },
    { code: "X" },
    { recorded_at: "2031-01-01T00:00:00.000Z" },
    observation(),
  ]) {
    expect(await service.executions.appendFinal(ref, { ...final, ...change })).toEqual({
      ok: false,
      answer: "FinalConflict",
    });
  }
  expect((await service.executions.appendFinal(ref, final)).answer).toBe("FinalRepeated");
  expect((await recordOf(service, ref)).final).toEqual(final);
});

test.each(["gateway", "leaf"])(
  "gateway and leaf each acknowledge their own record: the %s's final is lost",
  async (loser) => {
    const open = (instance) => faultyService({ instance, gate: { timeoutMs: 1500 } });
    const hops = { gateway: open("gateway"), leaf: open("leaf") };
    await Promise.all(Object.values(hops).map(({ service }) => service.flush()));
    hops[loser].faults.commit = onStep("final", refuse);
    const provider = vi.fn(() => "paid");
    const done = await hops.gateway.service.execute(
      { ...WRITE, hop_role: "gateway" },
      async ({ setSource }) => {
        const leaf = await hops.leaf.service.execute(WRITE, provider);
        setSource(leaf);
        return leaf.result;
      },
    );
    const statusOf = (hop) => (hop === loser ? "incomplete" : "complete");
    expect(done).toMatchObject({ instance: "gateway", result: "paid", audit_status: statusOf("gateway") });
    expect(done.source_audit).toEqual({
      instance: "leaf",
      audit_ref: expect.any(String),
      audit_status: statusOf("leaf"),
    });
    expect(done.source_audit.audit_ref).not.toBe(done.audit_ref);
    expect((await recordOf(hops.gateway.service, done)).anchor.hop_role).toBe("gateway");
    expect(await hops[loser].service.executions.listIncomplete()).toHaveLength(1);
    expect(provider).toHaveBeenCalledOnce();
  },
);

test("instances alpha and beta each allocate the public ref `same`", async () => {
  const gate = { allocateRef: () => "same" };
  const { service: alpha, path } = scratchService({ instance: "alpha", gate });
  const { service: beta } = scratchService({ instance: "beta", gate, path });
  const [a, b] = [await alpha.executions.anchor(WRITE), await beta.executions.anchor(WRITE)];
  expect([a.audit_ref, b.audit_ref]).toEqual(["same", "same"]);
  expect(encodeRecordRef(a.instance, a.audit_ref)).not.toBe(encodeRecordRef(b.instance, b.audit_ref));
  expect((await alpha.executions.appendFinal(a, observation())).ok).toBe(true);
  expect((await alpha.executions.appendFinal(b, observation())).answer).toBe("AuditRecordNotFound");
  expect((await alpha.executions.linkAttempt(b, prepared("x", { instance: "beta" }))).answer).toBe(
    "AuditRecordNotFound",
  );
  expect(await alpha.executions.resolve(b)).toEqual({ answer: "absent" });
  expect(await alpha.executions.listIncomplete()).toEqual([]);
  expect(await beta.executions.listIncomplete()).toMatchObject([
    { instance: "beta", audit_ref: "same", state: "Anchored" },
  ]);
});

test("capacity is exhausted", async () => {
  const { service } = scratchService({ gate: { capacity: 2 } });
  await service.execute(READ, () => {});
  const open = await service.executions.anchor(WRITE);
  const [dispatch, attempt] = [vi.fn(), fakeAttempt()];
  for (const input of [READ, { ...WRITE, attempt }])
    expect(await refusalOf(service.execute(input, dispatch))).toMatchObject({
      ...NO_ANCHOR,
      reason: "capacity",
    });
  expect(await service.executions.anchor(READ)).toEqual({
    decision: "capacity",
    instance: "default",
    audit_ref: null,
  });
  expect([dispatch.mock.calls, attempt.prepare.mock.calls]).toEqual([[], []]);
  expect((await service.executions.appendFinal(open, observation())).ok).toBe(true);
  expect(await stepsOf(service)).toEqual(["anchor", "final", "anchor", "final"]);
});

test("an early refusal records its stage, and cannot satisfy the gate", async () => {
  const { service } = scratchService();
  const early = { anchor_kind: "early_refusal", stage: "authentication" };
  const ref = await service.executions.anchor(early);
  expect((await recordOf(service, ref)).anchor).toEqual({
    ...early,
    hop_role: "leaf",
    recorded_at: expect.any(String),
  });
  const dispatch = vi.fn();
  for (const given of [
    early,
    { ...READ, anchor_kind: "early_refusal" },
    { ...READ, audit_ref: ref.audit_ref },
  ])
    expect(await refusalOf(service.execute(given, dispatch))).toMatchObject({
      reason: "invalid_input",
      audit_ref: null,
    });
  const write = await service.executions.anchor({ ...early, access: "write" });
  expect((await service.executions.linkAttempt(write, prepared())).answer).toBe("AttemptLinkRefused");
  expect(dispatch).not.toHaveBeenCalled();
});

test.each(["fails", "does not answer"])("audit-anchor-store-unavailable: the store %s", async (fault) => {
  const { service, faults } = faultyService({ gate: { timeoutMs: 100 } });
  await service.flush();
  const held = heldCommits();
  faults.commit = fault === "fails" ? refuse : held;
  const [dispatch, attempt] = [vi.fn(), fakeAttempt()];
  for (const input of [READ, { ...WRITE, attempt }])
    expect(await refusalOf(service.execute(input, dispatch))).toMatchObject({
      ...NO_ANCHOR,
      reason: "unavailable",
    });
  await new Promise((resolve) => setTimeout(resolve, 5));
  faults.commit = undefined;
  held.release();
  expect(await stepsOf(service)).toEqual([]);
  expect([dispatch.mock.calls, attempt.prepare.mock.calls]).toEqual([[], []]);
});

async function linkedWrite() {
  const { service } = scratchService();
  const ref = await service.executions.anchor(WRITE);
  return { service, ref, linked: await service.executions.linkAttempt(ref, prepared()) };
}

async function expectUnchangedBy(service, ref, attempt, result) {
  const [record, steps] = [await recordOf(service, ref), await stepsOf(service)];
  expect(await service.executions.linkAttempt(ref, attempt)).toEqual(result);
  expect([await recordOf(service, ref), await stepsOf(service)]).toEqual([record, steps]);
}

test("audit-link-attempt-once", async () => {
  const { service, ref, linked } = await linkedWrite();
  expect(linked).toEqual({ ok: true, answer: "AttemptLinked" });
  expect(await recordOf(service, ref)).toMatchObject({
    state: "Anchored",
    anchor: { attempt_id: "attempt-1" },
  });
});

test("audit-link-attempt-repeat-unchanged", async () => {
  const { service, ref } = await linkedWrite();
  await expectUnchangedBy(service, ref, prepared(), { ok: true, answer: "AttemptLinkRepeated" });
});

test("audit-link-attempt-conflict", async () => {
  const { service, ref } = await linkedWrite();
  await expectUnchangedBy(service, ref, prepared("attempt-2"), { ok: false, answer: "AttemptLinkConflict" });
});

test("audit-link-read-anchor-refused", async () => {
  const { service } = scratchService();
  for (const input of [READ, DESCRIBE, { ...READ, access: undefined }]) {
    const ref = await service.executions.anchor(input);
    await expectUnchangedBy(service, ref, prepared(), { ok: false, answer: "AttemptLinkRefused" });
  }
});

test("audit-link-after-final-refused", async () => {
  const { service } = scratchService();
  const done = await service.execute(WRITE, () => {});
  await expectUnchangedBy(service, done, prepared(), { ok: false, answer: "AuditStateConflict" });
});

test("audit-link-store-unavailable", async () => {
  const { service, faults } = faultyService();
  const ref = await service.executions.anchor(WRITE);
  faults.commit = onStep("link", refuse);
  await expectUnchangedBy(service, ref, prepared(), { ok: false, answer: "AttemptLinkUnavailable" });
});

test("audit-link-failed-aborts-attempt", async () => {
  const { service, faults } = faultyService();
  faults.commit = onStep("link", refuse);
  const [dispatch, attempt] = [vi.fn(), fakeAttempt()];
  const refusal = await refusalOf(service.execute({ ...WRITE, attempt }, dispatch));
  expect(refusal).toMatchObject({
    code: NO_ANCHOR.code,
    reason: "attempt_link_failed",
    audit_status: "complete",
  });
  expect(attempt.abort).toHaveBeenCalledExactlyOnceWith("attempt-1", "not_attempted");
  expect(dispatch).not.toHaveBeenCalled();
  const { anchor, final } = await recordOf(service, { instance: "default", audit_ref: refusal.audit_ref });
  expect([anchor.attempt_id, final.outcome, final.code]).toEqual([undefined, "failure", "not_attempted"]);
});

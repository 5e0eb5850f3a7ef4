import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scratchService } from "../support/scratch.ts";
import { faultyService, heldCommits, loseAcknowledgement, range, refuse, until } from "../support/sinks.ts";
import { readStore } from "../support/stored.ts";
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

describe("dispatch", () => {
  test("what it throws is observed by class or code, and rethrown", async () => {
    const { service } = scratchService();
    const thrown = [
      new RangeError("password=X-SECRET"),
      Object.assign(new Error("x"), { code: "E_LIMIT" }),
      null,
    ];
    const finals = [];
    for (const value of thrown) {
      let ref: object;
      const dispatch = (context) => {
        ref = context;
        throw value;
      };
      expect(await refusalOf(service.execute(READ, dispatch))).toBe(value);
      finals.push((await recordOf(service, ref)).final);
    }
    expect(finals.map(({ outcome, code }) => `${outcome} ${code}`)).toEqual([
      "failure RangeError",
      "failure E_LIMIT",
      "failure null",
    ]);
  });

  test("can say that its outcome is unknown, also when it then throws", async () => {
    const { service } = scratchService();
    const done = await service.execute(WRITE, ({ setOutcome }) => setOutcome("unknown", "TIMEOUT"));
    expect(done.audit_status).toBe("complete");
    const dispatch = ({ setOutcome }) => {
      setOutcome("unknown");
      setOutcome("maybe");
    };
    await expect(service.execute(WRITE, dispatch)).rejects.toThrow("Invalid outcome. outcome:");
    const { records } = await service.query({ kind: "execution", outcome: "unknown" });
    expect(records.map(({ execution }) => execution.code)).toEqual(["AUDIT_PLUGIN_INVALID_INPUT", "TIMEOUT"]);
  });

  test("every field is stored as given, sealed, and found by tenant", async () => {
    const { service } = scratchService();
    const facts = {
      ...WRITE,
      request_id: "r\0",
      connection_ref: "c",
      descriptor_revision: "é",
      hop_role: "gateway",
    };
    const done = await service.execute(
      { ...facts, tenant_id: "acme", attempt: fakeAttempt() },
      ({ setOutcome }) => setOutcome("denied", "NO"),
    );
    await service.execute(DESCRIBE, () => {});
    await service.executions.anchor({ anchor_kind: "early_refusal", stage: "decoding", request_id: "r" });
    expect((await recordOf(service, done)).anchor).toMatchObject(facts);
    expect((await service.query({ kind: "execution", tenant_id: "acme" })).records).toMatchObject(
      ["audit.final", "audit.link", "audit.anchor"].map((action) => ({ action, audit_ref: done.audit_ref })),
    );
    const { records } = await service.query({ kind: "execution" });
    expect(await service.verifyChainIntegrity(records)).toMatchObject({ ok: true, checked: 6 });
  });
});

describe("an attempt that cannot be linked never runs", () => {
  const cases = {
    "prepare throws": [() => Promise.reject(new Error("password=X-SECRET")), "attempt_failed", 0],
    "prepare gives nothing": [() => {}, "attempt_failed", 0],
    "prepare gives no instance": [() => ({ id: "attempt-1" }), "attempt_link_failed", 1],
    "it is another instance's": [
      () => prepared("attempt-1", { instance: "other" }),
      "attempt_link_failed",
      1,
    ],
    "it is another connection's": [
      () => prepared("attempt-1", { connection_ref: "other" }),
      "attempt_link_failed",
      1,
    ],
  };

  test.each(Object.keys(cases))("%s", async (name) => {
    const [prepare, reason, aborts] = cases[name];
    const { service, warnings } = scratchService();
    const [dispatch, attempt] = [vi.fn(), fakeAttempt(prepare)];
    attempt.abort.mockRejectedValue(new TypeError("password=X-SECRET"));
    const refusal = await refusalOf(service.execute({ ...WRITE, connection_ref: "bank", attempt }, dispatch));
    expect(refusal).toMatchObject({ reason, audit_status: "complete", audit_ref: expect.any(String) });
    expect([dispatch.mock.calls.length, attempt.abort.mock.calls.length]).toEqual([0, aborts]);
    expect(await stepsOf(service)).toEqual(["anchor", "final"]);
    expect(warnings.join() + refusal.message).not.toContain("X-SECRET");
  });
});

describe("a store that is slow or loses answers", () => {
  test("an anchor that lands late admits nobody, and is closed as not attempted", async () => {
    const { service, faults } = faultyService({ gate: { timeoutMs: 1000 } });
    await service.flush();
    const held = heldCommits("after");
    faults.commit = held;
    const dispatch = vi.fn();
    expect(await refusalOf(service.execute(WRITE, dispatch))).toMatchObject({
      reason: "unavailable",
      audit_ref: null,
    });
    held.release();
    await until(async () => expect(await stepsOf(service)).toEqual(["anchor", "final"]));
    const { records } = await service.query({ kind: "execution", outcome: "failure" });
    expect([records[0].execution.code, dispatch.mock.calls]).toEqual(["not_attempted", []]);
  });

  test("an anchor whose acknowledgement is lost admits nobody, and is listed", async () => {
    const { service, faults } = faultyService();
    faults.commit = onStep("anchor", loseAcknowledgement);
    const refusal = await refusalOf(service.execute(WRITE, () => expect.unreachable()));
    expect(refusal).toMatchObject({ audit_ref: null, cause: { code: "AUDIT_PLUGIN_SINK_WRITE_FAILED" } });
    expect(await service.executions.listIncomplete()).toHaveLength(1);
  });

  test("each caller gets its own full timeout, and no more", async () => {
    const { service, faults } = faultyService({ gate: { timeoutMs: 200 } });
    await service.flush();
    faults.commit = () => new Promise(() => {});
    const timeFrom = async (delay) => {
      await sleep(delay);
      const start = performance.now();
      await refusalOf(service.execute(READ, () => {}));
      return performance.now() - start;
    };
    for (const waited of await Promise.all([0, 120, 170].map(timeFrom))) {
      expect(waited).toBeGreaterThanOrEqual(200);
      expect(waited).toBeLessThan(4000);
    }
  });

  test("a lost acknowledgement of the final is retried with the same observation", async () => {
    const { service, faults } = faultyService();
    const sent = [];
    faults.commit = onStep("final", (batch, commit) =>
      sent.push(batch.steps[0].draft) < 3 ? loseAcknowledgement(batch, commit) : undefined,
    );
    const dispatch = vi.fn();
    expect((await service.execute(WRITE, dispatch)).audit_status).toBe("complete");
    expect(sent).toEqual([sent[0], sent[0], sent[0]]);
    expect([await stepsOf(service), dispatch.mock.calls.length]).toEqual([["anchor", "final"], 1]);
  });

  test("a final that fails leaves the result intact, and is stored when the store is back", async () => {
    const { service, faults } = faultyService({ gate: { timeoutMs: 1000 } });
    await service.flush();
    faults.commit = onStep("final", refuse);
    const done = await service.execute(WRITE, () => "paid");
    expect(done).toMatchObject({ audit_status: "incomplete", result: "paid" });
    expect((await recordOf(service, done)).state).toBe("Anchored");
    faults.commit = undefined;
    await service.flush();
    expect((await recordOf(service, done)).state).toBe("FinalObserved");
  });

  test("an answer that cannot be had is never absence", async () => {
    const { service } = scratchService();
    const ref = await service.executions.anchor(WRITE);
    const unknown = { instance: "default", audit_ref: "unknown" };
    expect(await service.executions.resolve(unknown)).toEqual({ answer: "absent" });
    expect((await service.executions.appendFinal(unknown, observation())).answer).toBe("AuditRecordNotFound");
    await service.close();
    expect(await service.executions.resolve(ref)).toEqual({ answer: "unavailable" });
    expect((await service.executions.linkAttempt(ref, prepared())).answer).toBe("AttemptLinkUnavailable");
    expect((await service.executions.appendFinal(ref, observation())).answer).toBe("FinalUnavailable");
  });
});

test.each([-1, 1])("a faked clock, %i hour away, does not shut the gate", async (hours) => {
  const { service } = scratchService();
  await service.flush();
  vi.useFakeTimers({ now: Date.now() + hours * 3_600_000 });
  onTestFinished(() => vi.useRealTimers());
  expect((await service.execute(WRITE, () => {})).audit_status).toBe("complete");
});

test("concurrent executions share their commits", async () => {
  const { service, faults } = faultyService({ gate: { timeoutMs: 20_000 } });
  await service.flush();
  const sizes = [];
  faults.commit = (batch) => void sizes.push(batch.steps.length);
  const done = await Promise.all(range(200).map((n) => service.execute(WRITE, () => n)));
  expect(done.map(({ result }) => result)).toEqual(range(200));
  expect(sizes).toEqual([200, 200]);
});

test("close waits a while for executions in flight, and one that outlasts it is incomplete", async () => {
  const { service, path } = scratchService();
  const started = [];
  const run = (wait) => service.execute(WRITE, () => started.push(1) && wait());
  const quick = run(() => sleep(50));
  const slow = run(() =>
    until(() => expect(service.health().status).toBe("closed")).then(() => service.close()),
  );
  await until(() => expect(started).toHaveLength(2));
  await service.close({ timeoutMs: 2500 });
  expect([(await quick).audit_status, (await slow).audit_status]).toEqual(["complete", "incomplete"]);
  expect((await readStore(path)).incomplete).toMatchObject([{ audit_ref: (await slow).audit_ref }]);
});

test("a declared capacity shows in health and the log from 80%, also after a restart", async () => {
  const gate = { capacity: 10 };
  const { service, warnings, path } = scratchService({ gate });
  const run = (count) => Promise.allSettled(range(count).map(() => service.execute(READ, () => {})));
  await run(7);
  expect([warnings, service.health().gate]).toEqual([[], { capacity: 10, used: 7 }]);
  await run(1);
  expect(warnings).toEqual([expect.stringMatching(/80% of its 10 .* gate\.capacity/)]);
  expect(service.health().ok).toBe(true);
  expect((await run(50)).filter(({ value }) => value)).toHaveLength(2);
  expect(warnings.slice(2)).toEqual([expect.stringMatching(/refused .* Raise gate\.capacity/)]);
  const later = scratchService({ path, gate });
  await later.service.flush();
  expect(later.service.health()).toMatchObject({ ok: false, status: "full", gate: { used: 10 } });
  expect(later.warnings).toEqual([expect.stringContaining("100%")]);
});

import { setTimeout as sleep } from "node:timers/promises";
import type { AuditRecord } from "@sealtrail/core";
import { assert } from "../assert.ts";
import type { Answer, Call } from "./app.ts";
import type { Client, Received } from "./client.ts";
import {
  assertFields,
  type Cases,
  eventually,
  type Fixture,
  latch,
  route,
  type Trail,
  X,
} from "./fixture.ts";

type Stage = "authentication" | "anchor" | "handler";

interface Scene {
  stage: Stage;
  isGated: boolean;
  /** What the handler does last. Default: it answers 200. */
  end?(call: Call): Answer;
}

/** An app whose one request stops at a stage, until it is resumed. */
interface Stopped {
  client: Client;
  trail: Trail;
  /** The stages reached, the attempt's calls and `acted`, in order. */
  steps: string[];
  resume(): void;
}

const LINE = `DELETE /resets/${X}`;
const TARGET = { type: "thing", id: "7" };
const ROUTED = { route: "/resets/:token", path: "/resets/[REDACTED]" };
const ACTED = { ...ROUTED, principal_id: "u_a", target: TARGET };

async function stopAt(
  fixture: Fixture,
  { stage, isGated, end }: Scene,
  timeoutMs?: number,
): Promise<Stopped> {
  const [steps, resumed]: [string[], ReturnType<typeof latch>] = [[], latch()];
  const reach = async (reached: Stage): Promise<void> => {
    steps.push(reached);
    if (reached === stage) await resumed.opened;
  };
  const before = async (call: Call): Promise<void> => {
    await reach("authentication");
    call.set("user", { id: "u_a" });
  };
  const handle = async (call: Call): Promise<Answer> => {
    await reach("handler");
    steps.push("acted");
    call.audit.set({ target: TARGET });
    return end?.(call) ?? { body: "done" };
  };
  const attempt = {
    prepare: ({ instance }: { instance: string }) => ({ id: "attempt-1", instance }),
    abort: () => steps.push("attempt aborted"),
  };
  const gates = isGated ? [{ attempt }] : [];
  const { client, trail } = await fixture.audited([
    route("DELETE /resets/:token", handle, { before, gates, timeoutMs }),
  ]);
  trail.faults.set("anchor", (commit) => reach("anchor").then(commit));
  return { client, trail, steps, resume: resumed.open };
}

async function hangUp(fixture: Fixture, scene: Scene): Promise<void> {
  const { client, trail, steps, resume } = await stopAt(fixture, scene);
  const sentAt = performance.now();
  const request = client.start(LINE);
  await eventually(() => steps.includes(scene.stage));
  request.destroy();
  await sleep(100);
  const beforeResuming = performance.now() - sentAt;
  await sleep(20);
  resume();
  const record = await trail.record();
  assertFields(record, { ...ACTED, outcome: "aborted", status: undefined });
  assert.ok(Number(record.duration_ms) < beforeResuming, "The duration ends with the response.");
  if (scene.isGated) assertFields(await trail.finalOf(record.audit_ref), { outcome: "success" });
  await trail.assertAbsent(X);
}

async function timeOut(
  fixture: Fixture,
  scene: Scene,
): Promise<Stopped & { answer: Received; record: AuditRecord }> {
  // On a busy machine the timeout can come before the stage does. It is then made longer.
  for (let timeoutMs = 100; ; timeoutMs *= 3) {
    const stopped = await stopAt(fixture, scene, timeoutMs);
    const answer = await stopped.client.send(LINE);
    const isAtStage = stopped.steps.includes(scene.stage);
    stopped.resume();
    if (!isAtStage && timeoutMs < 10_000) continue;
    const record = await stopped.trail.record();
    assert.equal(answer.status, 503);
    assertFields(record, { ...ROUTED, status: 503 });
    await stopped.trail.assertAbsent(X);
    return { ...stopped, answer, record };
  }
}

async function observedAfterTimeout(fixture: Fixture, end: Scene["end"], expected: object): Promise<void> {
  const { trail, answer, record } = await timeOut(fixture, { stage: "handler", isGated: true, end });
  assertFields(answer.headers, { "audit-status": "incomplete", "audit-ref": record.audit_ref });
  assertFields(record, ACTED);
  assertFields(await trail.finalOf(answer), { ...expected });
}

export const stages: Cases = {
  "observed: a hang-up during authentication": (fixture) =>
    hangUp(fixture, { stage: "authentication", isGated: false }),
  "observed: a hang-up during the handler": (fixture) =>
    hangUp(fixture, { stage: "handler", isGated: false }),
  "gated: a hang-up during authentication": (fixture) =>
    hangUp(fixture, { stage: "authentication", isGated: true }),
  "gated: a hang-up while the anchor is written": (fixture) =>
    hangUp(fixture, { stage: "anchor", isGated: true }),
  "gated: a hang-up during the handler": (fixture) => hangUp(fixture, { stage: "handler", isGated: true }),

  async "gated: a hang-up while the final observation is written"(fixture) {
    const { client, trail } = await fixture.audited([route("POST /things", undefined, { gates: [{}] })]);
    const request = client.start("POST /things", { user: "u_a" });
    trail.faults.set("final", (commit) => {
      request.destroy();
      return sleep(100).then(commit);
    });
    const record = await trail.record();
    assertFields(record, { outcome: "aborted", principal_id: "u_a" });
    assertFields(await trail.finalOf(record.audit_ref), { outcome: "success" });
  },

  async "observed: a timeout during authentication loses nothing of a handler that still runs"(fixture) {
    const { steps, record } = await timeOut(fixture, { stage: "authentication", isGated: false });
    assertFields(record, {
      outcome: "failure",
      ...(steps.includes("acted") ? ACTED : { target: undefined }),
    });
  },

  async "observed: a timeout during the handler"(fixture) {
    const { record } = await timeOut(fixture, { stage: "handler", isGated: false });
    assertFields(record, { ...ACTED, outcome: "failure" });
  },

  async "gated: after a timeout during authentication, nothing is anchored or run"(fixture) {
    const { trail, steps } = await timeOut(fixture, { stage: "authentication", isGated: true });
    await trail.records(0, "execution");
    assert.deepEqual(steps, ["authentication"]);
  },

  async "gated: after a timeout while the anchor is written, the handler is not run"(fixture) {
    const { trail, steps, record } = await timeOut(fixture, { stage: "anchor", isGated: true });
    assertFields(await trail.finalOf(record.audit_ref), { outcome: "failure", code: "not_attempted" });
    assert.deepEqual(steps, ["authentication", "anchor", "attempt aborted"]);
  },

  "gated: a timeout's answer is never the handler's outcome": (fixture) =>
    observedAfterTimeout(fixture, undefined, { outcome: "unknown", code: "answered_elsewhere" }),

  "gated: after a timeout, the outcome that the handler sets is observed": (fixture) =>
    observedAfterTimeout(
      fixture,
      ({ audit }) => {
        audit.set({ outcome: "success" });
        return {};
      },
      { outcome: "success", code: undefined },
    ),

  "gated: after a timeout, the handler's own error is observed": (fixture) =>
    observedAfterTimeout(
      fixture,
      () => {
        throw new RangeError();
      },
      { outcome: "failure", code: "RangeError" },
    ),

  async "gated: a handler's own 503 is no timeout"(fixture) {
    const busy = (): Promise<Answer> => sleep(5).then(() => ({ status: 503, body: "busy" }));
    const { client, trail } = await fixture.audited([route("POST /things", busy, { gates: [{}] })]);
    const answer = await client.send("POST /things", { user: "u_a" });
    assertFields(answer.headers, { "audit-status": "complete" });
    assertFields(await trail.finalOf(answer), { outcome: "failure", code: "http_503" });
  },
};

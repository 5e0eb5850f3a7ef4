import { setTimeout as sleep } from "node:timers/promises";
import { memorySink } from "sealtrail";
import { expect, it, vi } from "vitest";
import { expressApp, fastifyApp, honoApp } from "../support/http.ts";

export const SECRET = "xQ7dummySecretValue9Zk";
const FRAMEWORKS = { express: expressApp, fastify: fastifyApp, hono: honoApp };

/** Authentication in the library's context, where such apps have it. */
export const contextOf = (audit, user) => ({ audit, user: user && { id: user }, tenant: user && "acme" });

/** The same operations for every library. `error(code)` is that library's own error. */
function operationsOf(error, seen, service) {
  const pay = async ({ fails }) => {
    const { records } = await service.query({ kind: "execution" });
    seen.push(`paid after ${records.map(({ action }) => action)}`);
    if (fails) throw error("FORBIDDEN");
    return "paid";
  };
  const attempt = { prepare: ({ instance }) => ({ id: "attempt-1", instance }), abort() {} };
  return {
    read: { type: "query", run: () => sleep(30, "thing") },
    change: {
      type: "mutation",
      run(input, { audit }) {
        input.name = "changed";
        audit.log({ action: "thing.changed" });
        return "done";
      },
    },
    signIn: { type: "mutation", run: (_input, { audit }) => audit.identify("u_new") ?? "welcome" },
    forbid: { type: "mutation", run: () => Promise.reject(error("FORBIDDEN")) },
    crash: {
      type: "mutation",
      run: () => Promise.reject(Object.assign(new RangeError(SECRET), { code: "E_RANGE" })),
    },
    slow: { type: "mutation", run: () => new Promise((resolve) => seen.push(resolve)), gate: {} },
    pay: { type: "mutation", run: pay, gate: { operation: "payout.create", attempt } },
    ticks: {
      type: "subscription",
      gate: {},
      async *run({ fails, name }) {
        yield "first";
        if (fails) throw error("FORBIDDEN");
        if (name === "endless") await new Promise(() => {});
      },
    },
  };
}

/** Starts `library` on a framework. `send` takes calls as `[name, input]`, and gives each one's result or code. */
export async function serve(library, framework, options) {
  const trail = FRAMEWORKS[framework](options);
  const seen = [];
  await library.mount[framework](trail.app, operationsOf(library.error, seen, trail.service));
  const origin = await trail.start();
  const post = ([path, init], { user = "u_a", ...rest } = {}) =>
    fetch(origin + path, {
      ...init,
      ...rest,
      headers: { "content-type": "application/json", ...init?.headers, ...(user && { "x-user": user }) },
    });
  const send = async (calls, sending) => library.answers(await post(library.request(calls), sending));
  return { ...trail, seen, post, send, events: (count) => trail.records(count, "event") };
}

export const summary = ({ action, outcome, error }) => [action, outcome, error?.code];

/** What every library with operations must do, on each framework. */
export function operationSuite(library, framework) {
  const start = (options) => serve(library, framework, options);

  it("gives an operation its own record, beneath its request and with its caller", async () => {
    const { send, records, events } = await start();
    expect(await send([["read"]])).toEqual(["thing"]);
    const [[request], [operation]] = [await records(1), await events(1)];
    const who = { principal_id: "u_a", tenant_id: "acme", ip: "127.0.0.1", outcome: "success" };
    expect(request).toMatchObject(who);
    expect(operation).toMatchObject({ ...who, action: "query read", parent_id: request.id });
    expect(operation.duration_ms).toBeGreaterThan(25);
    expect(operation.duration_ms).toBeLessThan(request.duration_ms);
  });

  it("records each operation of a batch, and the request is a success only if one is", async () => {
    const { send, records, events, service } = await start();
    expect(await send([["forbid"], ["change"]])).toEqual(["FORBIDDEN", "done"]);
    await send([["forbid"], ["forbid"]]);
    await send([["forbid"], ["crash"]]);
    const requests = await records(3);
    expect(requests.map(({ outcome }) => outcome)).toEqual(["success", "denied", "failure"]);
    const all = await events(7);
    const beneath = ({ id }) =>
      all
        .filter(({ parent_id }) => parent_id === id)
        .map(summary)
        .sort();
    const denied = ["mutation forbid", "denied", "FORBIDDEN"];
    expect(requests.map(beneath)).toEqual([
      [["mutation change", "success", undefined], denied, ["thing.changed", "success", undefined]],
      [denied, denied],
      [["mutation crash", "failure", "E_RANGE"], denied],
    ]);
    expect(all.find(({ action }) => action === "mutation crash").error.type).toBe("RangeError");
    expect(JSON.stringify(all)).not.toContain(SECRET);
    expect(await service.verifyChainIntegrity()).toMatchObject({ ok: true });
  });

  it("records an input that fails validation as a failure", async () => {
    const { send, records, events, seen } = await start();
    await send([["pay", { fails: "not a boolean" }]]);
    expect([(await records(1))[0].outcome, (await events(1))[0].outcome, seen]).toEqual([
      "failure",
      "failure",
      [],
    ]);
  });

  it.each([false, true])(
    "with recordRequestBody %s, has an input once at most, redacted",
    async (recordRequestBody) => {
      const { send, post, records, events } = await start({ recordRequestBody });
      const input = { name: "Original", password: SECRET };
      await send([["change", input]]);
      expect(await library.answers(await post(library.get("read", input)))).toEqual(["thing"]);
      expect(JSON.stringify(await records(2))).not.toMatch(new RegExp(`Original|${SECRET}`));
      const body = recordRequestBody ? { name: "Original", password: "[REDACTED]" } : undefined;
      const operations = (await events(3)).filter(({ action }) => action !== "thing.changed");
      expect(operations.map((operation) => operation.body)).toEqual([body, body]);
    },
  );

  it("names the caller of a sign-in", async () => {
    const { send, records, events } = await start();
    await send([["signIn"]], { user: null });
    for (const record of [...(await records(1)), ...(await events(1))])
      expect(record.principal_id).toBe("u_new");
  });

  it("runs a gated operation after its anchor, and observes each one by itself", async () => {
    const { send, records, events, seen, service } = await start();
    expect(await send([["pay"]])).toEqual(["paid"]);
    expect(seen).toEqual(["paid after audit.link,audit.anchor"]);
    expect(await send([["pay", { fails: true }], ["pay"]])).toEqual(["FORBIDDEN", "paid"]);
    const { records: finals } = await service.query({ kind: "execution", action: "audit.final" });
    expect(finals).toHaveLength(3);
    await records(2);
    for (const { audit_ref, outcome, error, parent_id } of await events(3)) {
      const { record } = await service.executions.resolve({ instance: "default", audit_ref });
      expect([record.final.outcome, record.final.code]).toEqual([outcome, error?.code]);
      expect(record.anchor).toMatchObject({
        operation_id: "payout.create",
        access: "write",
        principal_ref: "u_a",
        request_id: parent_id,
        attempt_id: "attempt-1",
      });
    }
  });

  it("refuses a gated operation of nobody, and runs the rest of the batch", async () => {
    const { send, records, events, seen } = await start();
    expect(await send([["pay"], ["change"]], { user: null })).toEqual([library.unauthenticated, "done"]);
    expect((await events(3)).map(summary)).toContainEqual([
      "mutation pay",
      "denied",
      library.unauthenticated,
    ]);
    expect([seen, await records(0, "execution")]).toEqual([[], []]);
  });

  it("refuses a gated operation that cannot be anchored", async () => {
    const { send, records, events, seen } = await start({ gate: { capacity: 1, timeoutMs: 15_000 } });
    expect([await send([["pay"]]), await send([["pay"]])]).toEqual([["paid"], ["SERVICE_UNAVAILABLE"]]);
    expect(summary((await events(2))[1])).toEqual(["mutation pay", "failure", "capacity"]);
    expect([seen.length, (await records(2))[1].outcome]).toEqual([1, "failure"]);
  });

  it("leaves out the operations of an unsampled request, unless one is gated", async () => {
    const { send, records, events } = await start({ samplingRate: 0 });
    await send([["forbid"]]);
    await send([["pay"]]);
    const [[request], [operation]] = [await records(1), await events(1)];
    expect(operation).toMatchObject({ action: "mutation pay", parent_id: request.id });
    expect([request.sampling_rate, operation.sampling_rate]).toEqual([undefined, undefined]);
  });

  it("records an operation's own outcome after its client has left", async () => {
    const { send, records, events, seen, finalOf } = await start();
    const leaving = new AbortController();
    const sent = send([["slow"]], { signal: leaving.signal }).catch(() => {});
    await vi.waitFor(() => expect(seen).toHaveLength(1), 15_000);
    leaving.abort();
    await sent.then(() => sleep(50));
    seen[0]("late");
    const [operation] = await events(1);
    expect([operation.outcome, (await finalOf(operation.audit_ref)).outcome]).toEqual(["success", "success"]);
    expect((await records(1))[0].outcome).toBe("aborted");
  });

  it("records an operation that is still running when the service closes", async () => {
    const sink = memorySink();
    const { send, seen, service } = await start({ sink });
    const sent = send([["slow"]]);
    await vi.waitFor(() => expect(seen).toHaveLength(1), 15_000);
    await service.close({ timeoutMs: 200 });
    seen[0]("late");
    expect(await sent).toEqual(["late"]);
    expect(sink.records.map(summary)).toEqual(
      expect.arrayContaining([
        ["mutation slow", "aborted", undefined],
        ["audit.final", "unknown", undefined],
      ]),
    );
  });

  if (!library.subscription) return;

  it.each([
    ["ends", {}, "success"],
    ["fails", { fails: true }, "denied"],
    ["is left", { name: "endless" }, "aborted"],
  ])("records a subscription once, when it %s", async (_how, input, outcome) => {
    const { post, records, events, finalOf } = await start();
    const response = await post(library.subscription("ticks", input));
    let text = "";
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      text += chunk;
      if (outcome === "aborted" && text.includes("first") && (await events(0))) break;
    }
    expect(text).toContain("first");
    const [operation] = await events(1);
    expect(operation).toMatchObject({ action: "subscription ticks", outcome });
    expect([(await finalOf(operation.audit_ref)).outcome, (await records(1))[0].outcome]).toEqual([
      outcome,
      outcome,
    ]);
  });
}

import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { auditGate as expressGate } from "sealtrail/express";
import { auditGate as fastifyGate } from "sealtrail/fastify";
import { describe, expect, it } from "vitest";
import { expressApp, fastifyApp, signedIn } from "../support/http.ts";

const FRAMEWORKS = {
  express: [expressApp, (app, handler) => app.get("/", signedIn.express, expressGate(), handler)],
  fastify: [
    fastifyApp,
    (app, handler) => app.get("/", { preHandler: [signedIn.fastify, fastifyGate()] }, handler),
  ],
};

/** `outside` runs a function in an async context that is not the handler's, as an earlier timer or a pool does. */
async function run(framework, handler) {
  const [create, mount] = FRAMEWORKS[framework];
  const { app, start, finalOf } = create();
  const queue = new EventEmitter();
  once(queue, "job").then(([job]) => job());
  const outside = (job) => void queue.emit("job", job);
  const received = once(queue, "received");
  mount(app, (request, response) => handler({ audit: request.audit, response, outside, received }));
  const { status, headers } = await fetch(await start());
  queue.emit("received");
  const { outcome, code } = await finalOf(headers.get("audit-ref"));
  return [status, headers.get("audit-status"), outcome, code];
}

describe.each(Object.keys(FRAMEWORKS))("on %s", (framework) => {
  it.each([202, 500])("a timer's %i is not the outcome of a handler that still works", async (status) => {
    const seen = await run(framework, async ({ response, outside, received }) => {
      outside(() => response.status(status).send("late"));
      await received;
    });
    expect(seen).toEqual([status, "incomplete", "unknown", "answered_elsewhere"]);
  });

  it.each([202, 500])("an earlier timer's %i is not the outcome of a callback handler", async (status) => {
    const { app, start, finalOf } = FRAMEWORKS[framework][0]();
    let hasBegun = false;
    const timeout = (_request, response, next) => {
      const answer = () => (hasBegun ? response.status(status).send("late") : setTimeout(answer, 5));
      setTimeout(answer, 5);
      next();
    };
    if (app.addHook) app.addHook("onRequest", timeout);
    else app.use(timeout);
    let work: () => void;
    FRAMEWORKS[framework][1](app, ({ audit }, response) => {
      hasBegun = true;
      work = () => (response.raw ?? response).end(audit.set({ outcome: "success" }));
    });
    const { headers } = await fetch(await start());
    work();
    expect(headers.get("audit-status")).toBe("incomplete");
    expect(await finalOf(headers.get("audit-ref"))).toMatchObject({ outcome: "success" });
  });

  it("with no gate, the record waits for a callback handler after a timer's 503", async () => {
    const { app, start, records } = FRAMEWORKS[framework][0]();
    let work: () => void;
    app.get("/", ({ audit }, response) => {
      setTimeout(() => response.status(503).send("late"), 1);
      work = () => (response.raw ?? response).end(audit.set({ target: { type: "user", id: 7 } }));
    });
    await (await fetch(await start())).text();
    await records(0);
    work();
    expect(await records(1)).toMatchObject([{ status: 503, target: { id: "7" } }]);
  });

  it("the outcome that the handler sets after a timer's answer counts", async () => {
    const seen = await run(framework, async ({ audit, response, outside, received }) => {
      outside(() => response.status(500).send("late"));
      await received;
      audit.set({ outcome: "success" });
    });
    expect(seen).toEqual([500, "incomplete", "success", undefined]);
  });

  it.each(
    Object.entries({
      "answers and works on": async ({ response, received }) => {
        await sleep(1);
        response.send("ok");
        await received;
      },
      "answers from its own timer": ({ response }) => void setTimeout(() => response.send("ok"), 1),
      "answers from a pool's callback": ({ response, outside }) => outside(() => response.send("ok")),
      "awaits a pool's callback that answers": ({ response, outside }) =>
        new Promise((resolve) => outside(() => resolve(void response.send("ok")))),
      "leaves the answer to a pool's callback": async ({ response, outside }) => {
        setTimeout(outside, 1, () => response.send("ok"));
        return response;
      },
    }),
  )("the answer is that of a handler that %s", async (_, handler) => {
    expect(await run(framework, handler)).toEqual([200, "complete", "success", undefined]);
  });
});

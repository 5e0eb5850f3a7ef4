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

import { once } from "node:events";
import { connect, constants, createServer } from "node:http2";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createAdaptorServer } from "@hono/node-server";
import compression from "compression";
import { streamSSE } from "hono/streaming";
import { auditGate as expressGate } from "sealtrail/express";
import { auditGate as fastifyGate } from "sealtrail/fastify";
import { auditGate as honoGate } from "sealtrail/hono";
import { describe, expect, it, onTestFinished } from "vitest";
import { expressApp, fastifyApp, honoApp, listen, signedIn } from "../support/http.ts";

const EVENT = "data: hello\n\n";
const SSE = { "content-type": "text/event-stream" };

describe.each([
  ["observe", false],
  ["gate", true],
])("%s", (_mode, isGated) => {
  const gate = (create) => (isGated ? [create()] : []);

  const eventSources = {
    express() {
      const built = expressApp();
      built.app.get("/", compression(), signedIn.express, gate(expressGate), (_req, res) => {
        res.set(SSE).flushHeaders();
        res.write(EVENT);
        res.flush();
      });
      return built;
    },
    fastify() {
      const built = fastifyApp();
      built.app.get("/", { preHandler: [signedIn.fastify, ...gate(fastifyGate)] }, (_request, reply) => {
        reply.raw.writeHead(200, SSE).write(EVENT);
      });
      return built;
    },
    hono() {
      const built = honoApp();
      built.app.get("/", signedIn.hono, ...gate(honoGate), (c) =>
        streamSSE(c, async (stream) => {
          await stream.writeSSE({ data: "hello" });
          await new Promise((resolve) => stream.onAbort(resolve));
        }),
      );
      return built;
    },
  };

  it.each(Object.keys(eventSources))("server-sent events on %s", async (name) => {
    const { start, records, finalOf } = eventSources[name]();
    const response = await fetch(await start());
    expect(response.headers.get("audit-status")).toBe(isGated ? "incomplete" : null);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    expect((await reader.read()).value).toBe(EVENT);
    await records(0);
    await reader.cancel();
    const [record] = await records(1);
    expect(record).toMatchObject({ status: 200, outcome: "aborted", principal_id: "u_a" });
    if (isGated) expect(await finalOf(record.audit_ref)).toMatchObject({ outcome: "aborted" });
  });

  const http2Servers = {
    fastify(answer) {
      const built = fastifyApp({}, { http2: true });
      const preHandler = [signedIn.fastify, ...gate(fastifyGate)];
      built.app.get("/:token", { preHandler }, (request) => answer(request.params.token));
      return built;
    },
    hono(answer) {
      const built = honoApp();
      built.app.get("/:token", signedIn.hono, ...gate(honoGate), async (c) =>
        c.text(await answer(c.req.param("token")), 200),
      );
      return { ...built, start: () => listen(createAdaptorServer({ fetch: built.app.fetch, createServer })) };
    },
  };

  it.each(Object.keys(http2Servers))("HTTP/2 on %s", async (name) => {
    let left: ReturnType<typeof get>;
    const { start, records, finalOf } = http2Servers[name](async (kind) => {
      if (kind === "small") return "é";
      if (kind === "left") {
        await new Promise((resolve) => left.close(constants.NGHTTP2_CANCEL, resolve));
        // Answered only once the server has handled the cancellation, which came first.
        await new Promise((resolve) => session.ping(resolve));
        await sleep(20);
      }
      return "a".repeat(3e6);
    });
    const session = connect(await start());
    onTestFinished(() => session.destroy());
    const get = (path, method = "GET") => session.request({ ":path": path, ":method": method });
    for (const [path, method, length] of [
      ["/small", "GET", 1],
      ["/small", "HEAD", 0],
      ["/large", "GET", 3e6],
    ]) {
      const stream = get(path, method);
      const [headers] = await once(stream, "response");
      expect([(await text(stream)).length, headers["audit-status"]]).toEqual([
        length,
        isGated ? "complete" : undefined,
      ]);
    }
    const cancelled = get("/large");
    await once(cancelled, "response");
    cancelled.close(constants.NGHTTP2_CANCEL);
    await records(4);
    left = get("/left");
    const all = await records(5);
    expect(all.map(({ outcome, status }) => [outcome, status])).toEqual([
      ...Array(3).fill(["success", 200]),
      ["aborted", 200],
      ["aborted", undefined],
    ]);
    expect(all.slice(0, 3).map((record) => record.response_size)).toEqual([2, 0, 3e6]);
    for (const record of all)
      expect(record).toMatchObject({
        ip: "127.0.0.1",
        path: "/[REDACTED]",
        headers: { ":path": "[REDACTED]" },
      });
    if (isGated) expect(await finalOf(all[4].audit_ref)).toMatchObject({ outcome: "success" });
  });
});

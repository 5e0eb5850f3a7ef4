import { request } from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { expect, test } from "vitest";
import { buildProgram, startProgram } from "../support/child.ts";
import { scratchFolder } from "../support/scratch.ts";

const MEBIBYTES = 400;

const program = await buildProgram(`
  import { serve } from "@hono/node-server";
  import express from "express";
  import Fastify from "fastify";
  import { Hono } from "hono";
  import { auditExpress } from "sealtrail/express";
  import { auditPlugin } from "sealtrail/fastify";
  import { auditHono } from "sealtrail/hono";

  const options = { recordRequestBody: true };
  async function consume(chunks) {
    const before = process.memoryUsage.rss();
    let bytes = 0;
    for await (const chunk of chunks) bytes += chunk.length;
    return { bytes, grewBy: process.resourceUsage().maxRSS * 1024 - before };
  }
  const servers = {
    hono() {
      const app = new Hono().use(auditHono(options)).post("/", async (c) => c.json(await consume(c.req.raw.body)));
      return serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 });
    },
    express() {
      const app = express().use(auditExpress(options)).post("/", async (req, res) => res.json(await consume(req)));
      return app.listen(0, "127.0.0.1");
    },
    async fastify() {
      const app = Fastify().register(auditPlugin, options).post("/", (request) => consume(request.body));
      app.addContentTypeParser("application/octet-stream", (request, stream, done) => done(null, stream));
      await app.ready();
      return app.server.listen(0, "127.0.0.1");
    },
  };
  const server = await servers[process.argv[2]]();
  server.on("listening", () => console.log(server.address().port));
`);

test.for(["hono", "express", "fastify"])(
  "%s: an upload that the handler streams is not kept",
  async (framework) => {
    const app = startProgram(program, { args: [framework], env: { SEALTRAIL_DIR: scratchFolder() } });
    const headers = { "content-type": "application/octet-stream" };
    const upload = request(`http://127.0.0.1:${await app.nextLine()}`, { method: "POST", headers });
    const answered = new Promise((resolve) => upload.on("response", resolve));
    await pipeline(Readable.from(Array(MEBIBYTES).fill(Buffer.alloc(2 ** 20))), upload);
    const { bytes, grewBy } = JSON.parse(await text(await answered));
    expect(bytes).toBe(MEBIBYTES * 2 ** 20);
    expect(grewBy).toBeLessThan(bytes * 0.6);
  },
);

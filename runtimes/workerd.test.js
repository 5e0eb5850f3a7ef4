import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import { parseLines, scratchFolder, sealtrail, start, waitFor } from "./processes.js";

const COMPATIBILITY_DATE = "2026-04-01";
const SECRET_KEY = "a-test-key-that-is-long-enough-0001";

/** What the worker's sink posts to. `answer` gives the status of each call, and only a 200 keeps the records. */
async function startCollector(t, answer) {
  const records = new Map();
  let calls = 0;
  const server = createServer(async (request, response) => {
    const posted = parseLines(await text(request));
    const status = await answer(++calls);
    if (status === 200) for (const record of posted) records.set(record.id, record);
    response.writeHead(status).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { records, port: server.address().port };
}

async function startWorkerd(t, app, collectorPort = 0) {
  const folder = scratchFolder(t);
  await build({
    entryPoints: [join(import.meta.dirname, "apps", app)],
    outfile: join(folder, "worker.js"),
    bundle: true,
    format: "esm",
    platform: "node",
    external: ["cloudflare:workers"],
  });
  writeFileSync(
    join(folder, "config.capnp"),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "app")],
      services = [
        (name = "collector", external = (address = "127.0.0.1:${collectorPort}", http = ())),
        (name = "app", worker = (
          modules = [(name = "worker.js", esModule = embed "worker.js")],
          compatibilityDate = "${COMPATIBILITY_DATE}",
          compatibilityFlags = ["nodejs_compat"],
          bindings = [(name = "COLLECTOR", service = "collector"), (name = "SECRET_KEY", text = "${SECRET_KEY}")],
        )),
      ],
    );`,
  );
  return start(t, ["workerd", "serve", "--verbose", "--control-fd=1", join(folder, "config.capnp")]);
}

async function startApp(t, answer) {
  const { records, port: collectorPort } = await startCollector(t, answer);
  const workerd = await startWorkerd(t, "worker.js", collectorPort);
  const [, port] = await waitFor(
    () => workerd.output.match(/"port":(\d+)/),
    () => workerd.output,
  );
  const paths = [];
  return {
    records,
    workerd,
    async send(method, path = `/users/${paths.length}`, { hangsUp = false } = {}) {
      paths.push(path);
      const response = await fetch(`http://127.0.0.1:${port}${path}`, { method });
      await (hangsUp ? response.body.cancel() : response.text());
      return response.status;
    },
    /** No further request wakes the worker, so only `waitUntil` can deliver what is left. */
    async expectEveryRecord() {
      const requests = () => [...records.values()].filter(({ kind }) => kind === "request");
      await waitFor(
        () => requests().length >= paths.length,
        () => `${requests().length} of ${paths.length} records arrived.\n${workerd.output}`,
      );
      const recorded = requests().map(({ path }) => path);
      assert.deepEqual(recorded.sort(), paths.toSorted());
      const input = [...records.values()].map((record) => `${JSON.stringify(record)}\n`).join("");
      const env = { SEALTRAIL_SECRET_KEY: SECRET_KEY };
      const [{ ok, checked }] = sealtrail(["verify", "--file", "-"], { env, input });
      assert.deepEqual({ ok, checked }, { ok: true, checked: records.size });
      assert.doesNotMatch(workerd.output, /uncaught|hung|cancel|different request/i);
    },
  };
}

const SINKS = {
  "answers at once": () => 200,
  "takes time": () => sleep(150, 200),
  "fails once": (call) => (call === 1 ? 503 : 200),
  "is slow and fails every third call": (call) => sleep(30, call % 3 === 0 ? 503 : 200),
};

for (const [behaviour, answer] of Object.entries(SINKS)) {
  test(`workerd delivers every record to a sink that ${behaviour}`, async (t) => {
    const { send, expectEveryRecord } = await startApp(t, answer);
    const inTurn = async (count, method) => {
      for (let sent = 0; sent < count; sent++) assert.equal(await send(method), 200);
    };
    const together = (clients, ...each) =>
      Promise.all(Array.from({ length: clients }, () => inTurn(...each)));

    for (const traffic of [
      () => inTurn(1, "GET"),
      () => inTurn(100, "GET"),
      () => together(50, 10, "GET"),
      // These handlers wait for an event of their own to be stored.
      () => together(10, 3, "DELETE"),
      () => inTurn(1, "GET"),
    ]) {
      await traffic();
      await expectEveryRecord();
    }
  });
}

test("workerd records a stream when it ends, also if the client leaves", async (t) => {
  const app = await startApp(t, () => 200);
  await app.send("GET", "/stream/read");
  await app.send("GET", "/stream/left", { hangsUp: true });
  await app.expectEveryRecord();
  const [read, left] = app.records.values();
  assert.deepEqual([read.outcome, read.response_size, left.outcome], ["success", 40, "aborted"]);
});

test("workerd retries a sink that hangs once", async (t) => {
  const app = await startApp(t, (call) => (call === 1 ? new Promise(() => {}) : 200));
  assert.equal(await app.send("GET"), 200);
  await app.expectEveryRecord();
});

test("workerd resumes after an outage that outlasts every request", async (t) => {
  let status = 503;
  const app = await startApp(t, () => status);
  assert.equal(await app.send("GET"), 200);
  await sleep(12_000);
  status = 200;
  assert.equal(await app.send("GET"), 200);
  await app.expectEveryRecord();
});

test("workerd's gate refuses, as a custom sink cannot hold executions", async (t) => {
  const app = await startApp(t, () => 200);
  assert.equal(await app.send("POST", "/payouts"), 503);
  await app.expectEveryRecord();
  assert.match(app.workerd.output, /needs a store/);
});

test("workerd refuses the default store at start-up, and says what to do", async (t) => {
  const workerd = await startWorkerd(t, "default-store-worker.js");
  assert.deepEqual(await workerd.ended, [1, null]);
  assert.match(workerd.output, /default SQLite store needs a disk.*Pass a custom sink and a secretKey/);
});

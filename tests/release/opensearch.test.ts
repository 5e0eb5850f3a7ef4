import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { condaBin } from "../support/conda.ts";
import { freePort, serverFolder, serverUser } from "../support/postgres.ts";
import { scratchService } from "../support/scratch.ts";
import { startServer } from "./servers.ts";

const port = await freePort();
const origin = `http://127.0.0.1:${port}`;

async function call(method, path, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(origin + path, { method, headers, body: JSON.stringify(body) });
  expect(response.status, path).toBe(200);
  return response.json();
}

async function documentsOf(index) {
  await call("POST", `/${index}/_refresh`);
  return (await call("GET", `/${index}/_search?size=100`)).hits.hits.map((hit) => hit._source);
}

beforeAll(async () => {
  const installed = join(await condaBin("opensearch=3.5.0"), "..");
  // It refuses to run as root, and writes into its own folder. So it runs from a copy that its user owns.
  const cwd = serverFolder();
  execFileSync("cp", ["-a", `${installed}/.`, cwd]);
  const home = join(cwd, "libexec/opensearch");
  mkdirSync(join(home, "plugins"), { recursive: true });
  if (serverUser) execFileSync("chown", ["-hR", `${serverUser.uid}:${serverUser.gid}`, cwd]);
  const settings = {
    "network.host": "127.0.0.1",
    "http.port": port,
    "transport.port": await freePort(),
    "discovery.type": "single-node",
    "cluster.routing.allocation.disk.threshold_enabled": false,
  };
  const env = {
    PATH: process.env.PATH,
    OPENSEARCH_JAVA_HOME: join(cwd, "lib/jvm"),
    OPENSEARCH_JAVA_OPTS: "-Xms512m -Xmx512m -XX:TieredStopAtLevel=1",
    OPENSEARCH_TMPDIR: cwd,
  };
  const args = Object.entries(settings).map(([name, value]) => `-E${name}=${value}`);
  const isReady = async () => (await fetch(`${origin}/_cluster/health?wait_for_status=yellow`)).ok;
  return startServer(join(home, "bin/opensearch"), args, { ...serverUser, cwd, env }, isReady);
});

async function forwardEvents(events, index, options) {
  const { service } = scratchService();
  for (const event of events) service.log({ action: "order.placed", ...event });
  const skips = [];
  const forward = (name) =>
    service
      .forward({
        name,
        receiver: "opensearch",
        url: `${origin}/${index}`,
        filter: { kind: "event" },
        onSkip: (skip) => skips.push(skip),
        ...options,
      })
      .caughtUp(AbortSignal.timeout(120_000));
  await forward("first");
  return { skips, forward };
}

it.each(["ecs", "ocsf"])("indexes in %s whatever callers send, and a repeat once", async (format) => {
  const target = (id) => ({ type: "report", id, name: id });
  const events = [
    {
      details: { qty: 3 },
      principal_id: "2026-03-31",
      target: target("2026-03-31"),
      occurred_at: new Date(),
    },
    { details: { qty: "three" }, principal_id: "kim", target: target("q1"), targets: [target("2026/03/31")] },
    {
      details: { qty: { n: 3 }, "a..b": "half \ud83d" },
      principal: { id: "u", name: "Kim", via: { id: "s" } },
    },
    { details: Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`field${n}`, n])) },
  ];
  const { skips, forward } = await forwardEvents(events, format, { format });
  await forward("again");
  expect([skips, (await documentsOf(format)).length]).toEqual([[], 4]);
  expect(JSON.stringify(await call("GET", `/${format}/_mapping`))).not.toMatch(/qty|field0/);
});

it("reports the one item that a mapping refuses, and indexes the rest", async () => {
  await call("PUT", "/numeric", { mappings: { properties: { "user.id": { type: "long" } } } });
  const { skips } = await forwardEvents(
    ["1", "kim", "3"].map((principal_id) => ({ principal_id })),
    "numeric/_bulk",
  );
  expect(skips).toMatchObject([{ reason: "rejected", status: 400, record: { principal_id: "kim" } }]);
  expect((await documentsOf("numeric")).map(({ user }) => user.id).sort()).toEqual(["1", "3"]);
});

it("writes to a data stream", async () => {
  await call("PUT", "/_index_template/logs", { index_patterns: ["logs-*"], data_stream: {} });
  await forwardEvents([{}, {}], "logs-audit");
  expect(await documentsOf("logs-audit")).toHaveLength(2);
  expect((await call("GET", "/_data_stream")).data_streams).toMatchObject([{ name: "logs-audit" }]);
});

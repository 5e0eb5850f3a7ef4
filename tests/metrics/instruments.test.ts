import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { metrics } from "@opentelemetry/api";
import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { Hono } from "hono";
import { createAuditService, memorySink } from "sealtrail";
import { auditHono } from "sealtrail/hono";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { collectingLogger, scratchService } from "../support/scratch.ts";
import { logMany, sinkService, switchableSink, until } from "../support/sinks.ts";

class PullReader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

/** `read()` gives each point by its name and attributes. Deltas for gauges, so that a stale one is absent. */
function newProvider() {
  const reader = new PullReader({
    aggregationTemporalitySelector: (type) => (type === "OBSERVABLE_GAUGE" ? 0 : 1),
  });
  async function read() {
    const { resourceMetrics, errors } = await reader.collect();
    expect(errors).toEqual([]);
    const points = resourceMetrics.scopeMetrics
      .flatMap((scope) => scope.metrics)
      .flatMap(({ descriptor, dataPoints }) =>
        dataPoints.map(({ attributes, value }) => [
          [descriptor.name, ...Object.values(attributes)].join(" "),
          value,
        ]),
      );
    return Object.fromEntries(points);
  }
  return { meterProvider: new MeterProvider({ readers: [reader] }), read };
}

afterEach(() => metrics.disable());

test.each(["given", "global", "registered late"])(
  "requests are counted with a provider that is %s",
  async (how) => {
    const { meterProvider, read } = newProvider();
    if (how === "global") metrics.setGlobalMeterProvider(meterProvider);
    const samplingRate = ({ path }) => (path === "/noise" ? 0 : 1);
    const service = createAuditService({
      sink: memorySink(),
      samplingRate,
      ...(how === "given" && { meterProvider }),
    });
    const app = new Hono()
      .use(auditHono({ service }))
      .get("/:what", (c) => c.body(null, c.req.param("what") === "vault" ? 403 : 204));
    if (how === "registered late") {
      await app.request("/uncounted");
      await service.flush();
      metrics.setGlobalMeterProvider(meterProvider);
    }
    for (const path of ["/a", "/b", "/vault", "/noise", "/health"]) await app.request(path);
    await service.flush();
    expect(await read()).toEqual({
      "audit.requests_recorded_total success true": 2,
      "audit.requests_recorded_total denied true": 1,
      "audit.requests_recorded_total skipped false": 1,
      "audit.requests_excluded_total": 1,
      "audit.middleware_duration_ms": expect.objectContaining({
        count: expect.toSatisfy((n) => n >= 3),
        sum: expect.toSatisfy((ms) => ms > 0),
      }),
      "audit.queue_depth default": 0,
      "audit.records_unclaimed default": 0,
      "audit.records_refused default": 0,
      "audit.records_dropped_total": 0,
      "audit.sink_failures_total": 0,
      "audit.gate_capacity_used default": 0,
    });
  },
);

test("failures, drops and the queue's depth, until close", async () => {
  const { meterProvider, read } = newProvider();
  const sink = switchableSink("down");
  const { service } = sinkService(sink, { meterProvider, queue: { maxRecords: 3 } });
  logMany(service, 5);
  await until(() => expect(service.health().status).toBe("failing"));
  expect(await read()).toEqual({
    "audit.queue_depth default": 3,
    "audit.records_unclaimed default": 0,
    "audit.records_refused default": 0,
    "audit.records_dropped_total": 2,
    "audit.sink_failures_total": sink.offers.length,
  });
  await service.close({ timeoutMs: 10 });
  expect(await read()).toEqual({
    "audit.records_dropped_total": 5,
    "audit.sink_failures_total": sink.offers.length,
  });
});

test("each instance has its own capacity gauges, which follow a provider that comes late or is replaced", async () => {
  const open = (instance, capacity) =>
    createAuditService({ sink: memorySink(), logger: collectingLogger(), instance, gate: { capacity } });
  const services = [open("a", 10), open("b", 20)];
  for (const used of [1, 2]) {
    const { meterProvider, read } = newProvider();
    metrics.disable();
    metrics.setGlobalMeterProvider(meterProvider);
    for (const service of services)
      await service.execute({ principal_ref: "u", activity: "describe" }, () => {});
    expect(await read()).toMatchObject({
      "audit.gate_capacity a": 10,
      "audit.gate_capacity b": 20,
      "audit.gate_capacity_used b": used,
    });
  }
});

test("a forwarder's lag, and what its receiver rejected", async () => {
  const { meterProvider, read } = newProvider();
  let answer = () => 503;
  const server = createServer(async (request, response) =>
    response.writeHead(answer(await text(request))).end(),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { service } = scratchService({ meterProvider });
  await service.log({ action: "a" });
  service.forward({ name: "siem", url: `http://127.0.0.1:${server.address().port}` });
  await service.log({ action: "unwanted" });
  await service.log({ action: "b" });
  await until(async () => expect((await read())["audit.forward_lag siem"]).toBeGreaterThan(0));
  answer = (body) => (body.includes("unwanted") ? 400 : 200);
  await until(async () =>
    expect(Object.keys(await read())).toContainEqual(
      expect.stringMatching(/^audit.forward_skipped_total siem rejected/),
    ),
  );
});

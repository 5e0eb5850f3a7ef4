import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { expect, it } from "vitest";
import { honoApp } from "../support/http.ts";

class Reader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

it("counts recorded, unsampled and excluded requests, and times only its own work", async () => {
  const reader = new Reader();
  const samplingRate = ({ path }) => (path === "/dropped" ? 0 : 1);
  const { app, service } = honoApp({ meterProvider: new MeterProvider({ readers: [reader] }), samplingRate });
  app.get("/slow", (c) => new Promise((resolve) => setTimeout(() => resolve(c.text("ok")), 1000)));
  for (const path of ["/slow", "/missing", "/dropped", "/health"]) await app.request(path);
  await service.flush();
  const { metrics } = (await reader.collect()).resourceMetrics.scopeMetrics[0];
  const points = (name) => metrics.find(({ descriptor }) => descriptor.name === `audit.${name}`).dataPoints;
  expect(points("requests_recorded_total")).toMatchObject([
    { attributes: { outcome: "success", sampled: true }, value: 1 },
    { attributes: { outcome: "failure", sampled: true }, value: 1 },
    { attributes: { sampled: false }, value: 1 },
  ]);
  expect(points("requests_excluded_total")).toMatchObject([{ value: 1 }]);
  const [{ value }] = points("middleware_duration_ms");
  expect(value.count).toBe(3);
  expect(value.max).toBeLessThan(1000);
});

import { createAuditService, memorySink } from "sealtrail";
import { auditExpress, auditGate } from "sealtrail/express";
import { auditHono, auditGate as honoGate } from "sealtrail/hono";
import { expect, it } from "vitest";
import { honoApp, memoryTrail, signedIn } from "../support/http.ts";

const refusal = (text) =>
  expect.objectContaining({ code: "AUDIT_PLUGIN_INVALID_INPUT", message: expect.stringContaining(text) });

it.each([
  [{ samplingRate: 2 }, "samplingRate"],
  [{ principal: "user.id" }, "principal"],
  [{ excludePath: ["/a"] }, "excludePath"],
  [{ excludePaths: ["/static/*"] }, "no wildcard"],
  [{ routePrefix: "api" }, "routePrefix"],
  [{ trustProxy: true }, "addresses or ranges"],
  [{ trustProxy: ["10.0.0.0/33"] }, '"10.0.0.0/33" is no address'],
  [{ trustProxy: "loopback, proxy.internal" }, '"proxy.internal" is no address'],
  [{ service: {} }, "service"],
  [{ service: null }, "service"],
])("refuses the options %j at start-up", (options, text) => {
  const sink = "service" in options ? {} : { sink: memorySink() };
  expect(() => auditExpress({ ...sink, ...options })).toThrow(refusal(text));
});

it("refuses a service's options beside a service, where they would do nothing", () => {
  const { service } = memoryTrail();
  expect(() => auditHono({ service, samplingRate: 0.1 })).toThrow(refusal("samplingRate"));
  expect(auditHono({ service, samplingRate: undefined }).service).toBe(service);
});

it("says so when it is given a service in place of options", async () => {
  const service = createAuditService({ sink: memorySink() });
  expect(() => auditHono(service)).toThrow(refusal("{ service }"));
  await service.close();
});

it.each([
  [{ operation: "" }, "operation"],
  [{ operation: "é".repeat(129) }, "operation"],
  [{ access: "admin" }, "access"],
  [{ attempt: { prepare() {} } }, "attempt"],
  [{ access: "read", attempt: () => {} }, "only a write"],
  [{ operaton: "a" }, "operaton"],
])("refuses the gate options %j at start-up", (options, text) => {
  expect(() => auditGate(options)).toThrow(refusal(text));
});

it.each([
  [
    "headers in any case",
    { "Audit-Instance": "z%C3%BC", "Audit-Ref": "r" },
    { instance: "zü", audit_ref: "r" },
    0,
  ],
  [
    "a result of execute()",
    { instance: "a", audit_ref: "r", result: 1 },
    { instance: "a", audit_ref: "r" },
    0,
  ],
  ["a leaf's refusal", new Headers({ "audit-status": "unavailable" }), null, 0],
  ["a ref with no instance", { "audit-ref": "r" }, null, 1],
  ["a ref with a line break", { "audit-instance": "a", "audit-ref": "r%0D%0Ax" }, null, 1],
  ["an over-long ref", { "audit-instance": "a", "audit-ref": "r".repeat(129) }, null, 1],
  ["nothing", undefined, null, 1],
])("setSource() takes %s", async (_name, given, expected, warned) => {
  const { app, warnings } = honoApp();
  app.get("/", signedIn.hono, honoGate(), (c) => {
    c.get("audit").setSource(given);
    return c.json(c.get("audit").source_audit ?? null);
  });
  expect(await (await app.request("/")).json()).toEqual(expected);
  expect(warnings).toHaveLength(warned);
});

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AUDIT_PLUGIN_CODES, AuditError, createAuditService, memorySink, sqliteSink } from "sealtrail";
import { afterEach, describe, expect, test, vi } from "vitest";
import { ZodError } from "zod";
import { collectingLogger, scratchFolder, scratchService } from "../support/scratch.ts";
import { sinkService, switchableSink, until } from "../support/sinks.ts";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

function errorOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

test.each([
  ["sinc", { sinc: 1 }],
  ["sink", { sink: sqliteSink }],
  ["secretKey", { secretKey: "X-SECRET" }],
  ["secretKey", { sink: { append() {} } }],
  ["previousKeys.0", { previousKeys: ["X-SECRET"] }],
  ["instance", { instance: "" }],
  ["instance", { instance: "a\nb" }],
  ["instance", { instance: "é".repeat(65) }],
  ["enableChainIntegrity", { enableChainIntegrity: "false" }],
  ["logger", { logger: console.log }],
  ["queue.maxRecords", { queue: { maxRecords: 0 } }],
  ["maxRecord", { queue: { maxRecord: 5 } }],
  ["spool", { spool: { maxBytes: -1 } }],
  ["gate.capacity", { gate: { capacity: 1.5 } }],
  ["gate.timeoutMs", { gate: { timeoutMs: 2 ** 31 } }],
  ["retention", { retention: {} }],
  ["checkpoints", { checkpoints: { everyMs: 5 } }],
  ["subjectTypes", { subjectTypes: "user" }],
  ["meterProvider", { meterProvider: {} }],
  ["samplingRate", { samplingRate: 2 }],
])("a bad option throws, and names %s", (name, options) => {
  const error = errorOf(() => createAuditService({ sink: memorySink(), ...options }));
  expect(error).toBeInstanceOf(AuditError);
  expect(error.code).toBe(AUDIT_PLUGIN_CODES.INVALID_INPUT);
  expect(error.cause).toBeInstanceOf(ZodError);
  expect(error.message).toContain(name);
  expect(error.message).not.toContain("X-SECRET");
});

test("with no options it is SQLite in SEALTRAIL_DIR, with a generated key that the console is told of", async () => {
  const folder = join(scratchFolder(), "audit");
  vi.stubEnv("SEALTRAIL_DIR", folder).stubEnv("SEALTRAIL_INSTANCE", " billing\n");
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const service = createAuditService();
  await service.getLogger().log({ action: "a" });
  expect((await service.query()).records).toMatchObject([{ instance_id: "billing" }]);
  await service.close();
  expect(["audit.db", "secret.key"].map((name) => existsSync(join(folder, name)))).toEqual([true, true]);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/^\[sealtrail\] .*protects less/)]]);
});

describe("the other three codes", () => {
  test("a default store that cannot be opened says so at start-up, with its path and the remedy", async () => {
    const file = join(scratchFolder(), "a-file");
    writeFileSync(file, "");
    vi.stubEnv("SEALTRAIL_DIR", join(file, "audit"));
    const logger = collectingLogger();
    const service = createAuditService({ logger });
    await until(() => expect(service.health().error?.code).toBe(AUDIT_PLUGIN_CODES.SINK_INIT_FAILED));
    expect(logger.lines).toHaveLength(1);
    for (const words of [file, "SEALTRAIL_DIR", AUDIT_PLUGIN_CODES.SINK_INIT_FAILED])
      expect(logger.lines[0]).toContain(words);
    await service.close({ timeoutMs: 10 });
  });

  test("a sink that fails, and a service that is closed", async () => {
    const { service } = sinkService(switchableSink("down"));
    service.log({ action: "a" });
    await until(() => expect(service.health().error?.code).toBe(AUDIT_PLUGIN_CODES.SINK_WRITE_FAILED));
    await expect(service.close({ timeout: 5 })).rejects.toThrow("timeout");
    await service.close({ timeoutMs: 10 });
    await expect(service.flush()).rejects.toMatchObject({ code: AUDIT_PLUGIN_CODES.SERVICE_NOT_AVAILABLE });
  });
});

describe("the logger", () => {
  test("is called as a method with one line of text, which pino and the console both take", () => {
    const warn = vi.fn();
    const logger = { warn };
    const service = createAuditService({ sink: memorySink(), logger });
    for (const _ of [1, 2]) service.log({});
    expect(warn.mock.calls).toEqual([[expect.stringContaining("action: expected a name")]]);
    expect(warn.mock.contexts).toEqual([logger]);
  });

  test("gets JSON lines through Fastify's pino, with no control characters and no flood", async () => {
    const { default: Fastify } = await import("fastify");
    const lines = [];
    const { log } = Fastify({ logger: { stream: { write: (line) => lines.push(JSON.parse(line)) } } });
    const service = createAuditService({ sink: memorySink(), logger: log });
    const input = { principal_ref: "u", operation_id: "o", access: "read", "%s\u2028\u009b": 1 };
    for (const _ of [1, 2]) await service.execute(input, () => {}).catch(() => {});
    expect(lines).toMatchObject([
      { level: 40, msg: expect.stringMatching(/^\[sealtrail\] [ -~]+%s[ -~]+$/) },
    ]);
  });

  test.each([
    ["throws", () => JSON.parse("{")],
    ["rejects", () => Promise.reject(new Error("down"))],
  ])("that %s breaks nothing", async (_, warn) => {
    const { service } = scratchService({ logger: { warn } });
    service.log({ action: "a", outcome: "?" });
    expect((await service.query()).records).toHaveLength(1);
  });
});

test.each([
  [{ spool: true }, "spool: expected false, or { maxBytes }"],
  [{ spool: { maxBytes: "1GB" } }, "a number of bytes"],
  [{ gate: { capacity: "10" } }, "gate.capacity: expected a positive whole number"],
])("the error for %j says what is expected", (options, message) => {
  expect(() => createAuditService({ sink: memorySink(), ...options })).toThrow(message);
});

test("a filter takes a time as the command does, and says what is wrong with one", async () => {
  const { service } = scratchService();
  await service.log({ action: "a" });
  for (const time of ["2026-03-31T14:00Z", "2026-03-31 14:00:00+02", "31 March 2026"]) {
    expect((await service.query({ since: time })).records).toHaveLength(1);
    expect((await service.query({ until: time })).records).toHaveLength(0);
  }
  await expect(service.query({ since: "2026-03-31T14:00" })).rejects.toThrow("since: It has no time zone");
  await expect(service.query({ until: "03/04/2026" })).rejects.toThrow("either way round");
  await expect(service.query({ tenant_id: null })).rejects.toThrow("got null");
});

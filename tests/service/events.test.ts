import { createAuditService, memorySink } from "sealtrail";
import { describe, expect, test } from "vitest";
import { collectingLogger, scratchService } from "../support/scratch.ts";
import { range, sinkService, switchableSink } from "../support/sinks.ts";
import { readStore } from "../support/stored.ts";

async function logged(event, meanwhile = () => {}) {
  const [sink, logger] = [memorySink(), collectingLogger()];
  const service = createAuditService({ sink, logger });
  const receipt = service.log(event);
  meanwhile();
  const error = await receipt.catch((reason) => reason);
  const [record] = sink.records;
  if (record) expect((await service.verifyChainIntegrity()).ok).toBe(true);
  return { record, error, warnings: logger.lines };
}

test("an event keeps what a job may say, redacted, and nothing else", async () => {
  const forged = {
    id: "x",
    time: "1999",
    kind: "system",
    ip: "1.1.1.1",
    parent_id: "x",
    audit_ref: "x",
    seq: 9,
    instance_id: "x",
    error: {},
  };
  const { record, error } = await logged({
    ...forged,
    action: "key.rotated",
    principal_id: 42,
    tenant_id: { toString: () => "acme" },
    target: { type: "key", id: 7n },
    details: { apiKey: "X-SECRET", note: "ok" },
  });
  expect(error).toBeUndefined();
  expect(record).toMatchObject({
    kind: "event",
    outcome: "success",
    severity: "info",
    principal_id: "42",
    tenant_id: "acme",
    target: { type: "key", id: "7" },
    details: { apiKey: "[REDACTED]", note: "ok" },
  });
  for (const [field, value] of Object.entries(forged)) expect(record[field]).not.toEqual(value);
});

test.each([
  [{ outcome: "failure" }, "error"],
  [{ outcome: "denied" }, "warning"],
  [{ outcome: "denied", severity: "error" }, "error"],
])("the severity of %j is %s", async (fields, severity) => {
  expect((await logged({ action: "a", ...fields })).record.severity).toBe(severity);
});

test("the record shows the values at the call, and the app's objects are untouched", async () => {
  const details = { user: Object.freeze({ password: "X-SECRET" }), roles: ["reader"] };
  const target = { type: "user", id: "1" };
  const { record } = await logged({ action: "a", details, target }, () => {
    details.roles.push("admin");
    target.id = "2";
  });
  expect(record).toMatchObject({ details: { roles: ["reader"] }, target: { id: "1" } });
  expect(details.user.password).toBe("X-SECRET");
});

test("a BigInt, a cycle and a getter that throws are kept with markers", async () => {
  const details = Object.defineProperty({ big: 10n, kept: 1 }, "bad", {
    enumerable: true,
    get: () => JSON.parse("{"),
  });
  const { record, error } = await logged({ action: "a", details: Object.assign(details, { self: details }) });
  const marker = expect.stringMatching(/^\[[A-Z]+\]$/);
  expect([error, record.details]).toEqual([undefined, { big: "10", kept: 1, bad: marker, self: marker }]);
});

describe("before and after", () => {
  const before = { name: "Acme", password: "X-OLD", address: { city: "Oslo", zip: "1" } };
  const after = { name: "Acme", password: "X-NEW", address: { city: "Bergen", zip: "1" } };
  const changes = {
    before: { password: "[REDACTED]", address: { city: "Oslo" } },
    after: { password: "[REDACTED]", address: { city: "Bergen" } },
  };

  test.each([
    ["only what changed is stored", { before, after }, changes],
    ["they stand beside details", { before, after, details: { why: "moved" } }, { ...changes, why: "moved" }],
    [
      "details that would clash are nested",
      { before, after, details: { after: 1 } },
      { ...changes, details: { after: 1 } },
    ],
    ["so are details that are no object", { before, after, details: ["x"] }, { ...changes, details: ["x"] }],
    ["a creation", { after: { name: "Acme" } }, { after: { name: "Acme" } }],
    ["a deletion", { before: { name: "Acme" } }, { before: { name: "Acme" } }],
    ["no change", { before, after: structuredClone(before) }, {}],
  ])("%s", async (_, fields, details) => {
    expect((await logged({ action: "a", ...fields })).record.details).toEqual(details);
  });
});

test("a record stays within 64 KiB, with a marker, and keeps who acted", async () => {
  const large = (word) => Object.fromEntries(range(100).map((n) => [`field${n}`, `${word} `.repeat(2000)]));
  const long = (letter) => `${letter}\u0001`.repeat(50_000);
  const target = { type: long("t"), id: long("i") };
  const event = {
    action: long("a"),
    principal_id: long("p"),
    tenant_id: long("n"),
    target,
    details: large("é"),
  };
  for (const more of [{}, { before: large("old"), after: large("new") }]) {
    const { record } = await logged({ ...event, ...more });
    expect(Buffer.byteLength(JSON.stringify(record))).toBeLessThanOrEqual(64 * 1024);
    expect(JSON.stringify(record.details)).toContain("[TRUNCATED]");
    expect(record.principal_id.startsWith("p\u0001")).toBe(true);
  }
});

describe("bad input", () => {
  test.each([
    ["outcome", { outcome: "ok" }],
    ["severity", { severity: "fatal" }],
    ["target", { target: "user-1" }],
    ["target", { target: { type: "user", id: undefined } }],
    ["principal_id", { principal_id: { id: 1 } }],
    ["tenant_id", { tenant_id: { toString: () => JSON.parse("{") } }],
  ])("an event with a bad %s is stored without it, marked, and then rejects", async (field, fields) => {
    const { record, error, warnings } = await logged({ action: "a", details: { n: 1 }, ...fields });
    expect(error).toMatchObject({
      code: "AUDIT_PLUGIN_INVALID_INPUT",
      message: expect.stringContaining(field),
    });
    expect(record).toMatchObject({ action: "a", details: { n: 1 }, error: { code: error.code } });
    expect(record[field]).toBe(field === "severity" ? "info" : undefined);
    expect(warnings).toEqual([expect.stringContaining("recorded without that field")]);
  });

  test.each([
    null,
    undefined,
    "user.deleted",
    {},
    { action: " " },
    { action: 7 },
    { action: "audit.gap" },
    { action: " Audit.erased" },
  ])("%j has no usable action, and is refused", async (event) => {
    const { record, error, warnings } = await logged(event);
    expect([record, error.code]).toEqual([undefined, "AUDIT_PLUGIN_INVALID_INPUT"]);
    expect(warnings).toEqual([expect.stringMatching(/action: .*not recorded/)]);
  });
});

describe("what log() gives", () => {
  test("resolves once another connection can read the record, and works as a promise", async () => {
    const { service, path } = scratchService();
    let settled = 0;
    const receipt = service.log({ action: "a" });
    await Promise.all([receipt, receipt.finally(() => settled++), receipt.catch(() => settled--)]);
    expect([settled, String(receipt)]).toEqual([1, "[object Promise]"]);
    expect((await readStore(path)).records.at(-1).action).toBe("a");
  });

  test("can be ignored, whatever goes wrong", async () => {
    const unhandled = [];
    const note = (reason) => unhandled.push(reason);
    process.on("unhandledRejection", note);
    const { service } = sinkService(switchableSink("down"), { queue: { maxRecords: 2 } });
    for (const event of [null, { action: "a", outcome: "?" }, { action: "lost" }, { action: "dropped" }])
      service.log(event);
    await service.close({ timeoutMs: 20 });
    service.log({ action: "late" });
    await new Promise(setImmediate);
    process.off("unhandledRejection", note);
    expect([unhandled, service.health().dropped]).toEqual([[], 4]);
  });
});

describe("who acted, on what and when", () => {
  test("a principal keeps its known fields, and its session only as a keyed hash", async () => {
    const via = { id: 2, type: "support", name: "Sam" };
    const principal = { id: "u_7", type: "user", name: "Kim", session: "sess_1", via, password: "x" };
    const { record, error } = await logged({ action: "a", principal });
    expect(error).toBeUndefined();
    expect(record).toMatchObject({ principal_id: "u_7", principal_type: "user", principal_name: "Kim" });
    expect([record.via, record.session_ref]).toEqual([
      { ...via, id: "2" },
      expect.stringMatching(/^[\da-f]{32}$/),
    ]);
    expect(JSON.stringify(record)).not.toMatch(/sess_1|password/);
  });

  test.each([
    [{ principal: 7 }, { principal_id: "7" }],
    [{ principal: { id: Buffer.from("ab"), toString: () => "its-text" } }, { principal_id: "its-text" }],
    [{ principal: { id: "u_7", via: "key_1" } }, { via: { id: "key_1" } }],
    [{ target: { type: "team", id: 1, name: "Ops" } }, { target: { type: "team", id: "1", name: "Ops" } }],
    [{ idempotency_key: "job-1" }, { idempotency_key: "job-1" }],
    [{ occurred_at: "2027-01-31T10:30:00+01:00" }, { occurred_at: "2027-01-31T09:30:00.000Z" }],
    [{ occurred_at: "2027-01-31T09:30Z" }, { occurred_at: "2027-01-31T09:30:00.000Z" }],
    [{ occurred_at: "2027-01-31 10:30:00.123456+01" }, { occurred_at: "2027-01-31T09:30:00.123Z" }],
    [{ occurred_at: new Date(0) }, { occurred_at: "1970-01-01T00:00:00.000Z" }],
  ])("%j is stored", async (fields, stored) => {
    expect(await logged({ action: "a", ...fields })).toMatchObject({
      record: stored,
      error: undefined,
      warnings: [],
    });
  });

  const user = (id) => ({ type: "user", id: String(id) });

  test.each([
    ["principal", { principal: { name: "Kim" } }, undefined],
    ["principal_id", { principal: "u_1", principal_id: "u_2" }, "u_1"],
    ["idempotency_key", { idempotency_key: "" }, undefined],
    ["occurred_at", { occurred_at: "2027-01-31T10:30:00" }, undefined],
    ["occurred_at", { occurred_at: "2027-02-30T10:30:00Z" }, undefined],
    ["occurred_at", { occurred_at: "2027-01-31" }, undefined],
    ["occurred_at", { occurred_at: new Date(Number.NaN) }, undefined],
    ["targets", { targets: user(1) }, undefined],
    ["targets", { targets: [{ id: 1 }, user(2)] }, [user(2)]],
    ["targets", { targets: range(33).map(user) }, range(33).slice(0, 32).map(user)],
  ])("a bad %s is named, and the rest is kept", async (field, fields, kept) => {
    const { record, error } = await logged({ action: "a", ...fields });
    expect(error.message).toContain(`event. ${field}`);
    expect([record[field], record.error.code]).toEqual([kept, "AUDIT_PLUGIN_INVALID_INPUT"]);
  });
});

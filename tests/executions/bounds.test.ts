import { createAuditService, encodeRecordRef, memorySink } from "sealtrail";
import { expect, test } from "vitest";
import { collectingLogger } from "../support/scratch.ts";
import {
  DESCRIBE,
  fakeAttempt,
  observation,
  prepared,
  READ,
  recordOf,
  refusalOf,
  stepsOf,
  WRITE,
} from "./fixtures.ts";

const INVALID = "AUDIT_PLUGIN_INVALID_INPUT";
const open = (options) => createAuditService({ sink: memorySink(), logger: collectingLogger(), ...options });

test.each([
  ["request_id", 128],
  ["principal_ref", 128],
  ["connection_ref", 128],
  ["descriptor_revision", 128],
  ["attempt_id", 128],
  ["operation_id", 256],
])("%s takes %i UTF-8 bytes, and refuses rather than cuts", async (field, bytes) => {
  const service = open();
  const longest = "é".repeat(bytes / 2);
  const ref = await service.executions.anchor({ ...WRITE, [field]: longest });
  expect((await recordOf(service, ref)).anchor[field]).toBe(longest);
  for (const bad of [`${longest}x`, "", "\ud800", 7]) {
    const refusal = await refusalOf(service.executions.anchor({ ...WRITE, [field]: bad }));
    expect(refusal).toMatchObject({ code: INVALID, message: expect.stringContaining(field) });
  }
  expect(await stepsOf(service)).toEqual(["anchor"]);
});

test("a final's code takes 64 ASCII bytes, and its id is a UUID in either case", async () => {
  const service = open();
  const ref = await service.executions.anchor(WRITE);
  for (const bad of [
    { code: "x".repeat(65) },
    { code: "é" },
    { code: "a\n" },
    { observation_id: "1" },
    { body: "x" },
  ])
    await expect(service.executions.appendFinal(ref, observation(bad))).rejects.toMatchObject({
      code: INVALID,
    });
  const final = observation({ code: "x".repeat(64) });
  expect((await service.executions.appendFinal(ref, final)).answer).toBe("FinalAppended");
  const shouted = { ...final, observation_id: final.observation_id.toUpperCase() };
  expect((await service.executions.appendFinal(ref, shouted)).answer).toBe("FinalRepeated");
});

test("the largest aggregate that is accepted stays within 4 KiB", async () => {
  const quotes = '"'.repeat(128);
  const service = open({ instance: quotes, gate: { allocateRef: () => quotes } });
  const input = (escaped) => ({
    ...WRITE,
    principal_ref: quotes,
    request_id: quotes,
    connection_ref: quotes,
    operation_id: "\u0001".repeat(escaped),
  });
  await expect(service.executions.anchor(input(256))).rejects.toThrow("4 KiB");
  let ref: object;
  for (let escaped = 255; !ref; escaped--)
    ref = await service.executions.anchor(input(escaped)).catch(() => {});
  await service.executions.linkAttempt(ref, prepared("\u0001".repeat(128), { instance: quotes }));
  await service.executions.appendFinal(ref, observation({ code: '"'.repeat(64) }));
  expect(await stepsOf(service)).toEqual(["anchor", "link", "final"]);
  const aggregate = { ...(await recordOf(service, ref)), audit_record_ref: encodeRecordRef(quotes, quotes) };
  expect(Buffer.byteLength(JSON.stringify(aggregate))).toBeLessThanOrEqual(4096);
});

test.each([
  ["principal_ref", { ...READ, principal_ref: undefined }],
  ["operation_id", { ...READ, operation_id: undefined }],
  ["access", { ...READ, access: undefined }],
  ["activity", { ...DESCRIBE, operation_id: "x" }],
  ["attempt", { ...READ, attempt: fakeAttempt() }],
  ["attempt", { ...WRITE, attempt: { prepare() {} } }],
  ["object", undefined],
])("execute refuses a bad %s", async (word, input) => {
  const refusal = await refusalOf(open().execute(input, () => expect.unreachable()));
  expect(refusal).toMatchObject({
    code: INVALID,
    reason: "invalid_input",
    audit_status: "unavailable",
    audit_ref: null,
  });
  expect([refusal.message, refusal.cause.name]).toEqual([expect.stringContaining(word), "ZodError"]);
});

test("fields that do not go together, and a missing dispatch, write nothing", async () => {
  const service = open();
  await expect(service.executions.anchor({ ...READ, attempt_id: "a" })).rejects.toThrow("only a write");
  await expect(service.executions.anchor({ ...READ, stage: "a" })).rejects.toThrow("only an early refusal");
  await expect(service.execute(READ)).rejects.toMatchObject({ code: INVALID, audit_ref: null });
  expect(await stepsOf(service)).toEqual([]);
});

test("an allocated ref that is taken, malformed or not given admits nobody", async () => {
  const refs = ["first", "first", "x".repeat(129), "a\r\nb"];
  const service = open({ gate: { allocateRef: () => refs.shift().toString() } });
  expect((await service.execute(READ, () => {})).audit_ref).toBe("first");
  for (const reason of ["unavailable", "invalid_input", "invalid_input", "invalid_input"])
    expect(await refusalOf(service.execute(READ, () => expect.unreachable()))).toMatchObject({
      reason,
      audit_ref: null,
    });
  expect(await stepsOf(service)).toEqual(["anchor", "final"]);
});

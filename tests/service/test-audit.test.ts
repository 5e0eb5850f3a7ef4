import { AssertionError } from "node:assert";
import Fastify from "fastify";
import { auditPlugin } from "sealtrail/fastify";
import { createTestAudit } from "sealtrail/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { logMany } from "../support/sinks.ts";

async function afterDeletion(options) {
  const audit = createTestAudit(options);
  const app = Fastify().register(auditPlugin, { service: audit.service, principal: () => "u_a" });
  app.delete("/users/:id", async (request) => {
    const details = { roles: ["admin", "owner"], at: new Date(0), ...request.query };
    request.audit.log({ action: "user.deleted", target: { type: "user", id: request.params.id }, details });
    return {};
  });
  await app.inject({ method: "DELETE", url: "/users/42?password=X-SECRET&note=X%22PLAIN" });
  return audit;
}

test("finds a request and its event, with no flush or wait by the test", async () => {
  const audit = await afterDeletion();
  const request = await audit.expectOne({
    route: "/users/:id",
    status: (status) => status < 300,
    error: undefined,
  });
  const details = { roles: ["admin", /^own/g], at: new Date(0) };
  await audit.expectOne({ action: /^user\./, principal_id: "u_a", parent_id: request.id, details });
  await audit.expectNone({ outcome: "denied" });
  expect((await audit.records()).map(({ kind }) => kind)).toEqual(["event", "request"]);
});

test.each([
  { details: { roles: ["admin"] } },
  { details: { at: new Date(1) } },
  { target: { id: 42 } },
  { action: { length: 12 } },
  { principal_id: undefined },
  { ip: () => false },
])("%o matches nothing", async (pattern) =>
  expect(await (await afterDeletion()).records(pattern)).toEqual([]),
);

test("a failure shows the closest records, and how each differs", async () => {
  const audit = await afterDeletion();
  const error = await audit
    .expectOne({ action: "user.deleted", target: { id: "43" } })
    .catch((reason) => reason);
  expect(error).toBeInstanceOf(AssertionError);
  expect(error.message.split("\n").slice(0, 3)).toEqual([
    "Expected one audit record like { action: 'user.deleted', target: { id: '43' } }, but found 0.",
    "  event user.deleted by u_a",
    "    target.id is '42', expected '43'",
  ]);
  expect(error.message).toContain("target is absent");
  await expect(audit.expectNone({ method: "DELETE" })).rejects.toThrow(
    /but found 1\.\n {2}request .*\/users\/42 200 by u_a$/,
  );
});

test("too many records fail too, and reset forgets them", async () => {
  const audit = createTestAudit();
  logMany(audit.service, 7);
  await expect(audit.expectOne({ action: "job.ran" })).rejects.toThrow(/found 7[^$]+and 2 more$/);
  logMany(audit.service, 1);
  await audit.reset();
  await expect(audit.expectOne({ action: "job.ran" })).rejects.toThrow("Nothing was recorded");
});

test("a leak is named by record and field, and the service's options apply", async () => {
  const audit = await afterDeletion();
  await audit.expectNoLeak("X-SECRET");
  await expect(audit.expectNoLeak('X"PLAIN')).rejects.toThrow("event user.deleted, in details");
  await expect(audit.expectNoLeak(undefined)).rejects.toThrow("takes the text");
  await (await afterDeletion({ redactBodyFields: ["note"], redactQueryParams: ["note"] })).expectNoLeak(
    'X"PLAIN',
  );
});

test("executions count only when asked for, and absence is not claimed while one is open", async () => {
  const audit = createTestAudit();
  const input = { principal_ref: "u_a", operation_id: "payout.create", access: "write" };
  await audit.service.execute(input, async () => {
    const checks = [
      audit.expectNone({ action: "a" }),
      audit.expectNoLeak("X"),
      audit.expectOne({ action: "a" }),
    ];
    for (const { reason } of await Promise.allSettled(checks)) expect(reason.message).toContain("still open");
  });
  expect(await audit.records()).toEqual([]);
  await audit.expectOne({ kind: "execution", execution: { operation_id: "payout.create" } });
});

test("works while the runner fakes every timer", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const audit = createTestAudit();
  logMany(audit.service, 1);
  audit.service.execute({ principal_ref: "u_a", activity: "describe" }, () => {});
  await audit.expectOne({ action: "job.ran" });
  await audit.expectOne({ kind: "execution", outcome: "success" });
});

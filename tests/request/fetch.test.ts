import { AsyncLocalStorage } from "node:async_hooks";
import { createServer } from "node:http";
import { auditFetch, auditGate, auditOf } from "sealtrail/fetch";
import { expect, it, onTestFinished, vi } from "vitest";
import { listen, memoryTrail } from "../support/http.ts";

// With a Request and nothing of Node's, as in Next.js and on Bun. The adapter suite covers a Node server.

function wrapper(options) {
  const trail = memoryTrail(options);
  return { ...trail, audited: auditFetch({ service: trail.service }) };
}

const post = (path, init) =>
  Object.assign(new Request(`http://app.test${path}`, { method: "POST", ...init }), { user: { id: "u_a" } });

it("passes on what follows the request, and takes the address and the parameters from it", async () => {
  const { audited, records } = wrapper();
  const handler = audited((_request, { name }) => new Response(name));
  const bun = { name: "bun", requestIP: () => ({ address: "192.0.2.7" }) };
  const next = { name: "next", params: Promise.resolve({ token: "k9" }) };
  for (const env of [bun, next]) expect(await (await handler(post("/things/k9"), env)).text()).toBe(env.name);
  expect(await records(2)).toMatchObject([
    { ip: "192.0.2.7", principal_id: "u_a", response_size: 3 },
    { action: "POST", path: "/things/[REDACTED]" },
  ]);
});

it.each([
  [new RangeError(), 500, "failure", { type: "RangeError" }],
  [new Response(null, { status: 403 }), 403, "denied", undefined],
  [Object.assign(new Error(), { digest: "NEXT_REDIRECT;replace;/a;404;b;303;" }), 303, "success", undefined],
])("a gated handler that throws %s is recorded as %i", async (thrown, status, outcome, error) => {
  const { audited, records, finalOf } = wrapper();
  await expect(audited(auditGate(() => Promise.reject(thrown)))(post("/"))).rejects.toBe(thrown);
  const [record] = await records(1);
  expect([record.status, record.outcome, record.error]).toEqual([status, outcome, error]);
  expect((await finalOf(record.audit_ref)).outcome).toBe(outcome);
});

it("a gated stream is observed when it ends or is cancelled, and a redirect gets its headers", async () => {
  const { audited, records, finalOf } = wrapper();
  const stream = audited(auditGate(() => new Response(new ReadableStream())));
  const streamed = await stream(post("/"));
  expect(streamed.headers.get("audit-status")).toBe("incomplete");
  await records(0);
  await streamed.body.cancel();
  expect((await finalOf(streamed.headers.get("audit-ref"))).outcome).toBe("aborted");
  const redirected = await audited(auditGate(() => Response.redirect("http://app.test/a")))(post("/"));
  expect([redirected.status, redirected.headers.get("audit-status")]).toEqual([302, "complete"]);
});

it("a client that has left gives an aborted record, and the handler's own observation", async () => {
  const { audited, records, finalOf } = wrapper();
  const leaving = new AbortController();
  await audited(auditGate(() => leaving.abort() ?? new Response("done")))(
    post("/", { signal: leaving.signal }),
  );
  const [{ outcome, audit_ref }] = await records(1);
  expect([outcome, (await finalOf(audit_ref)).outcome]).toEqual(["aborted", "success"]);
});

it("records a form that the handler reads, redacted", async () => {
  const { audited, records } = wrapper({ recordRequestBody: true });
  const handler = audited(async (request) => new Response((await request.formData()).get("password")));
  const response = await handler(post("/", { body: new URLSearchParams({ name: "Kim", password: "p" }) }));
  expect(await response.text()).toBe("p");
  expect((await records(1))[0].body).toEqual({ name: "Kim", password: "[REDACTED]" });
});

it("says what to do for a request that is not audited", () => {
  expect(() => auditOf(post("/"))).toThrow(/Wrap its handler/);
});

it("under Next.js, takes the socket's address and not the header's, and the host's waitUntil", async () => {
  const waitUntil = vi.fn();
  vi.stubGlobal("AsyncLocalStorage", AsyncLocalStorage);
  vi.stubGlobal(Symbol.for("@next/request-context"), { get: () => ({ waitUntil }) });
  onTestFinished(() => void vi.unstubAllGlobals());
  const { service, records } = memoryTrail();
  const server = createServer(async ({ headers, url }, response) => {
    // A rewrite changes the URL.
    const path = url.replace("/later", "/rewritten");
    await new Promise(setImmediate);
    // Next.js may load a route only once its first request has come.
    const handler = auditFetch({ service })(() => new Response("ok"));
    response.end(await (await handler(new Request(`http://app.test${path}`, { headers }))).text());
  });
  const origin = await listen(server);
  for (const path of ["/first", "/later"])
    await fetch(origin + path, { headers: { "x-forwarded-for": "192.0.2.7" } });
  expect(await records(2)).toMatchObject([{ ip: "127.0.0.1" }, { ip: "127.0.0.1" }]);
  expect(waitUntil).toHaveBeenCalledTimes(2);
});

it("refuses a route that is no template", () => {
  const { audited } = wrapper();
  expect(() => audited(() => new Response(), { route: 4 })).toThrow("route: expected a template");
});

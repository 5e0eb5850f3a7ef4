import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { describe, expect, it, vi } from "vitest";
import { newTarget, serviceOn } from "../postgres/fixtures.ts";
import { describePostgres } from "../support/postgres.ts";
import { scratchService } from "../support/scratch.ts";
import { tamper } from "../support/tamper.ts";
import { eventually } from "./fixtures.ts";
import { parseLines, range, startReceiver } from "./receiver.ts";

const TOKEN = "dummy-token-7f3a";
const hasPoison = ({ records }) => records.some(({ action }) => action === "poison");

function behindItsBack(path, change) {
  const store = tamper(path);
  change(store);
  store.close();
}

/** As the migration from format 1 leaves it: with no hash. */
function setCursor(path, seq) {
  const cursor = JSON.stringify({ "trail:default": { seq, hash: null } });
  behindItsBack(path, (store) => store.sql("INSERT INTO audit_state VALUES ('cursor/siem', ?)", cursor));
}

class Reader extends MetricReader {
  async onShutdown() {}
  async onForceFlush() {}
}

/** Record 1 is `audit.started`, so the trail has `last` records. */
async function setUp({ last = 20, poison = [], answer, ...options } = {}) {
  const reader = new Reader();
  const scratch = scratchService({ meterProvider: new MeterProvider({ readers: [reader] }), ...options });
  const { service } = scratch;
  await Promise.all(
    range(2, last).map((seq) =>
      service.log({ action: poison.includes(seq) ? "poison" : "note.added", principal_id: `user-${seq}` }),
    ),
  );
  const receiver = await startReceiver(answer);
  const skips = [];
  const forward = (more) =>
    service.forward({
      name: "siem",
      url: `${receiver.url}/in?key=${TOKEN}`,
      headers: { Authorization: `Bearer ${TOKEN}` },
      onSkip: (skip) => skips.push(skip),
      ...more,
    });
  const metric = async (name) => {
    const { metrics } = (await reader.collect()).resourceMetrics.scopeMetrics[0];
    const points = metrics.find(({ descriptor }) => descriptor.name === name)?.dataPoints ?? [];
    return points.map(({ attributes, value }) => ({ ...attributes, value }));
  };
  return { ...scratch, receiver, skips, forward, metric };
}

describe("delivery", () => {
  it("posts sealed records in order and in batches, and follows new ones", async () => {
    const { service, receiver, forward } = await setUp();
    const forwarder = forward({ batchSize: 8 });
    await forwarder.caughtUp();
    expect(receiver.requests.map(({ records }) => records.length)).toEqual([8, 8, 4]);
    expect(receiver.requests[0].headers).toMatchObject({
      authorization: `Bearer ${TOKEN}`,
      "content-type": "application/x-ndjson",
    });
    service.log({ action: "later" });
    await eventually(() => expect(receiver.accepted.map(({ seq }) => seq)).toEqual(range(1, 21)));
    const checkpoint = await service.checkpoint();
    expect(await service.verifyChainIntegrity(receiver.accepted, { checkpoint })).toMatchObject({ ok: true });
  });

  it("starts with its service on a new store, and warns of nothing", async () => {
    const receiver = await startReceiver();
    const { service, warnings } = scratchService();
    await service.forward({ name: "siem", url: receiver.url }).caughtUp();
    expect(receiver.accepted.map(({ action }) => action)).toEqual(["audit.started"]);
    expect(warnings).toEqual([]);
  });

  it("goes on from its own cursor, and a new name starts at the beginning", async () => {
    const { service, receiver, forward } = await setUp({ last: 5 });
    const first = forward();
    await first.caughtUp();
    await first.stop();
    await service.log({ action: "later" });
    expect(await first.lag()).toBe(1);
    await forward().caughtUp();
    await forward({ name: "archive" }).caughtUp();
    expect(receiver.accepted.map(({ seq }) => seq)).toEqual([...range(1, 6), ...range(1, 6)]);
  });

  it("sends execution records only when asked, and then all of them", async () => {
    const { service, receiver, forward } = await setUp({ last: 2 });
    await service.execute({ principal_ref: "u_a", operation_id: "pay", access: "write" }, () => 1);
    const without = forward();
    await without.caughtUp();
    await without.stop();
    expect(receiver.accepted.map(({ kind }) => kind)).toEqual(["system", "event"]);
    await forward({ executions: true }).caughtUp();
    expect(receiver.accepted.slice(2).map(({ action }) => action)).toEqual(["audit.anchor", "audit.final"]);
  });

  it.each([
    ["ocsf", { class_uid: 6003, api: { operation: "note.added" } }],
    ["ecs", { event: { action: "note.added" } }],
  ])("posts %s", async (format, expected) => {
    const { receiver, forward } = await setUp({ last: 2 });
    await forward({ format }).caughtUp();
    expect(parseLines(receiver.requests[0].body)[1]).toMatchObject(expected);
  });

  it("posts OTLP to /v1/logs unless the URL has a path", async () => {
    const { receiver, forward } = await setUp({ last: 2 });
    await forward({ format: "otlp", url: new URL(receiver.url) }).caughtUp();
    await forward({ format: "otlp", url: `${receiver.url}/otlp`, name: "other" }).caughtUp();
    expect(receiver.requests.map(({ url }) => url)).toEqual(["/v1/logs", "/otlp"]);
    expect(receiver.requests[0].headers["content-type"]).toBe("application/json");
  });

  it("sends what is left when the service closes", async () => {
    const { service, receiver, forward } = await setUp({ last: 2 });
    await forward().caughtUp();
    service.log({ action: "last" });
    await service.close();
    expect(receiver.accepted.slice(2).map(({ action }) => action)).toEqual(["last", "audit.stopped"]);
  });

  it("sends nothing while idle", async () => {
    const { receiver, forward } = await setUp({ last: 2 });
    const forwarder = forward();
    for (let round = 0; round < 3; round++) await forwarder.caughtUp();
    expect(receiver.requests).toHaveLength(1);
  });
});

describe("a receiver that fails", () => {
  it.each([
    [401, "credentials"],
    [403, "credentials"],
    [404, "Check the URL"],
    [415, "Check the format"],
    [500, "answered 500"],
    [400, "rejects every record"],
    [413, "rejects every record"],
    [422, "rejects every record"],
  ])("loses nothing while every answer is %i", async (status, words) => {
    const answer = ({ url, headers }) => ({ status, body: `${url} ${headers.authorization}` });
    const { receiver, forward, skips, warnings, metric } = await setUp({ answer });
    const forwarder = forward();
    await eventually(() => expect(warnings.join()).toContain(words));
    expect(await forwarder.lag()).toBe(20);
    expect(await metric("audit.forward_lag")).toEqual([{ name: "siem", value: 20 }]);

    receiver.answer = () => 204;
    await forwarder.caughtUp();
    expect(receiver.seqs().sort((a, b) => a - b)).toEqual(range(1, 20));
    expect(skips).toEqual([]);
    expect(await metric("audit.forward_lag")).toEqual([{ name: "siem", value: 0 }]);
    expect(warnings.at(-1)).toContain("works again");
    expect(warnings.join()).not.toMatch(new RegExp(`${TOKEN}|127\\.0\\.0\\.1`));
  });

  it("skips nothing when a token that worked is answered with 400", async () => {
    const { service, receiver, forward, skips, warnings } = await setUp({ last: 3 });
    const forwarder = forward();
    await forwarder.caughtUp();
    receiver.answer = () => 400;
    await service.log({ action: "later" });
    await eventually(() => expect(warnings.join()).toContain("rejects every record"));
    expect([skips, await forwarder.lag()]).toEqual([[], 1]);
  });

  it("does not blame a record for a 400 that passes", async () => {
    let calls = 0;
    const { receiver, forward, skips } = await setUp({ last: 4, answer: () => (++calls === 2 ? 400 : 200) });
    await forward({ batchSize: 1 }).caughtUp();
    expect([receiver.seqs(), skips]).toEqual([range(1, 4), []]);
  });

  it("takes a web page for a wrong URL", async () => {
    const { forward, warnings } = await setUp({
      answer: () => ({ status: 200, body: "\n<!DOCTYPE html><p>Sign in" }),
    });
    const forwarder = forward();
    await eventually(() => expect(warnings.join()).toContain("web page"));
    expect(await forwarder.lag()).toBe(20);
  });

  it("follows no redirect", async () => {
    const other = await startReceiver();
    const { forward, warnings } = await setUp({
      answer: () => ({ status: 307, headers: { location: other.url } }),
    });
    const forwarder = forward();
    await eventually(() => expect(warnings.join()).toContain("Redirects are not followed"));
    expect([other.requests, await forwarder.lag()]).toEqual([[], 20]);
  });

  it.each([
    ["seconds", () => "1"],
    ["a date", () => new Date(Date.now() + 2000).toUTCString()],
  ])("waits as long as Retry-After says in %s", async (_, value) => {
    let calls = 0;
    const answer = () => (calls++ > 0 ? 200 : { status: 429, headers: { "retry-after": value() } });
    const { receiver, forward } = await setUp({ answer });
    await forward().caughtUp();
    expect(receiver.requests[1].at - receiver.requests[0].at).toBeGreaterThan(900);
  });

  it("gives up on a request that gets no answer, and on a body that never ends", async () => {
    const answers = [() => undefined, (response) => void response.writeHead(200).write("{")];
    const answer = (_, response) => (answers.length > 0 ? answers.shift()(response) : 200);
    const { receiver, forward, warnings } = await setUp({ answer });
    await forward({ timeoutMs: 500 }).caughtUp();
    expect(receiver.seqs()).toEqual(range(1, 20));
    expect(warnings.join()).toContain("did not answer within 500 ms");
  });

  it("names a lost connection without its address", async () => {
    const { forward, warnings } = await setUp({ answer: (_, response) => void response.destroy() });
    forward();
    await eventually(() => expect(warnings.join()).toMatch(/could not be reached \(\w+\)/));
    expect(warnings.join()).not.toContain("127.0.0.1");
  });

  it("sends erased what was erased during the outage", async () => {
    const { service, receiver, forward } = await setUp({ last: 3, answer: () => 503 });
    const forwarder = forward();
    await eventually(() => expect(receiver.requests.length).toBeGreaterThan(0));
    await service.eraseGDPRData("user-2");
    receiver.answer = ({ at }) => (at > erasedAt + 100 ? 200 : 503);
    const erasedAt = performance.now();
    await forwarder.caughtUp();
    expect(receiver.accepted.map(({ principal_id }) => principal_id).filter(Boolean)).toEqual(["user-3"]);
  });

  it("stops at once with a request in flight, and rejects those who wait", async () => {
    const { receiver, forward } = await setUp({ answer: () => undefined });
    const forwarder = forward({ timeoutMs: 600_000 });
    await expect(forwarder.caughtUp(AbortSignal.timeout(50))).rejects.toMatchObject({ name: "TimeoutError" });
    const waiting = expect(forwarder.caughtUp()).rejects.toThrow("was stopped");
    await eventually(() => expect(receiver.requests).toHaveLength(1));
    await forwarder.stop();
    await waiting;
    expect(await forwarder.lag()).toBe(20);
  });
});

describe("records that cannot be delivered", () => {
  it.each([400, 413, 422])("finds and reports those that get %i, and delivers the rest", async (status) => {
    const poison = [7, 8, 9, 40];
    const answer = (request) => (hasPoison(request) ? status : 200);
    const { receiver, forward, skips, warnings, metric } = await setUp({ last: 40, poison, answer });
    await forward().caughtUp();
    expect(receiver.seqs()).toEqual(range(1, 40).filter((seq) => !poison.includes(seq)));
    expect(skips).toMatchObject(
      poison.map((seq) => ({
        name: "siem",
        reason: "rejected",
        first_seq: seq,
        count: 1,
        status,
        record: { seq },
      })),
    );
    expect(warnings.join()).toContain(
      `skipped record 40 of trail:default: rejected by the receiver (${status})`,
    );
    expect(await metric("audit.forward_skipped_total")).toEqual([
      { name: "siem", reason: "rejected", value: 4 },
    ]);
  });

  it("gets past rejected records at the very start", async () => {
    const answer = ({ records }) => (records.some(({ seq }) => seq <= 3) ? 400 : 200);
    const { receiver, forward, skips } = await setUp({ last: 6, answer });
    await forward().caughtUp();
    expect(skips.map(({ first_seq }) => first_seq)).toEqual([1, 2, 3]);
    expect(receiver.accepted.slice(-3).map(({ seq }) => seq)).toEqual([4, 5, 6]);
  });

  it("is not held up for ever by a chain that is refused whole", async () => {
    const answer = ({ records }) =>
      records.some(({ instance_id }) => instance_id === "ancient") ? 400 : 200;
    const { path, receiver, forward, skips } = await setUp({ last: 3, answer });
    await scratchService({ path, instance: "ancient" }).service.close();
    await forward().caughtUp();
    expect(skips.map(({ chain }) => chain)).toEqual(["trail:ancient", "trail:ancient"]);
    expect(receiver.seqs().sort()).toEqual([1, 2, 3]);
  });

  it("fits its batches under a limit on the body", async () => {
    const { receiver, forward, skips } = await setUp({
      last: 60,
      answer: ({ body }) => (body.length > 5000 ? 413 : 200),
    });
    await forward().caughtUp();
    expect([receiver.accepted.map(({ seq }) => seq), skips]).toEqual([range(1, 60), []]);
  });

  it("reports an OTLP partial success, and does not send the batch again", async () => {
    const body = JSON.stringify({ partialSuccess: { rejectedLogRecords: "2", errorMessage: TOKEN } });
    const { receiver, forward, skips, warnings } = await setUp({ answer: () => ({ status: 200, body }) });
    await forward({ format: "otlp" }).caughtUp();
    expect(receiver.requests).toHaveLength(1);
    expect(skips).toMatchObject([{ reason: "rejected", first_seq: 1, last_seq: 20, count: 2 }]);
    expect(warnings.join()).toContain("2 of the records 1 to 20");
    expect(warnings.join()).not.toContain(TOKEN);
  });

  it("skips nothing when an OTLP receiver rejects everything in a 200", async () => {
    const answer = ({ records }) => ({
      status: 200,
      body: JSON.stringify({ partialSuccess: { rejectedLogRecords: records.length } }),
    });
    const { forward, skips, warnings } = await setUp({ answer });
    const forwarder = forward({ format: "otlp" });
    await eventually(() => expect(warnings.join()).toContain("rejects every record"));
    expect([skips, await forwarder.lag()]).toEqual([[], 20]);
  });

  it("reports what was pruned before it was sent", async () => {
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - 2 * 86_400_000 });
    const { path, receiver, forward, skips, metric } = await setUp({ last: 7 }).finally(() =>
      vi.useRealTimers(),
    );
    await scratchService({ path, retention: { maxAgeDays: 1 } }).service.applyRetentionPolicy();
    setCursor(path, 5);
    await forward().caughtUp();
    expect(skips).toEqual([
      { name: "siem", chain: "trail:default", reason: "pruned", first_seq: 6, last_seq: 7, count: 2 },
    ]);
    expect(receiver.accepted.map(({ action }) => action)).toContain("audit.pruned");
    expect(await metric("audit.forward_skipped_total")).toEqual([
      { name: "siem", reason: "pruned", value: 2 },
    ]);
  });

  it("reports a hole in a chain", async () => {
    const { path, receiver, forward, skips } = await setUp({ last: 6 });
    behindItsBack(path, (store) => store.remove("trail:default", 3, 4));
    await forward().caughtUp();
    expect(receiver.seqs()).toEqual([1, 2, 5, 6]);
    expect(skips).toMatchObject([{ reason: "missing", first_seq: 3, last_seq: 4 }]);
  });

  it("starts a chain again if the cursor is past its end", async () => {
    const { path, receiver, forward, warnings } = await setUp({ last: 3 });
    setCursor(path, 99);
    await forward().caughtUp();
    expect(receiver.seqs()).toEqual([1, 2, 3]);
    expect(warnings.join()).toContain("past the end");
  });

  it("holds its place while onSkip throws", async () => {
    const answer = (request) => (hasPoison(request) ? 400 : 200);
    const { forward, warnings } = await setUp({ last: 3, poison: [2], answer });
    const onSkip = vi
      .fn()
      .mockRejectedValueOnce(new Error(TOKEN))
      .mockImplementation(() => sleep(1));
    await forward({ onSkip }).caughtUp();
    expect(onSkip.mock.calls.map(([skip]) => skip.first_seq)).toEqual([2, 2]);
    expect(warnings.join()).not.toContain(TOKEN);
  });
});

describe("options", () => {
  it.each([
    [{ url: `ftp://127.0.0.1/${TOKEN}` }, "http or https"],
    [{ url: TOKEN }, "http or https"],
    [{ url: `http://user:${TOKEN}@127.0.0.1/` }, "Authorization header"],
    [{ headers: { Authorization: `${TOKEN}\nmore` } }, "HTTP does not allow"],
    [{ headers: { Authorization: undefined } }, "headers.Authorization"],
    [{ format: "cef" }, "format"],
    [{ name: "" }, "name"],
    [{ batchSize: 0 }, "batchSize"],
    [{ endpoint: "x" }, "endpoint"],
  ])("refuses %j without repeating a secret", async (options, words) => {
    const { forward } = await setUp({ last: 2 });
    const error = await (async () => forward(options))().catch((thrown) => thrown);
    expect(error).toMatchObject({
      code: "AUDIT_PLUGIN_INVALID_INPUT",
      message: expect.stringContaining(words),
    });
    expect(inspect(error, { depth: 9 })).not.toContain(TOKEN);
  });

  it("refuses a second forwarder on a cursor that is in use", async () => {
    const { forward } = await setUp({ last: 2 });
    forward();
    expect(() => forward()).toThrow("already running");
  });
});

describePostgres("a forwarder", (postgres) => {
  it("has no lag while its store is still being created", async () => {
    const { url } = await startReceiver();
    const forwarder = serviceOn(newTarget(postgres)).forward({
      name: "siem",
      url,
      filter: { action: "none" },
    });
    expect(await forwarder.lag()).toBe(0);
  });
});

import { describe, expect, it } from "vitest";
import { scratchService } from "../support/scratch.ts";
import { eventually, HOUR_MS, logAt, logNumbers, numbersIn } from "./fixtures.ts";
import { range, startReceiver } from "./receiver.ts";

const json = (status, body) => ({ status, body: JSON.stringify(body) });

async function setUp(answer, count = 6) {
  const { service, warnings } = scratchService();
  await logNumbers(service, range(1, count));
  const receiver = await startReceiver(answer);
  const skips = [];
  const forward = (options) =>
    service.forward({
      name: "siem",
      url: receiver.url,
      filter: { kind: "event" },
      onSkip: (skip) => skips.push(skip),
      ...options,
    });
  return { service, warnings, receiver, skips, forward };
}

describe.each([
  ["207", { status: 207 }],
  ["errors: true", json(200, { took: 3, errors: true })],
  ["a list of errors", json(200, { errors: [{ message: "bad" }] })],
  ["failed: 7", json(200, { status: [{ name: "audit", successful: 0, failed: 7 }] })],
])("an answer of %s", (_, refusal) => {
  it("is no delivery", async () => {
    const { forward, warnings, skips } = await setUp(() => refusal);
    const forwarder = forward();
    await eventually(() => expect(warnings.join()).toContain("rejects every record"));
    expect([await forwarder.lag(), skips]).toEqual([6, []]);
  });

  it("leads to the refused record, which holds up no other", async () => {
    const delivered = new Set();
    const { forward, skips } = await setUp(({ records }) => {
      if (numbersIn(records).includes(4)) return refusal;
      for (const n of numbersIn(records)) delivered.add(n);
      return json(200, { errors: [], failed: 0 });
    });
    await forward().caughtUp();
    expect([[...delivered], numbersIn(skips.map(({ record }) => record))]).toEqual([[1, 2, 3, 5, 6], [4]]);
  });
});

describe("_bulk", () => {
  /** `statusOf(n)` may refuse a document. An id that is there already gets 409. */
  async function searchEngine(statusOf) {
    const index = new Map();
    const scene = await setUp(({ method, records }) => {
      if (method === "PUT") return json(400, { error: { type: "resource_already_exists_exception" } });
      const items = records.flatMap(({ create }, line) => {
        if (line % 2) return [];
        const { n } = JSON.parse(records[line + 1].sealtrail.details);
        const status = index.has(create._id) ? 409 : (statusOf(n) ?? 201);
        if (status === 201) index.set(create._id, n);
        return { create: { status } };
      });
      return json(200, { items });
    });
    const start = () =>
      scene.forward({ receiver: "elasticsearch", url: `${scene.receiver.url}/audit/_bulk` });
    return { ...scene, index, start };
  }

  it("reports a refused item, retries a throttled one, and stores each of the others once", async () => {
    let throttled = 0;
    const statusOf = (n) => (n === 2 ? 400 : n === 5 && throttled++ === 0 ? 429 : undefined);
    const { start, index, skips, receiver } = await searchEngine(statusOf);
    await start().caughtUp();
    expect([...index.values()].sort()).toEqual([1, 3, 4, 5, 6]);
    expect(skips).toMatchObject([{ status: 400, count: 1, record: { details: { n: 2 } } }]);
    expect(receiver.requests.slice(0, 2)).toMatchObject([
      { method: "PUT", url: "/audit", records: [{ mappings: { date_detection: false } }] },
      { method: "POST", url: expect.stringMatching(/^\/audit\/_bulk\?/) },
    ]);
  });

  it.each([
    [403, "credentials"],
    [400, "rejects every record"],
  ])("skips nothing while every item gets %i", async (status, words) => {
    const { start, skips, warnings } = await searchEngine(() => status);
    const forwarder = start();
    await eventually(() => expect(warnings.join()).toContain(words));
    expect([await forwarder.lag(), skips]).toEqual([6, []]);
  });

  it("does not take a bare 200 for a delivery", async () => {
    const { forward, receiver, warnings } = await setUp();
    forward({ receiver: "opensearch", url: `${receiver.url}/audit` });
    await eventually(() => expect(warnings.join()).toContain("not that of a bulk API"));
  });
});

it("Splunk: wraps each record in an event, and finds the one that is invalid", async () => {
  const indexed = new Map();
  const { forward, skips } = await setUp(({ url, headers, records }) => {
    if (url !== "/services/collector/event") return 404;
    if (headers.authorization !== "Splunk t0ken") return json(403, { text: "Invalid token", code: 4 });
    for (const [number, envelope] of records.entries()) {
      if (envelope.event.details.n === 3)
        return json(400, { text: "Invalid data format", code: 6, "invalid-event-number": number });
      indexed.set(envelope.event.details.n, envelope);
    }
    return json(200, { text: "Success", code: 0 });
  });
  await forward({ receiver: "splunk", headers: { Authorization: "Splunk t0ken" } }).caughtUp();
  expect([[...indexed.keys()], skips.length]).toEqual([[1, 2, 4, 5, 6], 1]);
  const { time, sourcetype, event } = indexed.get(1);
  expect([Math.round(time * 1000), sourcetype]).toEqual([Date.parse(event.time), "sealtrail:ndjson"]);
});

it("Datadog: stays under its limits, and has it keep a record that is a day old", async () => {
  const kept = [];
  const { service, forward } = await setUp(({ url, records }) => {
    if (url !== "/api/v2/logs") return 404;
    // It cuts a longer array and drops an old entry, and still answers 202.
    const isFresh = ({ timestamp = Date.now() }) => Date.now() - timestamp < 18 * HOUR_MS;
    kept.push(...records.slice(0, 1000).filter(isFresh));
    return json(202, {});
  }, 1100);
  const yesterday = Date.now() - 24 * HOUR_MS;
  await logAt(service, yesterday, { action: "old" });
  await forward({ receiver: "datadog", batchSize: 5000 }).caughtUp();
  expect(kept).toHaveLength(1101);
  expect(kept[0]).toMatchObject({
    ddsource: "sealtrail",
    timestamp: Date.parse(kept[0].audit["@timestamp"]),
  });
  expect(kept.at(-1)).toMatchObject({
    message: "old",
    audit: { "@timestamp": new Date(yesterday).toJSON() },
  });
});

it("posts a JSON array with fresh headers, and outlasts a function that throws or hangs", async () => {
  const { forward, receiver, warnings } = await setUp();
  const faults = [() => Promise.reject(new Error("s3cret")), () => new Promise(() => {})];
  let issued = 0;
  const headers = () => faults.shift()?.() ?? { Authorization: `Bearer ${++issued}` };
  await forward({ receiver: "json-array", headers, batchSize: 3, timeoutMs: 1000 }).caughtUp();
  expect(receiver.requests.flatMap(({ body }) => numbersIn(JSON.parse(body)))).toEqual(range(1, 6));
  expect(receiver.requests.map((request) => request.headers.authorization)).toEqual(
    range(1, issued).map((token) => `Bearer ${token}`),
  );
  expect(warnings.join()).toContain("gives the headers");
  expect(warnings.join()).not.toContain("s3cret");
});

it.each([
  [{ receiver: "opensearch" }, "name the index"],
  [{ receiver: "opensearch", format: "ndjson" }, "would shape the index"],
  [{ receiver: "splunk", format: "otlp" }, "protocol of its own"],
  [{ receiver: "loki" }, "receiver"],
  [{ filter: { tenant_id: undefined } }, "would match everyone"],
  [{ since: "yesterday" }, "since"],
  [{ s3: {} }, "s3:// URL"],
])("refuses %j, and leaves the name free", async (options, words) => {
  const { forward } = await setUp();
  expect(() => forward(options)).toThrow(words);
  await forward().caughtUp();
});

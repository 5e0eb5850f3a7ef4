import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { EcsFlat } from "@elastic/ecs";
import { loadEncoder, toEcs, toOcsf } from "sealtrail/internal";
import { describe, expect, it, onTestFinished } from "vitest";
import { startReceiver } from "../forward/receiver.ts";
import { describeMissing } from "../support/postgres.ts";
import { scratchService } from "../support/scratch.ts";
import { ocsfFaults } from "./ocsf-check.ts";
import { OCCURRED_AT, sampleRecords, sent, TRACE_ID } from "./samples.ts";

let samples = null;
const records = () => (samples ??= sampleRecords());
const find = async (test) => (await records()).find(test);
const atPath = (path) => find((record) => record.kind === "request" && record.path === path);
const withAction = (action) => find((record) => record.action === action);
const erased = () => find((record) => record.kind === "request" && !record.actor_salt);

it("has samples of every kind, outcome and execution step", async () => {
  const values = async (read) => [...new Set((await records()).map(read).filter(Boolean))].sort();
  expect(await values(({ kind }) => kind)).toEqual(["event", "execution", "request", "system"]);
  expect(await values(({ outcome }) => outcome)).toEqual([
    "aborted",
    "denied",
    "failure",
    "success",
    "unknown",
  ]);
  expect(await values(({ execution }) => execution?.step)).toEqual(["anchor", "final", "link"]);
});

describe("everyone who acted, and every target", () => {
  const via = { id: "s_2", type: "support", name: "=Lee" };

  it("reach OCSF", async () => {
    const record = await withAction("member.added");
    expect(sent(toOcsf(record))).toMatchObject({
      actor: { user: { uid: "u_7", name: "Kim" }, session: { uid: record.session_ref } },
      metadata: { original_time: OCCURRED_AT },
      resources: [
        { type: "team", uid: "t_1", name: "Ops" },
        { type: "user", uid: "u_9" },
      ],
      unmapped: { principal_type: "user", via },
    });
  });

  it("reach ECS", async () => {
    const record = await withAction("member.added");
    expect(sent(toEcs(record))).toMatchObject({
      user: { id: "u_7", name: "Kim" },
      related: { user: ["u_7", "s_2"] },
      event: { start: OCCURRED_AT },
      entity: { target: { id: "t_1", sub_type: "team", name: "Ops" } },
      sealtrail: { principal_type: "user", via, session_ref: record.session_ref, targets: record.targets },
    });
  });

  it("reach CSV, after the columns that it had and with no formula", async () => {
    const record = await withAction("member.added");
    const { header, encode } = await loadEncoder("csv");
    expect(header).toContain(
      ",hash,occurred_at,principal_type,principal_name,via_id,via_type,via_name,session_ref,",
    );
    expect(encode([record]).split(`${record.hash},`)[1]).toBe(
      `${OCCURRED_AT},user,Kim,s_2,support,'=Lee,${record.session_ref},Ops,"[{""id"":""u_9"",""type"":""user""}]"\r\n`,
    );
  });
});

it.each([toOcsf, toEcs])("%o has the same fields and types whatever a caller sends", async (map) => {
  const shapeOf = (value) =>
    typeof value === "object"
      ? Object.fromEntries(Object.entries(value).map(([name, item]) => [name, shapeOf(item)]))
      : typeof value;
  const record = await atPath("/orders/2");
  const shapeWith = (data, name) =>
    shapeOf(
      sent(map({ ...record, body: data, details: data, query: { [name]: "1" }, headers: { [name]: "1" } })),
    );
  for (const data of [{ qty: "three" }, { qty: { n: 3 } }, { "a.b": [1] }, [3], "three"])
    expect(shapeWith(data, "y")).toEqual(shapeWith({ qty: 3 }, "x"));
});

describe("OCSF", () => {
  it("maps a request", async () => {
    const record = await atPath("/orders/1");
    expect(sent(toOcsf(record))).toMatchObject({
      type_uid: 600302,
      time: Date.parse(record.time),
      status_id: 1,
      status_code: "200",
      metadata: { uid: record.id, sequence: record.seq, tenant_uid: "acme", profiles: ["trace"] },
      actor: { user: { uid: "u_a" } },
      api: { operation: record.action },
      src_endpoint: { ip: "127.0.0.1" },
      resources: [{ type: "order", uid: "1" }],
      http_request: {
        uid: "req-1",
        http_method: "GET",
        url: { path: "/orders/1", query_string: "tag=a&tag=b+c" },
      },
      http_response: { code: 200, body_length: 4 },
      trace: { uid: TRACE_ID },
      unmapped: { route: "/orders/:id", hash: record.hash },
    });
  });

  it("gives each method its activity", async () => {
    const requests = (await records()).filter(({ route }) => route === "/orders/:id");
    const activities = Object.fromEntries(
      requests.map((record) => [record.method, toOcsf(record).activity_id]),
    );
    expect(activities).toEqual({
      POST: 1,
      GET: 2,
      HEAD: 2,
      PUT: 3,
      PATCH: 3,
      DELETE: 4,
      OPTIONS: 99,
      PURGE: 99,
    });
  });

  it("says why there is no actor, and does not call an aborted request a failure", async () => {
    expect(toOcsf(await atPath("/admin"))).toMatchObject({
      actor: { user: { name: "anonymous" } },
      status_id: 2,
    });
    expect(toOcsf(await erased())).toMatchObject({ actor: { user: { name: "erased" } } });
    expect(toOcsf(await withAction("audit.anchor")).actor).toEqual({ user: { uid: "u_a" } });
    expect(toOcsf(await atPath("/hung-up"))).toMatchObject({ status_id: 0, http_response: undefined });
  });

  const schemaPath = process.env.SEALTRAIL_TEST_OCSF_SCHEMA;
  const schema = schemaPath && JSON.parse(readFileSync(schemaPath, "utf8"));
  if (!schema) {
    describeMissing("OCSF schema check", "set SEALTRAIL_TEST_OCSF_SCHEMA to the compiled OCSF 1.8.0 schema.");
    return;
  }

  it("passes the compiled schema, for every record", async () => {
    const linkLocal = { ...(await atPath("/admin")), ip: "fe80:1111:2222:3333:4444:5555:6666:7777%eth0" };
    for (const record of [...(await records()), linkLocal])
      expect(ocsfFaults(schema, sent(toOcsf(record))), record.action).toEqual([]);
  });

  it.each([
    [{ actor: {} }, "actor. needs one of"],
    [{ api: {} }, "api.operation is required"],
    [{ route: "/" }, "route is unknown"],
    [{ duration: 1.5 }, "duration is no valid long_t"],
    [{ src_endpoint: { ip: "unknown" } }, "src_endpoint.ip is no valid ip_t"],
    [{ http_request: { http_method: "PURGE" } }, "http_request.http_method is no valid"],
    [{ trace: { uid: TRACE_ID } }, "trace is unknown"],
    [{ severity: "Low" }, "not the caption"],
  ])("is checked in earnest: %j fails", async (change, fault) => {
    expect(ocsfFaults(schema, { ...sent(toOcsf(await atPath("/admin"))), ...change }).join()).toContain(
      fault,
    );
  });
});

describe("ECS", () => {
  it("maps a request", async () => {
    const record = await atPath("/orders/2");
    expect(sent(toEcs(record))).toMatchObject({
      "@timestamp": record.time,
      event: {
        id: record.id,
        hash: record.hash,
        type: ["change"],
        duration: Math.round(record.duration_ms * 1e6),
      },
      user: { id: "u_a" },
      organization: { id: "acme" },
      entity: { target: { id: "2", sub_type: "order" } },
      source: { ip: "127.0.0.1" },
      url: { path: "/orders/2" },
      http: {
        request: { method: "PUT", body: { content: '{"quantity":3}' } },
        response: { status_code: 200 },
      },
      sealtrail: { route: "/orders/:id" },
    });
    expect(toEcs(await atPath("/admin")).event).toMatchObject({
      outcome: "failure",
      type: ["access", "denied"],
    });
    expect(sent(toEcs(await erased()))).not.toHaveProperty("user");
  });

  it("uses only the values that ECS allows", async () => {
    const allowed = (field) => EcsFlat[`event.${field}`].allowed_values;
    const types = allowed("category").find(({ name }) => name === "api").expected_event_types;
    for (const { event } of (await records()).map(toEcs)) {
      for (const field of ["kind", "outcome"])
        expect(allowed(field).map(({ name }) => name)).toContain(event[field]);
      expect(types).toEqual(expect.arrayContaining(event.type));
    }
  });

  it("type-checks against @elastic/ecs, where a wrong document does not", async () => {
    const cache = fileURLToPath(new URL("../node_modules/.cache/", import.meta.url));
    mkdirSync(cache, { recursive: true });
    const folder = mkdtempSync(`${cache}ecs-`);
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const documents = (await records()).map(toEcs);
    const source = (items) =>
      `import type { Ecs } from "@elastic/ecs";
       export const documents: (Ecs & { sealtrail: object })[] = ${JSON.stringify(items, null, 1)};`;
    writeFileSync(`${folder}/real.ts`, source(documents));
    writeFileSync(`${folder}/wrong.ts`, source([{ ...documents[0], http: { route: "/" } }]));
    const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, types: [], lib: ["es2020"] };
    writeFileSync(
      `${folder}/tsconfig.json`,
      JSON.stringify({ compilerOptions, files: ["real.ts", "wrong.ts"] }),
    );
    const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
    const { stdout } = spawnSync(process.execPath, [tsc], { cwd: folder, encoding: "utf8" });
    expect(stdout.trim().split("\n")).toEqual([expect.stringMatching(/^wrong\.ts.*route/)]);
  });
});

it("OTLP: gives a log record with typed attributes and the sealed record as its body", async () => {
  const { service } = scratchService({ instance: "shop" });
  await service.log({
    action: "half \ud83d",
    outcome: "denied",
    principal_id: "u_a \ud83d",
    tenant_id: "acme",
  });
  await service.log({
    action: "member.added",
    principal: { id: "u_7", name: "Kim", session: "cookie-1", via: { id: "s_2" } },
    targets: [{ type: "user", id: "u_9" }],
    occurred_at: OCCURRED_AT,
  });
  const receiver = await startReceiver();
  await service.forward({ name: "otel", url: receiver.url, format: "otlp" }).caughtUp();
  const [member, record] = (await service.query()).records;
  const [{ resource, scopeLogs }] = JSON.parse(receiver.requests[0].body).resourceLogs;
  const log = scopeLogs[0].logRecords.at(-2);
  const valuesOf = ({ attributes }) => Object.fromEntries(attributes.map(({ key, value }) => [key, value]));
  expect(valuesOf(scopeLogs[0].logRecords.at(-1))).toMatchObject({
    "user.name": { stringValue: "Kim" },
    "session.id": { stringValue: member.session_ref },
    "sealtrail.via.id": { stringValue: "s_2" },
    "sealtrail.targets": { stringValue: JSON.stringify(member.targets) },
    "sealtrail.occurred_at": { stringValue: OCCURRED_AT },
  });
  expect(resource.attributes).toEqual([{ key: "service.name", value: { stringValue: "shop" } }]);
  expect(BigInt(log.timeUnixNano)).toBe(BigInt(Date.parse(record.time)) * 1_000_000n);
  expect(log).toMatchObject({ eventName: "half \ufffd", severityNumber: 13 });
  expect(JSON.parse(log.body.stringValue)).toEqual(record);
  expect(valuesOf(log)).toMatchObject({
    "log.record.uid": { stringValue: record.id },
    "user.id": { stringValue: "u_a \ufffd" },
    "error.type": { stringValue: "denied" },
    "sealtrail.tenant_id": { stringValue: "acme" },
    "sealtrail.seq": { intValue: "2" },
  });
});

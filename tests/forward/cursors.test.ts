import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { postgresSink } from "sealtrail/postgres";
import { describe, expect, it } from "vitest";
import { describePostgres } from "../support/postgres.ts";
import { scratchService } from "../support/scratch.ts";
import { eventually, HOUR_MS, logAt, logNumbers, numbersIn, storeWithBackup } from "./fixtures.ts";
import { range, startReceiver } from "./receiver.ts";

const DAY_MS = 24 * HOUR_MS;

it("sends what is stored after a restore", async () => {
  const { service, restore } = await storeWithBackup(20);
  const { url, accepted } = await startReceiver();
  await logNumbers(service, range(21, 70));
  await service.forward({ name: "siem", url }).caughtUp();
  const restored = (await restore()).service;
  await logNumbers(restored, range(101, 180));
  await restored.forward({ name: "siem", url }).caughtUp();
  expect(numbersIn(accepted)).toEqual(expect.arrayContaining(range(101, 180)));
});

describePostgres("a failover to a standby that lacks the last commits", (postgres) => {
  it("loses none of the records that take their place, while a batch is with the receiver", async () => {
    const schema = postgres.newSchema();
    const { service, warnings } = scratchService({
      sink: postgresSink({ connectionString: postgres.url, schema }),
    });
    await logNumbers(service, range(1, 150));
    const receiver = await startReceiver(async () => {
      receiver.answer = () => 200;
      await postgres.sql(`DELETE FROM ${schema}.audit_log WHERE seq > 101`);
      await logNumbers(service, range(201, 300));
      return 200;
    });
    const forwarder = service.forward({ name: "siem", url: receiver.url });
    await forwarder.caughtUp();
    await forwarder.caughtUp();
    const { records } = await service.query({ kind: ["event", "system"], limit: 1000 });
    const sent = new Set(receiver.accepted.map(({ id }) => id));
    expect(records.map(({ action }) => action)).toContain("audit.break");
    expect(records.filter(({ id }) => !sent.has(id))).toEqual([]);
    expect([await forwarder.lag(), warnings.join()]).toEqual([0, expect.stringContaining("failover")]);
  });
});

it("sends all that a receiver would take which refuses the old and the out of order", async () => {
  const { service, path } = scratchService();
  await service.close();
  const writers = ["a", "b"].map((instance) => scratchService({ path, instance }).service);
  const now = Date.now();
  const timeOf = (n) => now - 10 * DAY_MS + (n - 0.5) * HOUR_MS;
  await Promise.all(
    range(1, 240).map((n) => logAt(writers[n % 2], timeOf(n), { action: "a", details: { n } })),
  );
  const kept = new Set();
  let newest = 0;
  const { url } = await startReceiver(({ records }) => {
    const taken = records.filter((record) => {
      const time = Date.parse(record.time);
      if (time < now - 7 * DAY_MS || time < newest - HOUR_MS) return false;
      newest = Math.max(newest, time);
      return true;
    });
    for (const n of numbersIn(taken)) kept.add(n);
    return taken.length === records.length ? 204 : 400;
  });
  const skipped = [];
  const onSkip = ({ record }) => skipped.push(record);
  await writers[0].forward({ name: "loki", url, batchSize: 50, filter: { action: "a" }, onSkip }).caughtUp();
  expect([...kept]).toEqual(range(73, 240));
  expect(numbersIn(skipped)).toEqual(range(1, 72));
});

describe("filter and since", () => {
  it("sends and counts only what matches, and keeps the filter's ids out of the store", async () => {
    const { service, path } = scratchService();
    await logNumbers(service, [1, 2], { tenant_id: "acme" });
    await logNumbers(service, [3], { tenant_id: "globex" });
    const { url, accepted } = await startReceiver();
    const forwarder = service.forward({ name: "siem", url, filter: { tenant_id: "acme" } });
    await forwarder.caughtUp();
    await forwarder.stop();
    await logNumbers(service, [4, 5], { tenant_id: "globex" });
    await logNumbers(service, [6], { tenant_id: "acme" });
    expect(accepted).toMatchObject([{ details: { n: 1 } }, { details: { n: 2 } }]);
    expect(await forwarder.lag()).toBe(1);

    await service.forward({ name: "one", url, filter: { principal_id: "only-in-the-filter" } }).caughtUp();
    await service.close();
    const files = readdirSync(dirname(path)).filter((name) => name.startsWith("audit.db"));
    for (const name of files)
      expect(readFileSync(join(dirname(path), name)).includes("only-in-the")).toBe(false);
  });

  it("takes since at a name's first start alone, so a restart drops nothing", async () => {
    const { service } = scratchService();
    const log = (n, hoursAgo) =>
      logAt(service, Date.now() - hoursAgo * HOUR_MS, { action: "a", details: { n } });
    await Promise.all([log(1, 9), log(2, 3)]);
    const { url, accepted } = await startReceiver();
    const first = service.forward({ name: "siem", url, since: Date.now() - 5 * HOUR_MS });
    await first.caughtUp();
    await first.stop();
    await Promise.all([log(3, 1), log(4, 8)]);
    await service.forward({ name: "siem", url, since: new Date() }).caughtUp();
    expect(numbersIn(accepted)).toEqual([2, 3]);
  });
});

describe("a tenant's forwarder", () => {
  it.each(["ndjson", "ocsf", "ecs", "otlp"])(
    "sends in %s its own records, without hidden fields",
    async (format) => {
      const { service } = scratchService();
      const principal = { id: "u_7", via: { id: "agent-2", type: "support" } };
      const receivers = [];
      for (const tenant_id of ["acme", "globex"])
        await service.log({ action: `of.${tenant_id}`, tenant_id, principal });
      for (const tenant of ["acme", "globex"]) {
        const { url, requests } = await startReceiver();
        await service
          .forTenant(tenant, { restricted: true })
          .forward({ name: "siem", url, format })
          .caughtUp();
        receivers.push(requests.map(({ body }) => body).join());
      }
      expect(receivers[0]).toMatch(/of\.acme.*support|support.*of\.acme/);
      expect(receivers[0]).not.toMatch(/globex|agent-2|audit\.started|trail:|seq|hash/);
      expect(receivers[1]).toContain("of.globex");
    },
  );

  it("is not lent the app's credentials for a bucket", () => {
    const options = { name: "siem", url: "s3://audit", s3: { endpoint: "http://127.0.0.1:9000" } };
    expect(() => scratchService().service.forTenant("acme").forward(options)).toThrow("needs its own");
  });
});

it("has pruning wait for what a forwarder would send and no more, until it is forgotten", async () => {
  const { service } = scratchService({ retention: { maxAgeDays: 1 } });
  const old = Date.now() - 3 * DAY_MS;
  await Promise.all(
    ["acme", "globex"].map((tenant_id, n) => logAt(service, old, { action: "a", tenant_id, details: { n } })),
  );
  const receiver = await startReceiver(() => 503);
  const forwarder = service.forward({ name: "siem", url: receiver.url, filter: { tenant_id: "acme" } });
  await eventually(() => expect(receiver.requests).not.toEqual([]));
  const left = async () => (await service.query()).records.map(({ tenant_id }) => tenant_id);
  await service.applyRetentionPolicy();
  expect(await left()).toEqual(["acme"]);
  await forwarder.forget();
  await service.applyRetentionPolicy();
  expect(await left()).toEqual([]);
});

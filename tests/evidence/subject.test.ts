import { Hono } from "hono";
import { createAuditService, memorySink } from "sealtrail";
import { auditHono } from "sealtrail/hono";
import { eraseSubject } from "sealtrail/internal";
import { describe, expect, onTestFinished, test } from "vitest";
import { toRuns } from "../../packages/core/src/record/control.ts";
import { runSql } from "../support/raw-sqlite.ts";
import { SECRET_KEY, scratchService } from "../support/scratch.ts";
import { rehashed, storeChain, without } from "./forgery.ts";
import {
  execute,
  exportOf,
  logMany,
  moment,
  NEW_KEY,
  smallStore,
  summary,
  TRAIL,
  trailAt,
} from "./trails.ts";

const user = (id) => ({ type: "user", id });

/** Records 2 to 7, and one execution of Usr_a's. */
async function office(options) {
  const scratch = scratchService(options);
  const { service } = scratch;
  service.log({ action: "own", principal_id: "usr_a", details: { note: "mine" } });
  service.log({ action: "on.her", principal_id: "u_b", target: user("usr_a"), details: { note: "his" } });
  service.log({ action: "on.him", principal_id: "usr_a", target: user("u_b") });
  service.log({ action: "on.herself", principal_id: "usr_a", target: user("usr_a") });
  service.log({ action: "on.a.thing", principal_id: "u_b", target: { type: "project", id: "usr_a" } });
  service.log({ action: "other", principal_id: "Usr_a" });
  await execute(service);
  return scratch;
}

const partsLeft = async (service) =>
  (await service.query()).records.toReversed().map((one) => [one.action, one.principal_id, one.target?.id]);

/** An adapter's request that began before `finish` is called. */
async function openRequest(service, principal) {
  let finish = () => {};
  const mayFinish = new Promise((resolve) => {
    finish = resolve;
  });
  const app = new Hono().use(auditHono({ service, principal: () => principal }));
  const response = app.get("/slow", (c) => mayFinish.then(() => c.text("done"))).request("/slow");
  await moment();
  return async () => {
    finish();
    await (await response).text();
    await expect.poll(async () => (await service.query({ kind: "request" })).records.length).toBe(1);
  };
}

describe("export", () => {
  test("gives the subject's own records whole, and of others' the envelope and the target", async () => {
    const { service } = await office();
    const { subject, records, executions } = await service.exportGDPRData("usr_a");
    const own = (await service.query({ principal_id: "usr_a" })).records.toReversed();
    expect(subject).toEqual({ id: "usr_a" });
    expect(records.toSpliced(1, 1)).toEqual(own);
    expect(records[1]).toEqual({
      v: 2,
      id: expect.any(String),
      time: expect.any(String),
      instance_id: "default",
      kind: "event",
      action: "on.her",
      outcome: "success",
      severity: "info",
      target: user("usr_a"),
      chain: TRAIL,
      seq: 3,
    });
    expect(executions).toMatchObject([{ action: "audit.anchor", execution: { principal_ref: "usr_a" } }]);
  });

  test("follows subjectTypes, and takes any kind of id", async () => {
    const { service } = await office({ subjectTypes: ["project"] });
    const actions = async (subject) =>
      (await service.exportGDPRData(subject)).records.map(({ action }) => action);
    expect(await actions("usr_a")).toEqual(["own", "on.him", "on.herself", "on.a.thing"]);
    service.log({ action: "numbered", principal_id: 42 });
    for (const id of [42, 42n, { toString: () => "42" }, Object.assign(Object.create(null), { id: "42" })]) {
      expect(await actions(id)).toEqual(["numbered"]);
    }
    expect(await actions("nobody")).toEqual([]);
  });

  test("does not hand over a record whose index column was edited to be the subject's", async () => {
    const { service, path } = await office();
    await service.flush();
    runSql(
      path,
      "UPDATE audit_log SET principal_key = (SELECT principal_key FROM audit_log WHERE seq = 2) WHERE seq = 6",
    );
    expect((await service.exportGDPRData("usr_a")).records).toHaveLength(4);
    await service.log({ action: "elsewhere", principal_id: "u_c", tenant_id: "acme" });
    runSql(path, "UPDATE audit_log SET tenant_key = (SELECT max(tenant_key) FROM audit_log)");
    expect((await service.exportGDPRData({ id: "usr_a", tenant_id: "acme" })).records).toEqual([]);
  });
});

describe("erasure", () => {
  test("removes the subject's parts, keeps who acted on them, and leaves a trail that verifies", async () => {
    const { service, path } = await office();
    await service.flush();
    const counts = { erased: 4, as_principal: 3, as_target: 1, executions_kept: 1 };
    expect(await eraseSubject(trailAt(path), { id: "usr_a", dryRun: true })).toEqual(counts);
    expect(await service.eraseGDPRData("usr_a")).toEqual(counts);
    expect(await partsLeft(service)).toEqual([
      ["own", undefined, undefined],
      ["on.her", "u_b", undefined],
      ["on.him", undefined, undefined],
      ["on.herself", undefined, undefined],
      ["on.a.thing", "u_b", "usr_a"],
      ["other", "Usr_a", undefined],
    ]);
    expect(await service.exportGDPRData("usr_a")).toMatchObject({ records: [], executions: { length: 1 } });
    const auditor = { checkpoint: await service.checkpoint(), publicKey: service.publicKey() };
    expect((await service.verifyChainIntegrity()).ok).toBe(true);
    expect((await service.verifyChainIntegrity(undefined, auditor)).ok).toBe(true);
  });

  test("is recorded once, by record numbers, and names nobody", async () => {
    const { service, path } = await office();
    await service.eraseGDPRData("usr_a");
    expect(await service.eraseGDPRData("usr_a")).toMatchObject({ erased: 0, executions_kept: 1 });
    const { records } = await service.query({ kind: "system", action: "audit.erased" });
    expect(records.map(({ system }) => system)).toEqual([
      {
        by: "unspecified",
        reason: "unspecified",
        chain: TRAIL,
        actor: toRuns([2, 4, 5]),
        content: toRuns([2, 3, 4, 5]),
      },
    ]);
    expect(JSON.stringify([records, runSql(path, "SELECT * FROM audit_tombstones")])).not.toContain("usr_a");
  });

  test("of the one who acted takes what the erasure of their target left", async () => {
    const { service } = await office();
    await service.eraseGDPRData("usr_a");
    expect(await service.eraseGDPRData("u_b")).toMatchObject({ erased: 2, as_principal: 2 });
    expect((await service.verifyChainIntegrity()).ok).toBe(true);
  });

  test("reaches every instance, and this process's queue", async () => {
    const { service, path } = scratchService();
    await logMany(scratchService({ path, instance: "other" }).service, 3);
    for (let index = 0; index < 900; index++) service.log({ action: "queued", principal_id: "usr_a" });
    expect((await service.eraseGDPRData("usr_a")).erased).toBe(903);
    expect(runSql(path, "SELECT seq FROM audit_log WHERE actor IS NOT NULL")).toEqual([]);
    expect((await service.verifyChainIntegrity()).ok).toBe(true);
  });

  test("reaches a request that another service stores afterwards, but no later record", async () => {
    const { service, path } = scratchService();
    await service.flush();
    const finish = await openRequest(service, "usr_a");
    await eraseSubject(trailAt(path, { secretKey: NEW_KEY, previousKeys: [SECRET_KEY] }), "usr_a");
    await finish();
    await service.log({ action: "signed.up.again", principal_id: "usr_a" });
    const [later, late] = (await service.query()).records;
    expect(later.principal_id).toBe("usr_a");
    expect(late).toMatchObject({ kind: "request", status: 200 });
    expect([late.principal_id, late.path, late.headers]).toEqual([undefined, undefined, undefined]);
    expect((await service.verifyChainIntegrity()).ok).toBe(true);
  });

  test("works on a store without seals, and on one in memory", async () => {
    const memory = createAuditService({ sink: memorySink() });
    onTestFinished(() => memory.close());
    for (const service of [scratchService({ enableChainIntegrity: false }).service, memory]) {
      await logMany(service, 3);
      expect((await service.eraseGDPRData("usr_a")).erased).toBe(3);
      expect((await service.query({ principal_id: "usr_a" })).records).toEqual([]);
    }
  });

  test("stops on its signal, leaves a trail that verifies, and can be run again", async () => {
    const { service, path } = scratchService();
    await logMany(service, 1000);
    const aborted = AbortSignal.abort();
    await expect(service.exportGDPRData("usr_a", aborted)).rejects.toMatchObject({ name: "AbortError" });
    await expect(service.eraseGDPRData("usr_a", aborted)).rejects.toMatchObject({ name: "AbortError" });
    expect(runSql(path, "SELECT * FROM audit_tombstones")).toEqual([]);

    const { signal } = new AbortController();
    signal.throwIfAborted = () => {
      if (runSql(path, "SELECT 1 FROM audit_records WHERE action = 'audit.erased'").length)
        throw aborted.reason;
    };
    await expect(service.eraseGDPRData("usr_a", signal)).rejects.toMatchObject({ name: "AbortError" });
    expect((await service.verifyChainIntegrity()).ok).toBe(true);
    expect((await service.eraseGDPRData("usr_a")).erased).toBe(600);
  });
});

describe("erasure does not vouch for the removal of another's record", () => {
  test.each([
    ["edited", (record) => record, "tampered"],
    ["rehashed", rehashed, "tampered"],
    ["stripped of its seal", (record) => without(record, "hash", "mac"), "tampered"],
    ["rehashed under an unknown key", (record) => rehashed({ ...record, key_id: "0" }), "unknown_key"],
  ])("that was made the subject's and %s", async (_name, disguise, reason) => {
    const path = await smallStore();
    const records = (await exportOf(trailAt(path))).filter(({ chain }) => chain === TRAIL);
    const { service } = scratchService({ path });
    await service.flush();
    const started = (await service.query({ kind: "system", limit: 1 })).records;
    storeChain(path, TRAIL, [
      ...records.with(2, disguise({ ...records[2], principal_id: "usr_a" })),
      ...started,
    ]);
    // The running writer goes on sealing, whatever this says.
    runSql(path, "UPDATE audit_meta SET sealed = 0");

    const refusal = { reason, message: expect.stringMatching(/but for 1 .* Record 3 of trail:default/) };
    await expect(service.eraseGDPRData("usr_a")).rejects.toMatchObject(refusal);
    const [erasure] = (await service.query({ kind: "system", action: "audit.erased" })).records;
    expect(erasure.system.actor).toEqual(toRuns([2, 4, 6, 8, 10]));
  });

  test.each([true, false])(
    "whose columns or texts were edited, with enableChainIntegrity %s",
    async (isOn) => {
      const { service, path } = scratchService({ enableChainIntegrity: isOn });
      await logMany(service, 4);
      runSql(path, "UPDATE audit_log SET ip_key = 7 WHERE seq = 2");
      runSql(path, "UPDATE audit_log SET content = '{' WHERE seq = 3");
      await expect(service.eraseGDPRData("usr_a")).rejects.toThrow(/but for 2 /);
      expect(summary(await service.verifyChainIntegrity())).toEqual(
        isOn ? ["edited_column 2", "edited 3"] : ["unsealed control: 1", "unsealed 1-5"],
      );
    },
  );
});

describe("tenants", () => {
  async function twoTenants() {
    const scratch = scratchService();
    await logMany(scratch.service, 6, (index) => ({ tenant_id: ["acme", "globex", undefined][index % 3] }));
    return scratch;
  }

  test("a bare id in several is refused before anything changes", async () => {
    const { service, path } = await twoTenants();
    const refusal = { code: "AUDIT_PLUGIN_INVALID_INPUT", reason: "ambiguous_subject" };
    await expect(service.exportGDPRData("usr_a")).rejects.toMatchObject(refusal);
    await expect(service.eraseGDPRData({ id: "usr_a" })).rejects.toMatchObject(refusal);
    expect((await service.query({ principal_id: "usr_a" })).records).toHaveLength(6);
    expect(runSql(path, "SELECT * FROM audit_tombstones")).toEqual([]);
  });

  test("an execution in another tenant counts too", async () => {
    const { service } = scratchService();
    await logMany(service, 1, () => ({ tenant_id: "acme" }));
    await execute(service, "usr_a", { tenant_id: "globex" });
    await expect(service.exportGDPRData("usr_a")).rejects.toMatchObject({ reason: "ambiguous_subject" });
    expect((await service.exportGDPRData({ id: "usr_a", tenant_id: "acme" })).executions).toEqual([]);
  });

  test("one can be named, or all asked for", async () => {
    const { service } = await twoTenants();
    const acme = { id: "usr_a", tenant_id: "acme" };
    expect(await service.exportGDPRData(acme)).toMatchObject({ subject: acme, records: { length: 2 } });
    expect((await service.eraseGDPRData(acme)).erased).toBe(2);
    expect((await service.query({ principal_id: "usr_a" })).records).toHaveLength(4);
    expect((await service.eraseGDPRData({ id: "usr_a", all_tenants: true })).erased).toBe(4);
  });

  test("a malformed subject is refused, and never widens", async () => {
    const { service } = await twoTenants();
    const hers = [
      { tenant_id: undefined },
      { tenant_id: null },
      { tenant_id: "" },
      { tenant: "acme" },
      { tenant_id: "acme", all_tenants: true },
    ];
    for (const subject of [
      undefined,
      null,
      "",
      {},
      ["usr_a"],
      ...hers.map((more) => ({ id: "usr_a", ...more })),
    ]) {
      await expect(service.eraseGDPRData(subject)).rejects.toThrow(/^Invalid subject/);
    }
  });
});

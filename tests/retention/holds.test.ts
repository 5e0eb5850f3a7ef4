import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { eraseSubject, prune, purgeTenant } from "sealtrail/internal";
import { expect, test } from "vitest";
import { execute, NEW_KEY } from "../evidence/trails.ts";
import { runSql } from "../support/raw-sqlite.ts";
import { SECRET_KEY } from "../support/scratch.ts";
import {
  actionsOf,
  afterFirstStep,
  controlOf,
  daysAgo,
  describeStores,
  expectIntact,
  ORDER,
  recordsOf,
  sqliteStore,
  times,
} from "./stores.ts";

const HELD = { reason: "held" };
const ACME = { tenant_id: "acme", ...ORDER };
const OLD = { before: daysAgo(30) };
const ALL_KINDS = ["request", "event", "execution"];

describeStores("holds and purges", (newStore) => {
  test("a tenant's hold stops pruning, erasure and purging until it is released", async () => {
    const store = newStore();
    await store.write(["acme", "globex"].map((tenant_id) => ({ tenant_id, principal_id: "u_a", days: 50 })));
    const [service, tool] = [store.service(), store.tool()];
    expect(await service.hold({ ...ACME, dryRun: true })).toMatchObject({ hold: 0 });
    expect(await service.holds()).toEqual([]);
    const placed = await service.hold(ACME);
    expect(await service.hold(ACME)).toEqual(placed);
    expect(await service.holds()).toEqual([{ hold: 1, time: expect.any(String), ...ACME }]);

    await expect(purgeTenant(tool, "acme", ORDER)).rejects.toMatchObject(HELD);
    await expect(service.eraseGDPRData({ id: "u_a", tenant_id: "acme" })).rejects.toMatchObject(HELD);
    const everywhere = { id: "u_a", all_tenants: true };
    expect(await service.eraseGDPRData({ ...everywhere, dryRun: true })).toMatchObject({
      erased: 1,
      held: 1,
    });
    await expect(service.eraseGDPRData(everywhere)).rejects.toThrow(/but for 1 that a legal hold keeps/);
    await store.write([{ tenant_id: "acme", principal_id: "u_a", days: 40 }]);
    expect(await prune(tool, OLD)).toMatchObject({ pruned: 1, kept: { held: 2 } });
    expect(await recordsOf(service, { tenant_id: "acme", principal_id: "u_a" })).toHaveLength(2);

    expect(await service.release({ ...ACME, reason: "acme has settled" })).toEqual(placed);
    expect((await prune(tool, OLD)).pruned).toBe(2);
    const kept = [await controlOf(service), [...(await tool.reader.state("hold/"))]];
    expect(JSON.stringify(kept)).not.toMatch(/acme|u_a|hold\//);
    await expectIntact(service);
  });

  test("a person's hold covers what they did, did for another, and had done to them", async () => {
    const store = newStore();
    const records = [
      { action: "own", principal_id: "u_a" },
      { action: "via", principal_id: "u_b", via: { id: "u_a" } },
      { action: "target", targets: [{ type: "patient", id: "u_a" }] },
      { action: "thing", target: { type: "invoice", id: "u_a" } },
    ];
    await store.write(records.map((record) => ({ ...record, tenant_id: "acme" })));
    const service = store.service({ subjectTypes: ["patient"] });
    await execute(service, "u_a", { tenant_id: "acme" });
    await service.hold({ principal_id: "u_a", ...ORDER });
    await expect(service.eraseGDPRData("u_a")).rejects.toMatchObject(HELD);
    await expect(service.eraseGDPRData("u_b")).rejects.toMatchObject(HELD);
    await expect(purgeTenant(store.tool(), "acme", ORDER)).rejects.toThrow(/but for 5 /);
    expect((await actionsOf(service, { text: "u_a" })).sort()).toEqual(["own", "target", "via"]);
  });

  test.each([
    ["pruning", (tool) => prune(tool, OLD).then(({ kept }) => kept.held > 0 && "held")],
    ["erasure", (tool) => eraseSubject(tool, "u_a").catch(({ reason }) => reason)],
    ["a purge", (tool) => purgeTenant(tool, "acme", ORDER).catch(({ reason }) => reason)],
  ])("a hold that is placed during %s stops it at once", async (_name, run) => {
    const store = newStore();
    await store.write(times(1100, () => ({ tenant_id: "acme", principal_id: "u_a", days: 50 })));
    const [service, tool] = [store.service(), store.tool()];
    afterFirstStep(tool, () => service.hold(ACME));
    expect(await run(tool)).toBe("held");
    expect((await controlOf(service)).map(({ action }) => action).slice(1)).toEqual(["audit.held"]);
    await expectIntact(service);
  });

  test("a hold outlasts its key's rotation and retirement", async () => {
    const store = newStore();
    await store.write([{ tenant_id: "acme", principal_id: "u_a", days: 50 }, { principal_id: "u_b" }]);
    const old = store.service();
    await old.hold(ACME);
    const [{ key_id }] = await recordsOf(old);
    await old.close();
    const rotated = store.service({
      secretKey: NEW_KEY,
      previousKeys: [SECRET_KEY],
      retention: { maxAgeDays: 30 },
    });
    expect(await rotated.applyRetentionPolicy()).toMatchObject({ pruned: 0, kept: { held: 1 } });
    await rotated.retireKey(key_id, ORDER);
    await rotated.close();

    const service = store.service({ secretKey: NEW_KEY, retention: { maxAgeDays: 30 } });
    expect(await service.holds()).toMatchObject([ACME]);
    expect(await service.applyRetentionPolicy()).toMatchObject({ pruned: 0, kept: { held: 1 } });
    expect((await service.eraseGDPRData("u_b")).erased).toBe(1);
    await service.release(ACME);
    expect((await service.applyRetentionPolicy()).pruned).toBe(1);
    await expectIntact(service);
  });

  test("a purge takes a tenant's records and finished executions from every instance, and no others", async () => {
    const store = newStore();
    const services = [store.service(), store.service({ instance: "jobs" })];
    for (const service of services) {
      for (const tenant_id of ["acme", "globex"]) {
        await execute(service, "u_a", { tenant_id });
        await service.log({ action: "note.added", tenant_id, principal_id: "u_a" });
      }
    }
    const [service] = services;
    const anchor = {
      anchor_kind: "admitted_execution",
      principal_ref: "u_a",
      operation_id: "pay",
      access: "write",
    };
    await service.executions.anchor({ ...anchor, tenant_id: "acme" });
    const checkpoint = await service.checkpoint();
    const others = await recordsOf(service, { tenant_id: "globex", kind: ALL_KINDS });
    const expected = { purged: 6, kept: { unfinished: 1 } };
    expect(await purgeTenant(store.tool(), "acme", { ...ORDER, dryRun: true })).toEqual(expected);
    expect(await controlOf(service)).toEqual([]);
    expect(await purgeTenant(store.tool(), "acme", { by: "ops", reason: "Acme left" })).toEqual(expected);

    expect(await actionsOf(service, { tenant_id: "acme", kind: ALL_KINDS })).toEqual(["audit.anchor"]);
    expect(await recordsOf(service, { tenant_id: "globex", kind: ALL_KINDS })).toEqual(others);
    expect(JSON.stringify(await controlOf(service))).not.toMatch(/acme/i);
    await store.write([{ tenant_id: "acme", principal_id: "u_late", days: 1 }]);
    expect(await recordsOf(service, { principal_id: "u_late" })).toEqual([]);
    await expectIntact(service, { checkpoint });
  });
});

test("two cases are two holds, and neither release ends the other", async () => {
  const service = sqliteStore().service();
  await service.hold(ACME);
  const second = await service.hold({ ...ACME, reason: "case 115" });
  const other = await service.hold({ ...ORDER, tenant_id: "globex" });
  await expect(service.release(ACME)).rejects.toMatchObject({ reason: "ambiguous_hold" });
  await expect(service.release({ ...ACME, hold: other.hold })).rejects.toMatchObject({ reason: "not_held" });
  await service.release({ ...ACME, hold: 1, dryRun: true });
  expect(await service.holds()).toHaveLength(3);
  await service.release({ ...ACME, hold: 1 });
  expect(await service.holds()).toEqual([second, other]);
});

test("a malformed order is refused", async () => {
  const store = sqliteStore();
  const service = store.service();
  const faults = [
    { by: undefined },
    { reason: " " },
    { tenant_id: undefined },
    { tenant_id: "" },
    { principal_id: "u_a" },
  ];
  for (const fault of faults) {
    await expect(service.hold({ ...ACME, ...fault })).rejects.toThrow(/^Invalid hold/);
    const { tenant_id, ...order } = { ...ACME, ...fault };
    await expect(purgeTenant(store.tool(), tenant_id, order)).rejects.toThrow(/^Invalid purge/);
  }
});

test("a hold stays in force when the unsealed state is deleted, and an edited one stops all removal", async () => {
  const store = sqliteStore();
  await store.write([{ tenant_id: "acme", days: 50 }]);
  const service = store.service();
  await service.hold(ACME);
  await service.hold({ ...ORDER, tenant_id: "globex" });
  runSql(store.path, "DELETE FROM audit_state WHERE name LIKE 'hold/%'");
  expect(await prune(store.tool(), OLD)).toMatchObject({ pruned: 0, kept: { held: 1 } });
  runSql(store.path, "DELETE FROM audit_log WHERE chain = 'control:' AND seq = 1");
  await expect(prune(store.tool(), OLD)).rejects.toMatchObject({ reason: "tampered" });
});

test("after a purge nothing of the tenant is in the store's files", async () => {
  const store = sqliteStore();
  const service = store.service({ spool: {} });
  const names = ["leaver", "stayer-one", "stayer-two"];
  for (let index = 0; index < 1500; index++) {
    const name = names[(index * index + (index >> 3)) % 3];
    const details = `${name}-details `.repeat(index % 50 ? 1 + (index % 17) : 100);
    const target = { type: "doc", id: `${name}-doc-${index}` };
    service.log({
      action: "note.added",
      tenant_id: `${name}-co`,
      principal_id: `${name}-user`,
      target,
      details,
    });
    if (index % 20 === 0) await execute(service, `${name}-user`, { tenant_id: `${name}-co` });
  }
  await service.eraseGDPRData("stayer-two-user");
  const folder = dirname(store.path);
  const files = () =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
      .join("\n");
  expect(files()).toContain("leaver-co");
  await service.forTenant("leaver-co").purge(ORDER);
  expect(files().match(/leaver[\w-]*/g)).toBeNull();
  expect(files()).toContain("stayer-one-details");
  await expectIntact(service);
});

import { statSync } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { auditGate, auditHono } from "sealtrail/hono";
import { eraseSubject, streamSubject } from "sealtrail/internal";
import { expect, test } from "vitest";
import { workplace } from "../cli/run.ts";
import { eventually } from "../postgres/fixtures.ts";
import { buildProgram, runProgram } from "../support/child.ts";
import { openSqlite, runSql } from "../support/raw-sqlite.ts";
import {
  afterFirstStep,
  controlOf,
  describeStores,
  expectIntact,
  recordsOf,
  sqliteStore,
  times,
} from "./stores.ts";

const user = (id) => ({ type: "user", id });

const ROLES = [
  { action: "own", principal_id: "u_a", details: "hers", days: 3 },
  { action: "via", principal_id: "u_b", via: { id: "u_a", type: "support" }, details: "his", days: 2 },
  {
    action: "member",
    principal_id: "u_b",
    target: user("u_c"),
    targets: [user("u_d"), user("u_a")],
    days: 1,
  },
];

/** A request whose body holds an address, and whose event names its owner. */
async function changeAddress(service) {
  const app = new Hono().use(auditHono({ service, principal: () => "admin" }));
  app.patch("/users/:id", async (c) => {
    c.get("audit").log({
      action: "user.changed",
      target: user(c.req.param("id")),
      details: await c.req.json(),
    });
    return c.text("done");
  });
  const init = {
    method: "PATCH",
    headers: { "content-type": "application/json" },
    body: '{"street":"Elm Road"}',
  };
  await (await app.request("/users/u_a", init)).text();
  await expect.poll(async () => (await recordsOf(service, { text: "Elm Road" })).length).toBe(2);
}

describeStores("subjects", (newStore) => {
  test("are found as via and among further targets, and get nothing of others", async () => {
    const store = newStore();
    await store.write(ROLES);
    const service = store.service();
    const { records } = await service.exportGDPRData("u_a");
    expect(records).toMatchObject([{ details: "hers" }, { via: ROLES[1].via }, { target: user("u_a") }]);
    expect(JSON.stringify(records)).not.toMatch(/u_[bcd]|"his"/);

    const request = { id: "u_a", by: "u_a", reason: "Asked by U_A, not u_ab" };
    expect(await service.eraseGDPRData(request)).toEqual({
      erased: 3,
      as_principal: 2,
      as_target: 1,
      executions_kept: 0,
    });
    const left = (await recordsOf(service)).map(({ principal_id, via, details, targets }) => [
      principal_id,
      via,
      details,
      targets,
    ]);
    expect(left.map((fields) => fields.filter(Boolean))).toEqual([[], ["his"], ["u_b"]]);
    expect(await controlOf(service)).toMatchObject([
      { system: { by: "[id]", reason: "Asked by [id], not u_ab" } },
    ]);
    await expectIntact(service);
  });

  test("can lose who acted and keep what was done, in late records too", async () => {
    const store = newStore();
    await store.write(ROLES);
    const service = store.service();
    expect(await service.eraseGDPRData({ id: "u_a", parts: ["actor"] })).toMatchObject({
      erased: 2,
      as_target: 0,
    });
    await store.write([ROLES[0]]);
    const left = (await recordsOf(service)).map(({ principal_id, details, target }) => [
      principal_id,
      details ?? target.id,
    ]);
    expect(left).toEqual([
      [undefined, "hers"],
      [undefined, "hers"],
      [undefined, "his"],
      ["u_b", "u_c"],
    ]);
    for (const parts of [[], ["envelope"], "actor"]) {
      await expect(service.eraseGDPRData({ id: "u_a", parts })).rejects.toThrow(/^Invalid subject. parts/);
    }
    await expectIntact(service);
  });

  test("take the body of a request that is still open, and that only its event ties to them", async () => {
    const store = newStore();
    const service = store.service({ recordRequestBody: true });
    const app = new Hono().use(auditHono({ service, principal: () => "admin" }));
    const answers = [];
    app.patch("/users/:id", async (c) => {
      await c.req.json();
      await c.get("audit").log({ action: "user.changed", target: user(c.req.param("id")) });
      await new Promise((resolve) => answers.push(resolve));
      return c.text("done");
    });
    const open = ["u_a", "u_b"].map(async (id) => {
      const headers = { "content-type": "application/json" };
      const body = JSON.stringify({ street: `Road of ${id}` });
      await (await app.request(`/users/${id}`, { method: "PATCH", headers, body })).text();
    });
    await eventually(() => expect(answers).toHaveLength(2));
    expect(await eraseSubject(store.tool(), "u_a")).toMatchObject({ erased: 1 });
    for (const answer of answers) answer();
    await Promise.all(open);
    await eventually(async () =>
      expect(await recordsOf(service, { kind: "request" })).toMatchObject([
        { principal_id: "admin", erased: ["content"] },
        { principal_id: "admin", body: { street: "Road of u_b" } },
      ]),
    );
    expect(await recordsOf(service, { text: "u_a" })).toEqual([]);
    await expectIntact(service);
  });

  test("lose their name in a gated request's anchor, and the execution stays", async () => {
    const service = newStore().service();
    const principal = () => ({ id: "u_b", via: { id: "u_a", type: "support", name: "Kim" } });
    const app = new Hono().use(auditHono({ service, principal }));
    await (
      await app
        .post("/pay", auditGate({ operation: "pay" }), (c) => c.text("paid"))
        .request("/pay", { method: "POST" })
    ).text();
    const named = () => recordsOf(service, { kind: ["request", "execution"], text: "Kim" });
    await expect.poll(async () => (await named()).length).toBe(2);
    expect(JSON.stringify(await service.exportGDPRData("u_a"))).not.toContain("u_b");
    expect((await service.eraseGDPRData("u_a")).erased).toBe(2);
    expect(await named()).toEqual([]);
    expect(await recordsOf(service, { kind: "execution", principal_id: "u_b" })).toHaveLength(1);
    await expectIntact(service);
  });

  test("erasing an event's target takes its request's content, also across an interruption", async () => {
    const store = newStore();
    const service = store.service({ recordRequestBody: true });
    await changeAddress(service);
    const tool = store.tool();
    afterFirstStep(tool, () => Promise.reject(new Error("crash")));
    await expect(eraseSubject(tool, "u_a")).rejects.toThrow("crash");
    await service.eraseGDPRData("u_a");
    const records = await recordsOf(service);
    expect(records.map(({ principal_id }) => principal_id)).toEqual(["admin", "admin"]);
    expect(JSON.stringify(records)).not.toMatch(/Elm Road|u_a/);
    await expectIntact(service);
  });
});

test("an export is in order and whole, though records arrive in its past meanwhile", async () => {
  const store = sqliteStore();
  const role = (index) => (index % 3 ? { principal_id: "u_a" } : {});
  await store.write(
    times(450, (index) => ({ ...role(index), target: user("u_a"), days: 1 + ((index * 7) % 450) })),
  );
  const ids = (await recordsOf(store.tool())).map(({ id }) => id);
  const exported = [];
  for await (const { id } of (await streamSubject(store.tool(), "u_a")).records) {
    if (exported.push(id) === 1) await store.write(times(30, () => ({ principal_id: "u_a", days: 20.5 })));
  }
  expect(exported.filter((id) => ids.includes(id))).toEqual(ids);
  expect(exported).toEqual([...new Set(exported)].sort());
});

test("the command exports more than its heap can hold", async () => {
  const { seed, run, cwd } = workplace();
  const details = "x".repeat(40_000);
  for (let batch = 0; batch < 4; batch++) await seed(times(500, () => ({ principal_id: "u_a", details })));
  const result = await run("subject export u_a -o out.json", { NODE_OPTIONS: "--max-old-space-size=56" });
  expect(result).toMatchObject({ code: 0, stderr: "Exported 2,000 records and 0 executions.\n" });
  expect(statSync(join(cwd, "out.json")).size).toBeGreaterThan(80_000_000);
});

test.each(["subject erase u_a --yes", "purge --tenant acme --by ops --reason left --yes"])(
  "%s reaches a journal that a killed process left",
  async (line) => {
    const { seed, json, path, cwd, env } = workplace();
    await seed([{}]);
    const program = await buildProgram(`
    import { createAuditService } from "sealtrail";
    const service = createAuditService();
    service.log({ action: "waiting", principal_id: "u_a", tenant_id: "acme", details: "erased" });
    service.log({ action: "waiting", principal_id: "u_b", details: "kept" });
    setTimeout(() => process.kill(process.pid, "SIGKILL"), 100);`);
    const lock = openSqlite(path);
    lock.exec("BEGIN IMMEDIATE");
    await runProgram(program, { cwd, env });
    lock.close();
    expect((await json(line))[0].left_in_journals).toBeUndefined();
    // Without them, only what the journal itself has lost is gone.
    runSql(path, "DELETE FROM audit_tombstones");
    await json("replay");
    expect((await json("query --action waiting")).toReversed().map(({ details }) => details)).toEqual([
      undefined,
      "kept",
    ]);
  },
);

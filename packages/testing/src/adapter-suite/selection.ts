import { assert } from "../assert.ts";
import type { Answer, Call } from "./app.ts";
import { refuse } from "./faults.ts";
import { assertFields, type Cases, eventually, route } from "./fixture.ts";

function logs({ audit }: Call): Answer {
  audit.log({ action: "thing.seen" });
  return { body: audit.status };
}

export const selection: Cases = {
  async "only the exact path is excluded"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /health")]);
    const recorded = [
      "/health%20",
      "/health-admin",
      "/users?x=/health",
      "/users/..%2Fhealth",
      "/health/",
      "/HEALTH",
    ];
    for (const target of ["/health", "/health?probe=1", ...recorded]) await client.send(`GET ${target}`);
    assert.deepEqual(
      (await trail.records(recorded.length)).map(({ path }) => path),
      recorded.map((target) => target.split("?")[0]),
    );
  },

  async "routePrefix takes whole segments, and no spelling that a router may accept escapes it"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /api/users")], { routePrefix: "/api/" });
    const recorded = ["/api", "/api/users", "/API/users", "/%61pi/users", "//api/users", "/x/../api/users"];
    for (const path of ["/", "/apiary", "/static/a%20b.png", ...recorded]) await client.send(`GET ${path}`);
    assert.deepEqual(
      (await trail.records(recorded.length)).map(({ path }) => path),
      recorded,
    );
  },

  async "events of excluded and unsampled requests are kept, with no parent"(fixture) {
    const routes = [route("GET /health", logs), route("GET /a", logs)];
    const { client, trail } = await fixture.audited(routes, { samplingRate: 0 });
    for (const line of ["GET /health", "GET /a"])
      assertFields(await client.send(line, { user: "u_a" }), { body: "not_required" });
    for (const event of await trail.records(2, "event"))
      assertFields(event, { principal_id: "u_a", ip: "127.0.0.1", parent_id: undefined });
    await trail.records(0);
  },

  async "a rate samples, and each record says it"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /a")], { samplingRate: 0.5 });
    for (let sent = 0; sent < 200; sent++) await client.send("GET /a");
    const { records } = await trail.service.query({ limit: 1000 });
    assert.ok(records.length > 55 && records.length < 145, `${records.length} of 200`);
    assert.ok(records.every((record) => record.sampling_rate === 0.5));
  },

  async "a sampling function sees the finished request, and cannot orphan an event or hide by failing"(
    fixture,
  ) {
    const seen: object[] = [];
    const routes = ["/plain", "/faulty"].map((path) => route(`GET ${path}`));
    const { client, trail } = await fixture.audited([...routes, route("GET /logs", logs)], {
      samplingRate(request) {
        seen.push(request);
        assert.notEqual(request.path, "/faulty");
        return request.outcome === "success" ? 0 : 1;
      },
    });
    for (const path of ["/plain", "/missing", "/logs", "/faulty"])
      await client.send(`GET ${path}`, { user: "u_a" });
    const records = await trail.records(3);
    assert.deepEqual(
      records.map(({ path }) => path),
      ["/missing", "/logs", "/faulty"],
    );
    assertFields(await trail.record("event"), { parent_id: records[1]?.id });
    assertFields(seen[0], {
      method: "GET",
      route: "/plain",
      status: 200,
      principal_id: "u_a",
      tenant_id: "acme",
    });
  },

  async "responses are untouched while the store fails, and writing resumes"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /a")]);
    trail.faults.set("request", refuse);
    await client.send("GET /a");
    await eventually(() => !trail.service.health().ok);
    assertFields(await client.send("GET /a"), { status: 200, body: "ok" });
    trail.faults.clear();
    await trail.records(2);
  },
};

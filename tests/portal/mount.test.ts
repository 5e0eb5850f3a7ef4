import { parse } from "csv-parse/sync";
import { Hono } from "hono";
import { AuditError } from "sealtrail";
import { auditPortal } from "sealtrail/hono";
import { partsOf, verifyNdjson } from "sealtrail/internal";
import { describe, expect, it, vi } from "vitest";
import { scratchService } from "../support/scratch.ts";
import { ADMIN, APPS, actionsOf, portalOver, SUPPORT, twoTenants } from "./portal.ts";

async function setUp(options) {
  const store = scratchService({ recordRequestBody: true });
  await twoTenants(store.service);
  const reads = async () => (await store.service.query({ action: "audit.read" })).records.reverse();
  return { ...store, reads, ...(await portalOver(store.service, options)) };
}

describe.each(Object.keys(APPS))("the portal on %s", (framework) => {
  it("serves its page, its API and a download under the mount, and nothing else", async () => {
    const { send, api } = await setUp({ framework, title: "<Acme>" });
    for (const path of ["", "/", "?text=a"]) {
      const { status, headers, body } = await send(path);
      expect([status, body], path).toEqual([200, expect.stringContaining("<title>&#60;Acme&#62;</title>")]);
      expect(headers.get("content-security-policy")).toMatch(/default-src 'none'.*frame-ancestors 'self'/);
      expect(headers.get("cache-control")).toBe("no-store");
    }
    expect(actionsOf(await api("records"))).toEqual(["member.added", "invoice.sent"]);
    const csv = parse((await send("/api/export?action_prefix=invoice")).body, { columns: true, bom: true });
    expect(csv.map(({ action }) => action)).toEqual(["invoice.sent"]);
    for (const path of [
      "/other",
      "/api/status",
      "/api/verify",
      "/api/notices",
      "/api/constructor",
      "/api/a/records",
    ]) {
      expect((await send(path)).status, path).toBe(404);
    }
    expect((await send("/api/records", { method: "POST" })).status).toBe(405);
  });

  it("answers 403 to nobody, and leaves a fault in authorize to the app", async () => {
    const authorize = vi.fn();
    const { send, reads } = await setUp({ framework, authorize });
    for (const nothing of [undefined, null, false, {}, { tenant_id: undefined }, { tenant_id: "" }]) {
      authorize.mockResolvedValue(nothing);
      for (const path of ["", "/api/records", "/api/export"]) expect((await send(path)).status).toBe(403);
    }
    const quiet = vi.spyOn(console, "error").mockImplementation(() => {});
    for (const malformed of [true, "acme", { tenant_id: "acme", prof: true }, { tenant_id: ["acme"] }]) {
      authorize.mockResolvedValue(malformed);
      expect((await send("/api/records")).status).toBe(500);
    }
    authorize.mockRejectedValue(new Error("no session store"));
    expect((await send("/api/records")).status).toBe(500);
    quiet.mockRestore();
    expect(await reads()).toEqual([]);
  });

  it("records a look with its caller and the granted tenant, also on an excluded path", async () => {
    const { service } = scratchService({ excludePaths: ["/teams/t/audit/api/records"] });
    const adapter = { principal: () => ({ ...ADMIN, via: SUPPORT }), tenant: () => "home" };
    const { api } = await portalOver(service, { framework, adapter });
    await api("records?text=private-word");
    expect((await service.query()).records).toMatchObject([
      { action: "audit.read", tenant_id: "acme", principal_id: "u_1", via: SUPPORT, ip: "127.0.0.1" },
    ]);
    const { records } = await api("records");
    expect(records.map(({ details }) => details)).toEqual([{ read: "records", filters: ["text"] }]);
  });
});

describe("what a tenant sees", () => {
  it("has no headers, bodies or seals, and of via only the type", async () => {
    const { api } = await setUp();
    for (const endpoint of ["records", "feed"]) {
      const [record] = (await api(`${endpoint}?action=invoice.sent`)).records;
      expect(record).toMatchObject({ principal_name: "Alice" });
      expect(record.via).toEqual({ type: "support" });
      expect(Object.keys(record).join()).not.toMatch(
        /\bip\b|headers|body|chain|seq|hash|mac|key_id|salt|digest/,
      );
    }
  });

  it("grows with the grant", async () => {
    const { api } = await setUp({ grant: { all_requests: true, fields: ["headers", "body", "via"] } });
    const { records } = await api("records?via_id=agent_77");
    expect(actionsOf({ records })).toEqual(["invoice.sent", "POST /things/:id"]);
    expect(records[0]).toMatchObject({
      via: SUPPORT,
      body: { note: "body-note" },
      headers: { "user-agent": "agent-header" },
    });
    expect(await api("values?field=via_id")).toEqual([
      { value: "agent_77", name: "Agent Seventy", count: 2 },
    ]);
  });

  it("includes a proof only where one is granted, and that verifies with the public key", async () => {
    const { service, send } = await setUp();
    expect((await send("/api/export?format=proof")).status).toBe(403);
    const { body } = await (await portalOver(service, { grant: { proof: true } })).send(
      "/api/export?format=proof",
    );
    expect(body).toContain("member.added");
    expect(body).not.toMatch(/globex|agent_77|body-note|agent-header/);
    const report = await verifyNdjson({ chunks: [body], complete: true }, undefined, {
      publicKey: service.publicKey(),
    });
    expect(report).toMatchObject({ ok: true, proof: { records: 2 } });
  });
});

describe("refusals", () => {
  it("name the filter at fault", async () => {
    const { send } = await setUp();
    for (const [path, status, named] of [
      ["records?status=4xx", 400, "status: expected a whole number"],
      ["records?since=yesterweek", 400, "since"],
      ["records?user=u_1", 400, "user"],
      ["records?limit=100000", 400, "limit"],
      ["records?named_only=false", 400, "named_only"],
      ["feed?after=nonsense", 400, "after"],
      ["export?format=pdf", 400, "format"],
      ["records?tenant_id=globex", 403, "tenant_id"],
      ["records?kind=execution", 403, "kind"],
      ["activity?via_id=agent_77", 403, "via_id"],
      ["values?field=via_id", 403, "via_id"],
    ]) {
      const answer = await send(`/api/${path}`);
      expect([answer.status, JSON.parse(answer.body).message], path).toEqual([
        status,
        expect.stringContaining(named),
      ]);
    }
  });

  it("come at the mount for bad options", () => {
    expect(() => auditPortal()).toThrow(/authorize/);
    expect(() => auditPortal({ authorize() {}, accent: "red; x" })).toThrow(/accent/);
  });

  it("explain a read that was cut off, and keep a store's own error from the tenant", async () => {
    const { service, send, warnings } = await setUp({ timeoutMs: 1234 });
    const query = vi.spyOn(partsOf(service).access.trail("").reader, "query");
    query.mockRejectedValueOnce(
      new AuditError("AUDIT_PLUGIN_SINK_INIT_FAILED", "late", { reason: "timeout" }),
    );
    expect(await send("/api/records")).toMatchObject({
      status: 503,
      body: expect.stringContaining("took too long"),
    });
    expect(query.mock.lastCall[0].timeout_ms).toBe(1234);
    query.mockRejectedValueOnce(new Error("/srv/audit.db is gone"));
    expect(await send("/api/records")).toMatchObject({
      status: 500,
      body: expect.not.stringContaining("/srv"),
    });
    expect(warnings.join()).toContain("/srv/audit.db is gone");
  });

  it("do not meet a look that comes while the store is being made", async () => {
    const { service, api } = await setUp();
    vi.spyOn(partsOf(service).access.trail("").reader, "query").mockRejectedValueOnce(
      new AuditError("AUDIT_PLUGIN_SINK_INIT_FAILED", "none yet", { reason: "no_store" }),
    );
    expect((await api("records")).records).toHaveLength(2);
  });

  it("keep one tenant's pile of reads from another's", async () => {
    const authorize = (c) => ({ tenant_id: c.req.header("x-team") ?? "acme" });
    const { service, send, api } = await setUp({ authorize });
    let resume = null;
    const activity = vi.spyOn(partsOf(service).access.trail("").reader, "activity");
    activity.mockReturnValueOnce(
      new Promise((resolve) => {
        resume = resolve;
      }),
    );
    const pile = Array.from({ length: 40 }, () => send("/api/activity"));
    expect((await Promise.race(pile)).status).toBe(429);
    await expect.poll(() => activity.mock.calls.length).toBe(1);
    expect((await send("/api/activity", { headers: { "x-team": "globex" } })).status).toBe(200);
    expect((await api("records")).records).toHaveLength(2);
    expect(activity).toHaveBeenCalledTimes(2);
    resume([]);
    await Promise.all(pile);
  });
});

describe("the record of looks", () => {
  it("has each listing and download, and a page's counts only when no listing came before", async () => {
    const { api, send, reads } = await setUp();
    for (const path of [
      "values?field=ip",
      "activity",
      "records",
      "activity",
      "values?field=action",
      "records",
    ])
      await api(path);
    await send("/api/export?format=ndjson");
    expect((await reads()).map(({ details }) => details)).toEqual([
      { read: "values" },
      { read: "records" },
      { read: "records" },
      { read: "export", format: "ndjson" },
    ]);
  });

  it("lets a poller come to rest", async () => {
    const { api, reads } = await setUp();
    const found = [];
    for (let poll = 0, after = ""; poll < 4; poll++) {
      const page = await api(`feed?${after}`);
      found.push(actionsOf(page));
      after = `after=${page.cursor}`;
      await reads();
    }
    expect(found).toEqual([["invoice.sent", "member.added"], ["audit.read"], [], []]);
  });

  it("is kept with no adapter too, where the service is an option", async () => {
    const { service, reads } = await setUp();
    const app = new Hono().route("/", auditPortal({ service, authorize: () => ({ tenant_id: "globex" }) }));
    expect(actionsOf(await (await app.request("/api/records")).json())).toEqual(["plan.changed"]);
    expect(await reads()).toMatchObject([{ tenant_id: "globex" }]);
  });
});

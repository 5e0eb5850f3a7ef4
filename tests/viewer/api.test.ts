import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { describe, expect, it, vi } from "vitest";
import { runSql } from "../support/raw-sqlite.ts";
import { scratchService } from "../support/scratch.ts";
import { editColumn, logAt, sendPayout, viewerOver } from "./viewer.ts";

const actionsOf = (rows) => rows.map(({ record }) => record.action);
const reasonsOf = (problems) => problems.map(({ reason }) => reason);
const rowOf = async (viewer, action) => (await viewer.api(`records?action=${action}`)).rows[0];
const detailOf = (viewer, { chain, seq }) => viewer.api(`record?chain=${chain}&seq=${seq}`);

async function threeEvents() {
  const store = scratchService();
  await logAt(store.service, [
    { at: "2026-03-09T09:00Z", action: "one", principal_id: "u_1", details: { amount: 1250 } },
    { at: "2026-03-09T14:30Z", action: "two", principal_id: "u_2", outcome: "denied" },
    { at: "2026-03-10T08:00Z", action: "three", principal_id: "u_1", target: { type: "order", id: 7 } },
  ]);
  return store;
}

describe("filters", () => {
  it("reads times as people type them, in UTC", async () => {
    const { api } = await viewerOver((await threeEvents()).path);
    for (const [query, actions] of [
      [{ since: "2026-03-10" }, ["three"]],
      [{ since: " 2026-03-09 9:01 " }, ["three", "two"]],
      [{ since: "2026-03-09t14:30:00.000z", until: "2026-03-10 08:00 UTC" }, ["two"]],
      [{ until: "2026-03-09 16:30+02:00" }, ["one"]],
      [{ target_type: "order" }, ["three"]],
      [{ target_id: "7" }, ["three"]],
      [{ outcome: "denied,failure" }, ["two"]],
    ]) {
      const { rows } = await api(`records?${new URLSearchParams(query)}`);
      expect(actionsOf(rows), JSON.stringify(query)).toEqual(actions);
    }
  });

  it("refuses what it cannot use, and never widens", async () => {
    const { send } = await viewerOver((await threeEvents()).path);
    for (const [path, named] of [
      ["records?principal=u_1", "principal"],
      ["records?principal_id=", "principal_id"],
      ["records?tenant_id=a&tenant_id=b", "twice"],
      ["records?since=03/09/2026", "since"],
      ["records?until=2026-02-30", "until"],
      ["records?since=2026-03-10&until=2026-03-09", "start before"],
      ["records?cursor=x", "cursor"],
      ["activity?outcome=fine", "outcome"],
      ["values?field=envelope", "field"],
      ["record?chain=trail:default", "seq"],
      ["ticket?format=constructor", "format"],
      ["ticket?format=csv&status=ok", "status"],
    ]) {
      const { status, body } = await send(`/api/${path}`);
      expect([status, JSON.parse(body).message], path).toEqual([400, expect.stringContaining(named)]);
    }
  });

  it("counts each record in the bucket of its time", async () => {
    const { api } = await viewerOver((await threeEvents()).path);
    const { start, bucketMs, counts, total } = await api("activity?since=2026-03-09&until=2026-03-10");
    const timesOf = (series) => series.flatMap((n, i) => (n ? new Date(start + i * bucketMs).toJSON() : []));
    expect(total).toBe(2);
    expect(timesOf(counts.success)).toEqual(["2026-03-09T09:00:00.000Z"]);
    expect(timesOf(counts.denied)).toEqual(["2026-03-09T14:30:00.000Z"]);
    expect((await api("activity?since=0001-01-01&until=9999-01-01")).buckets).toBeLessThan(160);
    expect((await api("activity?since=2999-01-01")).total).toBe(0);
  });
});

describe("one record", () => {
  it("comes with its request, events and execution, from whichever is opened", async () => {
    const { service, path } = scratchService();
    await sendPayout(service, "u_1");
    await sendPayout(service, "u_2");
    const viewer = await viewerOver(path);
    const { related } = await detailOf(viewer, (await rowOf(viewer, "payout.approved")).record);
    expect(actionsOf(related)).toEqual([
      "POST /payouts/:id",
      "audit.anchor",
      "payout.approved",
      "audit.final",
    ]);
    for (const row of related) {
      expect(row.vouchedBy).toBe("key");
      expect(await detailOf(viewer, row.record)).toEqual({ row, related, hasMoreRelated: false });
    }
  });
});

describe("verification", () => {
  it("flags an edit made after the store verified, and then counts it once", async () => {
    const { path } = await threeEvents();
    const viewer = await viewerOver(path);
    expect((await viewer.verified()).result.report.ok).toBe(true);
    editColumn(path, "one", "content", "replace(content, '1250', '12')");

    const { rows } = await viewer.api("records");
    expect(rows.map(({ vouchedBy }) => vouchedBy)).toEqual(["key", "key", undefined]);
    expect(reasonsOf((await viewer.api("status")).spotted)).toEqual(["edited"]);
    await viewer.api("verify");
    const { result, spotted } = await viewer.verified();
    expect([reasonsOf(result.report.problems), spotted]).toEqual([["edited"], []]);
  });

  it("flags the rows that only the whole store shows to be wrong", async () => {
    const { path } = await threeEvents();
    editColumn(path, "one", "principal_id", "'u_9'");
    editColumn(path, "three", "actor", "NULL, actor_salt = NULL");
    const viewer = await viewerOver(path);
    await viewer.verified();
    expect(reasonsOf((await rowOf(viewer, "one")).problems)).toEqual(["edited_column"]);
    expect(reasonsOf((await rowOf(viewer, "three")).problems)).toContain("unrecorded_erasure");
  });

  it("does not flag a recorded erasure", async () => {
    const { service, path } = await threeEvents();
    await service.eraseGDPRData({ id: "u_2" });
    const viewer = await viewerOver(path);
    const { record, vouchedBy } = await rowOf(viewer, "two");
    expect([record.principal_id, vouchedBy]).toEqual([undefined, "key"]);
    expect(await viewer.verified()).toMatchObject({ spotted: [], result: { report: { ok: true } } });
  });

  it("names a removed record, and does not show the next in its place", async () => {
    const { path } = await threeEvents();
    runSql(path, "DELETE FROM audit_entries WHERE action = 'two'");
    const viewer = await viewerOver(path);
    const [missing] = (await viewer.verified()).result.report.problems;
    expect(missing.reason).toBe("missing");
    expect((await detailOf(viewer, missing)).row).toBeUndefined();
  });

  it("vouches for nothing without a key, and still finds a plain edit", async () => {
    const { path } = await threeEvents();
    editColumn(path, "one", "content", "'{}'");
    const viewer = await viewerOver(path, { keys: {} });
    const { noKey, result } = await viewer.verified();
    expect(noKey).toContain("SEALTRAIL_SECRET_KEY");
    expect(reasonsOf(result.report.problems)).toEqual(["edited"]);
    const { rows } = await viewer.api("records");
    expect(rows.map(({ vouchedBy }) => vouchedBy)).toEqual([undefined, undefined, undefined]);
  });

  it("vouches, with a public key, only as far as the checkpoint goes", async () => {
    const { service, path } = await threeEvents();
    const proof = { checkpoint: await service.checkpoint(), publicKey: service.publicKey() };
    await service.log({ action: "later" });
    const viewer = await viewerOver(path, { keys: {}, ...proof });
    const { noKey, result } = await viewer.verified();
    expect([noKey, result.report.ok, result.report.checked - result.vouchedFor]).toEqual([
      undefined,
      true,
      1,
    ]);
    expect((await rowOf(viewer, "three")).vouchedBy).toBe("checkpoint");
    expect((await rowOf(viewer, "later")).vouchedBy).toBeUndefined();
  });

  it("answers while it runs, stops it on close, and says why it failed", async () => {
    const viewer = await viewerOver((await threeEvents()).path);
    const verify = vi.spyOn(viewer.trail, "verify").mockRejectedValueOnce(new Error("The disk is gone."));
    expect(await viewer.verified()).toMatchObject({ failure: "The disk is gone." });
    verify.mockImplementation(({ onProgress }) => new Promise(() => onProgress(2)));
    expect((await viewer.api("verify")).progress).toBe(2);
    expect((await viewer.api("records")).rows).toHaveLength(3);
    await viewer.close();
    expect(verify.mock.lastCall[0].signal.aborted).toBe(true);
  });
});

describe("downloads", () => {
  const pathOf = async (viewer, query) => `/download?ticket=${(await viewer.api(`ticket?${query}`)).ticket}`;

  async function manyEvents(count) {
    const { service, path } = scratchService();
    for (let n = 0; n < count; n++) service.log({ action: "read", principal_id: `u_${n % 2}` });
    await service.flush();
    return viewerOver(path);
  }

  it("hold the whole selection, once, in each format", async () => {
    const viewer = await manyEvents(2200);
    for (const format of ["ndjson", "ocsf", "ecs", "csv"]) {
      const { headers, body } = await viewer.send(await pathOf(viewer, `format=${format}&principal_id=u_1`));
      const records =
        format === "csv" ? parse(body, { from: 2, bom: true }).map(String) : body.trim().split("\n");
      expect([records.length, new Set(records).size], format).toEqual([1100, 1100]);
      expect(records.every((record) => record.includes("u_1"))).toBe(true);
      expect(headers["content-disposition"]).toMatch(
        new RegExp(`^attachment; filename="audit-\\w+\\.${format}`),
      );
    }
  });

  it("read no further than the client does", async () => {
    const viewer = await manyEvents(1);
    const [record] = (await viewer.trail.query()).records;
    const path = await pathOf(viewer, "format=ndjson");
    const endless = {
      records: new Array(500).fill({ ...record, path: "x".repeat(2000) }),
      cursor: record.id,
    };
    const query = vi.spyOn(viewer.trail, "query").mockImplementation(() => sleep(1, endless));
    const response = await viewer.open(path);
    const isStill = async () => query.mock.calls.length === (await sleep(300, query.mock.calls)).length;
    await expect.poll(isStill, { timeout: 5000 }).toBe(true);
    expect(query.mock.calls.length).toBeLessThan(60);
    response.destroy();
  });

  it("break off visibly when the store fails midway", async () => {
    const viewer = await manyEvents(600);
    const path = await pathOf(viewer, "format=ndjson");
    const firstPage = await viewer.trail.query({ limit: 500 });
    vi.spyOn(viewer.trail, "query").mockResolvedValueOnce(firstPage).mockRejectedValue(new Error("gone"));
    await expect(viewer.send(path)).rejects.toThrow(/aborted|hang up|ECONNRESET/);
  });
});

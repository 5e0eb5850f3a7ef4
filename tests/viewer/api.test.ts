import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { describe, expect, it, vi } from "vitest";
import { scratchFolder, scratchService } from "../support/scratch.ts";
import { tamper } from "../support/tamper.ts";
import { deleteRecord, editColumn, logAt, sendPayout, viewerOver } from "./viewer.ts";

const actionsOf = ({ records }) => records.map(({ action }) => action);
const vouchersOf = ({ checks }) => checks.map(({ vouchedBy }) => vouchedBy);
const reasonsOf = (problems) => problems.map(({ reason }) => reason);
async function rowOf(viewer, action) {
  const { records, checks } = await viewer.api(`records?action=${action}`);
  return { record: records[0], ...checks[0] };
}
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
      [{ since: "9 March 2026 14:00" }, ["three", "two"]],
      [{ until: "7d" }, ["three", "two", "one"]],
      [{ target_type: "order" }, ["three"]],
      [{ target_id: "7" }, ["three"]],
      [{ outcome: "denied,failure" }, ["two"]],
    ]) {
      const page = await api(`records?${new URLSearchParams(query)}`);
      expect(actionsOf(page), JSON.stringify(query)).toEqual(actions);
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
    const detail = await detailOf(viewer, (await rowOf(viewer, "payout.approved")).record);
    expect(actionsOf(detail)).toEqual([
      "POST /payouts/:id",
      "audit.anchor",
      "payout.approved",
      "audit.final",
    ]);
    expect(vouchersOf(detail)).toEqual(["key", "key", "key", "key"]);
    for (const [index, record] of detail.records.entries()) {
      expect(await detailOf(viewer, record)).toEqual({ ...detail, index });
    }
  });
});

describe("verification", () => {
  it("flags an edit made after the store verified, and then counts it once", async () => {
    const { path } = await threeEvents();
    const viewer = await viewerOver(path);
    expect((await viewer.verified()).result.report.ok).toBe(true);
    editColumn(path, "one", "content", "replace(content, '1250', '12')");

    expect(vouchersOf(await viewer.api("records"))).toEqual(["key", "key", undefined]);
    expect(reasonsOf((await viewer.api("status")).problems)).toEqual(["edited"]);
    await viewer.api("verify");
    const { result, problemCount } = await viewer.verified();
    expect([reasonsOf(result.report.problems), problemCount]).toEqual([["edited"], 1]);
  });

  it("flags the rows that only the whole store shows to be wrong", async () => {
    const { path } = await threeEvents();
    editColumn(path, "one", "principal_key", "9");
    const store = tamper(path);
    store.put({ ...store.entries("trail:default").at(-1), actor: null, actor_salt: null });
    store.close();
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
    expect(await viewer.verified()).toMatchObject({ problems: [], result: { report: { ok: true } } });
  });

  it("links an erasure that format 1 recorded", async () => {
    const path = join(scratchFolder(), "audit.db");
    writeFileSync(
      path,
      gunzipSync(readFileSync(new URL("../fixtures/format-1/audit.db.gz", import.meta.url))),
    );
    const keys = {
      secretKey: "format-1-fixture-key-after-the-rotation",
      previousKeys: ["format-1-fixture-key-before-rotation"],
    };
    const viewer = await viewerOver(path, { keys });
    expect((await viewer.verified()).result.report.ok).toBe(true);
    const erased = (await viewer.api("records")).records.find(
      (record) => record.actor_digest && !record.actor_salt,
    );
    const [removal] = (await detailOf(viewer, erased)).removals;
    expect(actionsOf(await detailOf(viewer, removal))).toEqual(["audit.erased"]);
  });

  it("names a removed record, and does not show the next in its place", async () => {
    const { path } = await threeEvents();
    deleteRecord(path, "two");
    const viewer = await viewerOver(path);
    const [missing] = (await viewer.verified()).result.report.problems;
    expect(missing.reason).toBe("missing");
    expect(await detailOf(viewer, missing)).toMatchObject({
      records: [],
      absence: { before: { action: "one" }, after: { action: "three" } },
    });
  });

  it("vouches for nothing without a key, and still finds a plain edit", async () => {
    const { path } = await threeEvents();
    editColumn(path, "one", "content", "'{}'");
    const viewer = await viewerOver(path, { keys: {} });
    const { noKey, result } = await viewer.verified();
    expect(noKey).toContain("SEALTRAIL_SECRET_KEY");
    expect(reasonsOf(result.report.problems)).toEqual(["edited"]);
    expect(vouchersOf(await viewer.api("records"))).toEqual([undefined, undefined, undefined]);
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

  it("vouches, with a public key, for no erasure that was made behind its back", async () => {
    const { service, path } = await threeEvents();
    await service.eraseGDPRData({ id: "u_2" });
    const proof = { checkpoint: await service.checkpoint(), publicKey: service.publicKey() };
    const viewer = await viewerOver(path, { keys: {}, ...proof });
    await viewer.verified();
    const store = tamper(path);
    const entry = store.entries("trail:default").find(({ envelope }) => envelope.includes('"three"'));
    store.put({ ...entry, actor: null, actor_salt: null });
    store.close();
    expect(vouchersOf(await viewer.api("records"))).toEqual([undefined, "checkpoint", "checkpoint"]);
  });

  it("answers while it runs, and says why it failed", async () => {
    const viewer = await viewerOver((await threeEvents()).path);
    const scan = vi
      .spyOn(viewer.trail.reader, "findDamage")
      .mockRejectedValueOnce(new Error("The disk is gone."));
    expect(await viewer.verified()).toMatchObject({ failure: "The disk is gone." });
    scan.mockReturnValue(new Promise(() => {}));
    await viewer.api("verify");
    expect((await viewer.api("records")).records).toHaveLength(3);
    expect((await viewer.api("status")).progress).toBeDefined();
    await viewer.close();
  });
});

describe("downloads", () => {
  const pathOf = async (viewer, query) =>
    `/api/download?ticket=${(await viewer.api(`ticket?${query}`)).ticket}`;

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

  /** Makes the store seem to hold a very long chain, each of whose pages is `readPage(n)`. */
  async function endless(viewer, readPage) {
    const { reader } = viewer.trail;
    const [extent] = await reader.chains();
    const scan = reader.scan.bind(reader);
    vi.spyOn(reader, "chains").mockResolvedValue([{ ...extent, last_seq: 1e9 }]);
    let pages = 0;
    return vi.spyOn(reader, "scan").mockImplementation(async (request, job) => {
      readPage?.(++pages);
      return { ...(await scan({ ...request, after: 0, through: 400 }, job)), reached: request.through };
    });
  }

  it("read no further than the client does", async () => {
    const viewer = await manyEvents(400);
    const scan = await endless(viewer);
    const response = await viewer.open(await pathOf(viewer, "format=ndjson"));
    const isStill = async () => scan.mock.calls.length === (await sleep(500, scan.mock.calls)).length;
    await expect.poll(isStill, { timeout: 15_000 }).toBe(true);
    expect(scan.mock.calls.length).toBeLessThan(100);
    response.destroy();
  });

  it("break off visibly when the store fails midway", async () => {
    const viewer = await manyEvents(400);
    await endless(viewer, (page) => {
      if (page > 10) throw new Error("gone");
    });
    await expect(viewer.send(await pathOf(viewer, "format=ndjson"))).rejects.toThrow(
      /aborted|hang up|ECONNRESET/,
    );
  });
});

import { expect, it, vi } from "vitest";
import { Key } from "../../packages/core/src/format/keys.ts";
import { extendChain } from "../../packages/core/src/format/seal.ts";
import { scratchService } from "../support/scratch.ts";
import { tamper } from "../support/tamper.ts";
import { actionsOn, describeInChromium, eventually, panelOn, textOf, verdictOn } from "./chromium.ts";
import { deleteRecord, oneDay, viewerOver } from "./viewer.ts";

const linesOn = (page) =>
  eventually(() => page.locator("tbody :is(.action a, .remark strong)").allTextContents());
const openRow = (page, text) => page.getByRole("row").filter({ hasText: text }).locator(".open").click();

/** Edits a record and gives it the hash that fits, as anyone who has the file can. */
function forge(path, from, to) {
  const store = tamper(path);
  const entry = store.entries("trail:default").find(({ content }) => content?.includes(from));
  const head = { chain: entry.chain, seq: entry.seq - 1, hash: entry.prev_hash };
  store.put(extendChain(head, { ...entry, content: entry.content.replace(from, to) }, new Key("a forger's")));
  store.close();
}

describeInChromium("the viewer's verdicts", (visit) => {
  it("is not green, with a public key, for a record that was forged after the verification", async () => {
    const { service, path } = await oneDay();
    const evidence = { checkpoint: await service.checkpoint(), publicKey: service.publicKey() };
    const page = await visit(await viewerOver(path, { keys: {}, ...evidence }));
    await eventually(() => page.getByLabel("Verified by the checkpoint").count()).toBe(5);

    forge(path, "1250", "12");
    await page.reload();
    await openRow(page, "invoice.voided");
    await textOf(panelOn(page)).toMatch(/Fails verification.*not the one that was verified.*amount12[^5]/);
    expect(await page.locator(".records").getByLabel("Verified by the checkpoint").count()).toBe(4);
    await textOf(verdictOn(page)).toBe("1 problem");
  });

  it("remembers where the store ended, also when it is verified again", async () => {
    const { path } = await oneDay();
    const viewer = await viewerOver(path);
    const page = await visit(viewer, "?panel=verification");
    await textOf(verdictOn(page)).toMatch(/records verified/);
    const { result } = await viewer.api("status");

    deleteRecord(path, "session.closed");
    await page.getByRole("button", { name: "Verify again" }).click();
    await eventually(async () => (await viewer.api("status")).result.report.checked).toBe(
      result.report.checked - 1,
    );
    await page.reload();
    await textOf(verdictOn(page)).toBe("1 problem");
    await linesOn(page).toEqual([
      "Cut off",
      "export.started",
      "order.placed",
      "invoice.voided",
      "session.opened",
    ]);
    await page.getByRole("region", { name: "Problems" }).getByRole("link").click();
    await textOf(panelOn(page)).toMatch(/Cut off.*It came after 2026-03-09 11:45:00 UTC\..*export\.started/);
  });

  it("shows a missing record in its place, unlike one that never existed", async () => {
    const { path } = await oneDay();
    deleteRecord(path, "order.placed");
    const viewer = await viewerOver(path);
    const page = await visit(viewer);
    await linesOn(page).toEqual([
      "session.closed",
      "export.started",
      "Missing",
      "invoice.voided",
      "session.opened",
    ]);
    await openRow(page, "Missing");
    await textOf(panelOn(page)).toMatch(
      /Missing.*after 2026-03-09 10:15:00 UTC and before 2026-03-09 11:45:00 UTC/,
    );
    await page.getByRole("link", { name: "Show that time in the table" }).click();
    await linesOn(page).toEqual(["export.started", "Missing", "invoice.voided"]);

    await page.goto(`${viewer.origin}/?chain=trail:default&seq=999`);
    await textOf(panelOn(page)).toContain("There is no such record");
  });

  it("says when, by whom and why a record was erased or removed, and marks holds", async () => {
    const { service, path } = await oneDay();
    await service.log({ action: "gone", tenant_id: "t_1" });
    const [{ chain, seq }] = (await service.query({ action: "gone" })).records;
    await service.eraseGDPRData({ id: "u_2077", by: "privacy-team", reason: "request 81" });
    await service.forTenant("t_1").purge({ by: "billing", reason: "account closed" });
    await service.hold({ principal_id: "u_1042", by: "counsel", reason: "a dispute" });
    const viewer = await viewerOver(path);
    const page = await visit(viewer);
    await textOf(verdictOn(page)).toMatch(/records verified/);
    await linesOn(page).toEqual(expect.arrayContaining(["Hold placed", "Records removed", "Fields erased"]));

    await openRow(page, "order.placed");
    await textOf(panelOn(page)).toMatch(
      /Verified by the key.*erased.*On 20.* UTC by privacy-team: request 81/,
    );
    await page.getByRole("link", { name: "Open the record of that" }).click();
    await textOf(panelOn(page)).toMatch(/^audit\.erased/);
    await page.goto(`${viewer.origin}/?chain=${chain}&seq=${seq}`);
    await textOf(panelOn(page)).toMatch(/was removed.*by billing: account closed/);
  });

  it("keeps an acknowledged finding in sight", async () => {
    const { service, path } = await oneDay();
    deleteRecord(path, "order.placed");
    await service.acknowledge({ by: "ops", reason: "a restore" });
    const page = await visit(await viewerOver(path));
    await linesOn(page).toEqual(expect.arrayContaining(["Findings acknowledged", "Missing"]));
    await textOf(verdictOn(page)).toMatch(/records verified/);
    await page.getByRole("link", { name: "1 acknowledged finding" }).click();
    await textOf(page.getByRole("region", { name: "Acknowledged" })).toMatch(/Missing.*by ops: a restore/);
  });

  it("calls an early refusal refused", async () => {
    const { service, path } = scratchService();
    await service.executions.anchor({ anchor_kind: "early_refusal", stage: "authentication" });
    const page = await visit(await viewerOver(path), "?kind=execution");
    await openRow(page, "audit.anchor");
    await textOf(panelOn(page)).toContain("It was refused at authentication");
    expect(await panelOn(page).textContent()).not.toMatch(/admitted|Incomplete/);
  });

  it("warns when the server hangs", async () => {
    const viewer = await viewerOver((await oneDay()).path);
    const page = await visit(viewer, "?live=on", { prepare: (page) => page.clock.install() });
    await textOf(verdictOn(page)).toMatch(/records verified/);
    await actionsOn(page).toHaveLength(5);

    const never = () => new Promise(() => {});
    const chains = vi.spyOn(viewer.trail.reader, "chains").mockImplementation(never);
    vi.spyOn(viewer.trail.reader, "scan").mockImplementation(never);
    await Promise.all([page.waitForRequest(/api\/record\?/), openRow(page, "order.placed")]);
    await eventually(() => chains.mock.calls.length).toBeGreaterThan(0);
    await page.clock.fastForward(9000);
    await textOf(verdictOn(page)).toBe("Disconnected");
    await textOf(page.locator("#live")).toBe("Live is interrupted");
    await textOf(panelOn(page)).toContain("Connection lost");
  });
});

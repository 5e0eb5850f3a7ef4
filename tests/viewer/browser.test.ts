import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { describePostgres } from "../support/postgres.ts";
import { scratchFolder, scratchService } from "../support/scratch.ts";
import { actionsOn, describeInChromium, eventually, panelOn, textOf, type, verdictOn } from "./chromium.ts";
import {
  DAY,
  editColumn,
  logAt,
  oneDay,
  postgresService,
  sendPayout,
  sqliteService,
  viewerOver,
  withAction,
} from "./viewer.ts";

const MARKUP = `<img src=x onerror="window.ran=1"><script>window.ran=1</script>`;

/** What must hold over every store. `open` gives a service, its store, and a way to run SQL on it. */
function itInvestigates(visit, open) {
  it("finds what one user did in a time range, and keeps that in the address", async () => {
    const { service, store } = open();
    await logAt(service, DAY);
    const viewer = await viewerOver(store);
    const page = await visit(viewer);
    await actionsOn(page).toHaveLength(5);

    await type(page, "Search", "principal:u_1042 ");
    await type(page, "From (UTC)", "2026-03-09 10:00");
    await type(page, "Before (UTC)", "2026-03-09 12:00");
    await actionsOn(page).toEqual(["export.started", "invoice.voided"]);
    await textOf(page.locator(".legend")).toBe("success1denied1");
    expect(page.url()).toContain("principal_id=u_1042&since=");
    expect(page.url()).not.toContain(viewer.token);

    await page.reload();
    await actionsOn(page).toEqual(["export.started", "invoice.voided"]);
    await page.goBack();
    await actionsOn(page).toEqual(["session.closed", "export.started", "invoice.voided"]);
  });

  it("flags a tampered record, and leads to it from the verdict", async () => {
    const { service, store, schema, sql } = open();
    await logAt(service, DAY);
    await sql(
      `UPDATE ${schema}.audit_log SET content = replace(content, '1250', '12') WHERE ${withAction("invoice.voided", schema)}`,
    );
    const page = await visit(await viewerOver(store));

    await textOf(verdictOn(page)).toBe("1 problem");
    const flagged = page.getByRole("row").filter({ has: page.getByLabel("Fails verification") });
    expect(await flagged.locator(".action").allTextContents()).toEqual(["invoice.voided"]);
    expect(await page.getByLabel("Verified by the key").count()).toBe(4);

    await verdictOn(page).click();
    await page.getByRole("region", { name: "Problems" }).getByRole("link").click();
    await textOf(panelOn(page)).toMatch(/^invoice\.voided.*Fails verification.*amount12[^5]/);
  });

  it("shows markup and hidden characters as text", async () => {
    const { service, store } = open();
    const principal_id = "u_1042\u202e\n\0";
    const target = { type: MARKUP, id: "javascript:window.ran=1" };
    await service.log({
      action: "note.added",
      principal_id,
      tenant_id: MARKUP,
      target,
      details: { [MARKUP]: MARKUP },
    });
    await service.log({ action: "other", principal_id: "u_1042" });
    const page = await visit(await viewerOver(store, { label: MARKUP }));

    await page.getByRole("link", { name: /U\+202E/ }).click({ position: { x: 5, y: 5 } });
    await actionsOn(page).toEqual(["note.added"]);
    await page.locator("td.tenant a").click({ position: { x: 5, y: 5 } });
    await page.locator("td.object a").dispatchEvent("click");
    await page.locator("td.time a").click();
    await textOf(page.getByRole("region", { name: "Details" })).toBe(`Details${MARKUP}${MARKUP}`);
    await textOf(page.getByRole("region", { name: "Who" })).toContain("u_1042U+202E\\nU+0000");
    await textOf(page.locator(".store")).toBe(MARKUP);
    await actionsOn(page).toEqual(["note.added"]);
    expect(await page.locator("body script, img[src=x]").count()).toBe(0);
    expect(await page.content()).not.toContain("\u202e");
    expect(await page.evaluate("window.ran")).toBeUndefined();
  });
}

describeInChromium("the viewer in Chromium", (visit) => {
  itInvestigates(visit, sqliteService);
  describePostgres("over PostgreSQL", (postgres) => itInvestigates(visit, () => postgresService(postgres)));

  it("pages, and downloads all pages of the selection", async () => {
    const { service, path } = scratchService();
    for (let n = 0; n < 260; n++) service.log({ action: `step.${n}`, tenant_id: n < 250 ? "t_1" : "t_2" });
    await service.flush();
    const page = await visit(await viewerOver(path), "?tenant_id=t_1");
    const first = page.locator("td.action").first();
    for (const [button, action] of [
      ["Older", "step.199"],
      ["Older", "step.149"],
      ["Newer", "step.199"],
    ]) {
      await page.getByRole("button", { name: button }).click();
      await textOf(first).toBe(action);
    }
    await page.getByRole("button", { name: "Download" }).click();
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("NDJSON").click()]);
    expect(
      readFileSync(await download.path(), "utf8")
        .trim()
        .split("\n"),
    ).toHaveLength(250);
    await type(page, "Search", "tenant:t_2");
    await textOf(first).toBe("step.259");
  });

  it("tails new records that match, from an empty store", async () => {
    const { service, path } = scratchService();
    await service.flush();
    const page = await visit(await viewerOver(path));
    await page.getByText("No requests or events yet").waitFor();
    await type(page, "Search", "user:u_1042");
    await page.getByText("No records match").waitFor();
    await page.getByRole("button", { name: "Live" }).click();
    for (const [index, action] of ["first", "second"].entries()) {
      service.log({ action: "other", principal_id: "u_2077" });
      await service.log({ action, principal_id: "u_1042" });
      await actionsOn(page).toEqual(["second", "first"].slice(1 - index));
    }
    await textOf(page.locator(".legend")).toBe("success2");
  });

  it("works by keyboard, from a request to its event and execution", async () => {
    const { service, path } = await oneDay();
    await sendPayout(service);
    const page = await visit(await viewerOver(path));
    await actionsOn(page).toHaveLength(7);
    for (const key of ["j", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await eventually(() => page.locator(".timeline .grow").allTextContents()).toEqual([
      "POST /payouts/:id",
      "audit.anchor",
      "payout.approved",
      "audit.final",
    ]);
    await page.keyboard.press("j");
    await textOf(panelOn(page).getByRole("heading").first()).toBe("session.closed");
    await page.keyboard.press("Escape");
    await panelOn(page).waitFor({ state: "detached" });
    expect(await page.locator(":focus").textContent()).toBe("2026-03-09 16:00:00.000");
    await page.keyboard.press("/");
    await page.keyboard.type("u_2077\n");
    await actionsOn(page).toEqual(["order.placed"]);
  });

  it("leads to a gap and to an incomplete execution", async () => {
    const { service, path } = scratchService({ queue: { maxRecords: 2 }, spool: false });
    await service.executions.anchor({
      principal_ref: "u_1042",
      operation_id: "payout.create",
      access: "write",
    });
    await Promise.allSettled(Array.from({ length: 20 }, () => service.log({ action: "flood" })));
    await service.close();
    const page = await visit(await viewerOver(path));
    await page.getByRole("link", { name: "1 gap" }).click();
    await page.getByRole("link", { name: /records never stored/ }).click();
    await textOf(panelOn(page)).toMatch(/^audit\.gap.*queue_full/);
    await page.getByRole("link", { name: "1 incomplete execution" }).click();
    await page.getByRole("link", { name: /payout\.create/ }).click();
    await textOf(panelOn(page)).toMatch(/^audit\.anchor.*Incomplete execution/);
  });

  it("shows a record whose fields were replaced with nonsense", async () => {
    const { path } = await oneDay();
    const actor = { principal_id: {}, principal_name: [1], via: 7, ip: null };
    editColumn(
      path,
      "session.closed",
      "actor",
      `'${JSON.stringify(actor)}', content = '{"target":7,"targets":{"a":1},"details":{"before":[]}}'`,
    );
    editColumn(
      path,
      "export.started",
      "rest",
      `'{"parent_id":1,"audit_ref":{},"execution":null,"erased":3}'`,
    );
    const page = await visit(await viewerOver(path));
    await eventually(() => page.getByLabel("Fails verification").count()).toBe(2);
    await page.locator("td.mark").first().click();
    await textOf(panelOn(page)).toMatch(/^session\.closed.*Fails verification/);
  });

  it("says that nothing is verified when there is no key", async () => {
    const page = await visit(await viewerOver((await oneDay()).path, { keys: {} }));
    await textOf(verdictOn(page)).toBe("No key: not verified");
    expect(await page.getByLabel("Not verified").count()).toBe(5);
  });

  it("explains a bad filter, an unreadable store, a wrong token and a stopped viewer", async () => {
    const viewer = await viewerOver((await oneDay()).path);
    const page = await visit(viewer, "?user=u_1042");
    await textOf(page.getByRole("alert")).toContain("user: there is no such filter");
    await page.getByRole("alert").getByRole("button", { name: "Clear filters" }).click();
    await actionsOn(page).toHaveLength(5);

    await page.goto(`${viewer.origin}/#token=wrong`);
    await page.getByText("This page needs its link").waitFor();
    await page.goto(viewer.url);
    await textOf(verdictOn(page)).toMatch(/records verified/);
    await viewer.close();
    await textOf(verdictOn(page)).toBe("Disconnected");

    const absent = await visit(await viewerOver(join(scratchFolder(), "absent.db")));
    await textOf(absent.getByRole("alert")).toContain("absent.db");
  });
});

import { expect, it } from "vitest";
import { request } from "../portal/portal.ts";
import { scratchService } from "../support/scratch.ts";
import {
  actionsOn,
  countOn,
  describeInChromium,
  eventually,
  panelOn,
  textOf,
  type,
  verdictOn,
} from "./chromium.ts";
import { oneDay, viewerOver } from "./viewer.ts";

const MORNING = "?since=2026-03-09+08:00&until=2026-03-09+18:00";
const clear = (page) => page.getByRole("search").getByRole("button", { name: "Clear filters" }).click();

async function signIns() {
  const { service, path } = scratchService();
  const named = (action, more) => (audit) => audit.set({ action, ...more });
  for (const ip of ["203.0.113.1", "2001:db8::7", "2001:db8::7"]) {
    await request(service, { ip, path: "/things/login" }, named("sign_in", { outcome: "denied" }));
  }
  for (let n = 0; n < 3; n++)
    await request(service, { ip: "203.0.113.1", path: "/things/login" }, named("sign_in"));
  await request(
    service,
    { path: "/things/77" },
    named("invoice.sent", { target: { type: "invoice", id: "inv_77" } }),
  );
  await service.flush();
  return { service, viewer: await viewerOver(path) };
}

describeInChromium("searching in the viewer", (visit) => {
  it("finds an object's id, an address, a request id and a path from the first screen", async () => {
    const { service, viewer } = await signIns();
    const [{ id, request_id = id }] = (await service.query({ limit: 1 })).records;
    const page = await visit(viewer);
    for (const [text, actions] of [
      ["INV_77", ["invoice.sent"]],
      ["2001:db8::7", ["sign_in", "sign_in"]],
      [request_id, ["invoice.sent"]],
      ["/things/77", ["invoice.sent"]],
      ["ip:203.0.113.1 outcome:denied", ["sign_in"]],
      ["action:inv*", ["invoice.sent"]],
    ]) {
      await type(page, "Search", text);
      await actionsOn(page).toEqual(actions);
      await clear(page);
      await actionsOn(page).toHaveLength(7);
    }
    await page.getByRole("link", { name: "/things/login" }).first().click();
    await actionsOn(page).toHaveLength(6);
    expect(new URL(page.url()).search).toBe("?path=%2Fthings%2Flogin");
  });

  it("tells which address failed to sign in most, and suggests keys and values", async () => {
    const page = await visit((await signIns()).viewer);
    await page.getByLabel("Search", { exact: true }).fill("outc");
    for (const option of ["outcome:", "denied"])
      await page.getByRole("listbox").getByRole("option", { name: option }).click();
    await page.getByLabel("Count by").selectOption("Address");
    const top = page.getByRole("region", { name: "Top values" }).getByRole("link");
    await eventually(() => top.allInnerTexts()).toEqual(["2001:db8::7\n2", "203.0.113.1\n1"]);
    await top.first().click();
    await countOn(page).toBe("2 records");
  });

  it("shows a change as before and after, with types told apart, above a long request's events", async () => {
    const { service, path } = scratchService();
    await request(service, {}, (audit) => {
      for (let n = 0; n < 250; n++) audit.log({ action: "row.imported" });
      const before = { role: "member", limit: "100", password: "a", address: { city: "Oslo" } };
      audit.log({
        action: "changed",
        before,
        after: { role: "billing", limit: 100, password: "b", address: {} },
      });
    });
    await service.flush();
    const page = await visit(await viewerOver(path));
    await page.locator(".open").first().click();
    await eventually(async () =>
      (await panelOn(page).locator(".changes li").allTextContents()).sort(),
    ).toEqual([
      "address.city: Oslo → not set",
      'limit: "100" → 100',
      "password: [REDACTED] → [REDACTED]",
      "role: member → billing",
    ]);
    await type(page, "Search", "kind:request");
    await actionsOn(page).toEqual(["POST /things/:id"]);
    await page.locator(".open").click();
    await textOf(panelOn(page)).toMatch(/^POST/);
    expect((await page.getByRole("region", { name: "What" }).boundingBox()).y).toBeLessThan(400);
  });

  it("keeps count and rows in step, and leads back to the page that was left", async () => {
    const { service, path } = scratchService();
    const log = (from, to) =>
      Promise.all(Array.from({ length: to - from }, (_, n) => service.log({ action: `step.${from + n}` })));
    await log(0, 160);
    const page = await visit(await viewerOver(path));
    const first = page.locator("td.action").first();
    await textOf(verdictOn(page)).toMatch(/verified/);
    await eventually(() => page.getByLabel("Verified by the key").count()).toBe(50);
    await page.getByRole("button", { name: "Older" }).click();
    await textOf(first).toBe("step.109");
    await log(160, 194);

    for (const [button, action, total] of [
      ["Older", "step.59", 160],
      ["Newer", "step.109", 160],
      ["Newer", "step.159", 160],
      ["Newest", "step.193", 194],
    ]) {
      await page.getByRole("button", { name: button }).click();
      await textOf(first).toBe(action);
      await page.reload();
      await textOf(first).toBe(action);
      await countOn(page).toBe(`${total} records`);
      await textOf(page.locator(".legend")).toBe(`success${total}`);
    }
  });

  it("picks the range that was dragged, also if the drag ends below the bars or is a swipe", async () => {
    const page = await visit(await viewerOver((await oneDay()).path), MORNING, { hasTouch: true });
    const { x, y, width, height } = await page.locator(".plot svg").boundingBox();
    await page.mouse.move(x + width * 0.205, y + 30);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.305, y + height + 3, { steps: 5 });
    await page.mouse.up();
    await actionsOn(page).toEqual(["order.placed", "invoice.voided"]);
    expect(await page.getByLabel("From (UTC)").inputValue()).toBe("2026-03-09 10:00:00");
    expect(await page.getByLabel("Before (UTC)").inputValue()).toBe("2026-03-09 11:05:00");

    await page.goBack();
    await countOn(page).toBe("5 records");
    const device = await page.context().newCDPSession(page);
    for (const [type, share] of [
      ["touchStart", 0.35],
      ["touchMove", 0.4],
      ["touchMove", 0.5],
      ["touchEnd"],
    ]) {
      await device.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: share ? [{ x: x + width * share, y: y + 30 }] : [],
      });
    }
    await actionsOn(page).toEqual(["export.started"]);
    await countOn(page).toBe("1 record");
  });

  it("keeps the Before filter under Live, takes the command's times, and cancels on Escape", async () => {
    const { service, path } = await oneDay();
    await service.log({ action: "today" });
    const page = await visit(await viewerOver(path), "?until=2026-03-09+10:00");
    await page.getByRole("button", { name: "Live" }).click();
    await page.getByText("Live shows nothing past the Before filter").waitFor();
    await actionsOn(page).toEqual(["session.opened"]);
    await clear(page);

    await type(page, "From (UTC)", "7d");
    await actionsOn(page).toEqual(["today"]);
    for (const label of ["From (UTC)", "Search"]) {
      await page.getByLabel(label, { exact: true }).fill("2020-01-01");
      for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
    }
    expect(new URL(page.url()).search).toBe("?live=on&since=7d");
  });

  it("gives a way out of a bad status and a cut cursor", async () => {
    const viewer = await viewerOver((await oneDay()).path);
    for (const [search, message] of [
      ["?status=4xx", "status: expected a whole number, such as 404."],
      ["?cursor=01a2cf83-f52e", "The link may have been cut short."],
    ]) {
      const page = await visit(viewer, search);
      await textOf(page.getByRole("alert")).toContain(message);
      await page.getByRole("alert").getByRole("button").click();
      await actionsOn(page).toHaveLength(5);
    }
  });

  it("is not locked by an old link in another tab, and works without storage", async () => {
    const viewer = await viewerOver((await oneDay()).path);
    const page = await visit(viewer);
    await actionsOn(page).toHaveLength(5);
    const other = await page.context().newPage();
    await other.goto(`${viewer.origin}/#token=old`);
    await other.getByText("This page needs its link").waitFor();

    const block = () =>
      Object.defineProperty(window, "localStorage", {
        get: () => {
          throw new Error("blocked");
        },
      });
    for (const tab of [
      page,
      await visit(viewer, "", { prepare: (blocked) => blocked.addInitScript(block) }),
    ]) {
      await type(tab, "Search", "u_2077");
      await tab.reload();
      await actionsOn(tab).toEqual(["order.placed"]);
    }
  });

  it.each([
    [844, 390],
    [640, 400],
    [375, 667],
  ])("has its rows, findings and focus within reach at %ix%i", async (width, height) => {
    const { service, path } = await oneDay();
    await service.executions.anchor({ principal_ref: "u_1", operation_id: "pay", access: "write" });
    const page = await visit(await viewerOver(path), "", { viewport: { width, height } });
    await page.getByRole("link", { name: "1 incomplete execution" }).waitFor();
    await page.locator(".open").last().click();
    await textOf(panelOn(page)).toMatch(/^session\.opened/);
    await page.keyboard.press("Escape");
    await textOf(page.locator(":focus")).toBe("2026-03-09 08:00:00.000");
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
  });
});

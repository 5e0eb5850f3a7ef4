import axe from "axe-core";
import { expect, it } from "vitest";
import { ADMIN, portalOver, SUPPORT, twoTenants } from "../portal/portal.ts";
import { describePostgres } from "../support/postgres.ts";
import { describeInChromium, eventually, panelOn, textOf, verdictOn } from "../viewer/chromium.ts";
import { DAY, logAt, postgresService, sqliteService, viewerOver, withAction } from "../viewer/viewer.ts";

const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
  "dark desktop": { viewport: { width: 1280, height: 800 }, colorScheme: "dark" },
  "desktop at 200%": { viewport: { width: 640, height: 400 }, deviceScaleFactor: 2 },
  phone: { viewport: { width: 360, height: 740 }, hasTouch: true },
  "phone on its side": { viewport: { width: 844, height: 390 }, hasTouch: true },
};

/** A store with a gap, a break, a missing record and an edited one. */
async function damaged(open) {
  const { service, store, schema, sql } = open({ queue: { maxRecords: 20 }, spool: false });
  const remove = (action) => sql(`DELETE FROM ${schema}.audit_log WHERE ${withAction(action, schema)}`);
  await logAt(
    service,
    DAY.map((event) => ({ ...event, tenant_id: "acme" })),
  );
  await Promise.allSettled(Array.from({ length: 30 }, () => service.log({ action: "flood" })));
  await service.flush().catch(() => {});
  await twoTenants(service);
  await service.log({ action: "last" });
  await remove("last");
  const change = { before: { role: "member" }, after: { role: "billing" }, outcome: "failure" };
  await service.log({
    action: "role.changed",
    tenant_id: "acme",
    principal: { ...ADMIN, via: SUPPORT },
    ...change,
  });
  await remove("order.placed");
  await sql(`UPDATE ${schema}.audit_log SET content = '{}' WHERE ${withAction("invoice.voided", schema)}`);
  return { service, store };
}

async function expectUsable(page) {
  await eventually(() => page.locator("[aria-busy=true], .skeleton").count()).toBe(0);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html}`))).toEqual(
    [],
  );
  expect(await page.evaluate("document.documentElement.scrollWidth <= innerWidth")).toBe(true);
}

async function tabTo(page, selector) {
  for (let tabs = 0; (await page.locator(`${selector}:focus`).count()) === 0; tabs++) {
    expect(tabs, `Tab never reached ${selector}`).toBeLessThan(100);
    await page.keyboard.press("Tab");
  }
}

/** Goes through the list, the suggestions, the downloads, a record and an error, by keyboard alone. */
async function walk(page) {
  await page.locator(".top a").first().waitFor();
  await expectUsable(page);
  await tabTo(page, "#search");
  await page.keyboard.type("action:role");
  await page.getByRole("listbox").getByRole("option").waitFor();
  await page.keyboard.press("ArrowDown");
  await expectUsable(page);
  await page.keyboard.press("Enter");
  await eventually(() => page.locator("tbody .action").count()).toBe(1);

  await tabTo(page, "[popovertarget=download]");
  await page.keyboard.press("Enter");
  await expectUsable(page);
  await page.keyboard.press("Escape");

  await tabTo(page, ".open");
  while (await page.locator(".marker .open:focus").count()) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await textOf(panelOn(page)).toContain("role: member → billing");
  await expectUsable(page);
  await page.keyboard.press("Escape");
  await page.locator(".open:focus").waitFor();
  const { y, height } = await page.locator(".open:focus").boundingBox();
  expect(y + height).toBeLessThanOrEqual(page.viewportSize().height);

  await page.keyboard.press("/");
  await page.keyboard.type("status:4xx\n");
  await page.getByRole("alert").waitFor();
  await expectUsable(page);
}

function itServesEveryone(visit, open) {
  it.each(Object.keys(SCREENS))("the owner's view, on a %s", async (screen) => {
    const page = await visit(await viewerOver((await damaged(open)).store), "", SCREENS[screen]);
    await textOf(verdictOn(page)).toMatch(/^\d+ problems$/);
    await eventually(() => page.locator(".remark strong").allTextContents()).toEqual(
      expect.arrayContaining(["Missing", "Chain found changed", expect.stringMatching(/never stored/)]),
    );
    await page.keyboard.press("v");
    await textOf(panelOn(page)).toMatch(/Problems.*Missing.*Gaps/);
    await expectUsable(page);
    await page.keyboard.press("Escape");
    await walk(page);
  });

  it.each(Object.keys(SCREENS))("the portal, on a %s, with a pale accent", async (screen) => {
    const portal = await portalOver((await damaged(open)).service, {
      accent: "#ffe066",
      grant: { proof: true },
    });
    await walk(await visit(portal, "", SCREENS[screen]));
  });
}

describeInChromium("both pages, on a damaged store", (visit) => {
  itServesEveryone(visit, sqliteService);
  describePostgres("over PostgreSQL", (postgres) =>
    itServesEveryone(visit, (options) => postgresService(postgres, options)),
  );
});

import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { describePostgres } from "../support/postgres.ts";
import { actionsOn, countOn, describeInChromium, eventually, panelOn, textOf } from "../viewer/chromium.ts";
import { logAt, postgresService, sqliteService } from "../viewer/viewer.ts";
import { ADMIN, portalOver, SUPPORT } from "./portal.ts";

const MARKUP = `"><img src=x onerror="window.ran=1">`;
const BOB = { type: "user", id: "u_2", name: "Bob" };
const labels = { "member.role_changed": "Changed a role" };
/** Without the page's own looks, which are recorded as of now. */
const PAST = "?until=2026-12-01";

async function setUp(open = sqliteService, options = {}) {
  const { service } = open();
  const acme = { tenant_id: "acme", principal: ADMIN };
  await logAt(service, [
    { ...acme, at: "2026-03-08T10:00Z", action: "invoice.sent", principal: BOB, outcome: "denied" },
    // The next day in Kolkata.
    {
      ...acme,
      at: "2026-03-09T20:00Z",
      action: "member.role_changed",
      principal: { ...ADMIN, via: SUPPORT },
      target: BOB,
      before: { role: "member" },
      after: { role: "billing" },
    },
    { at: "2026-03-09T21:00Z", action: "other.thing", tenant_id: "globex", principal: ADMIN },
  ]);
  return { service, portal: await portalOver(service, { labels, ...options }) };
}

function itTellsTheStory(visit, open) {
  it("says who did what to which thing, in names and in the reader's time zone", async () => {
    const { portal } = await setUp(open, { title: "Team history" });
    const page = await visit(portal, PAST);
    await eventually(async () =>
      (await page.locator("tbody tr").allInnerTexts()).map((row) => row.replace(/\s+/g, " ").trim()),
    ).toEqual([
      expect.stringMatching(/^Tuesday,? 10 March 2026$/),
      "01:30:00 Alice via support Changed a role user Bob role: member → billing",
      expect.stringMatching(/^Sunday,? 8 March 2026$/),
      "15:30:00 Bob Invoice sent Denied",
    ]);
    await textOf(page.getByRole("banner")).toMatch(
      /^Team historyTimes are in Asia\/(Kolkata|Calcutta) \(GMT\+5:30\)$/,
    );
    await countOn(page).toBe("2 records");

    await page.getByLabel("From", { exact: true }).fill("2026-03-10");
    await page.getByLabel("To", { exact: true }).fill("2026-03-10");
    await actionsOn(page).toEqual(["Changed a role"]);
    await page.getByRole("button", { name: "Download" }).click();
    expect(await page.getByText("Proof").count()).toBe(0);
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("CSV").click()]);
    const csv = parse(readFileSync(await download.path()), { columns: true, bom: true });
    expect(csv).toMatchObject([{ action: "member.role_changed" }]);
  });
}

describeInChromium("the portal in Chromium", (visit) => {
  itTellsTheStory(visit, sqliteService);
  describePostgres("over PostgreSQL", (postgres) => itTellsTheStory(visit, () => postgresService(postgres)));

  it("works by keyboard alone on a phone, with suggestions by name", async () => {
    const page = await visit((await setUp()).portal, PAST, { viewport: { width: 360, height: 640 } });
    await actionsOn(page).toHaveLength(2);
    await page.keyboard.press("Tab");
    await page.keyboard.type("ali");
    await page.getByRole("listbox").getByRole("option", { name: "Alice" }).waitFor();
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    await actionsOn(page).toEqual(["Changed a role"]);
    await page.getByRole("link", { name: /Person\s*Alice/ }).waitFor();

    for (let tabs = 0; tabs < 40 && !(await page.locator(".open:focus").count()); tabs++)
      await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await textOf(panelOn(page)).toMatch(/^Changed a role.*role: member → billing.*Alice via support/);
    await page.keyboard.press("Escape");
    await textOf(page.locator(":focus")).toBe("01:30:00");
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(360);
  });

  it("works in a frame beside helmet, shows its own looks as one line, and gives a granted proof", async () => {
    const { portal } = await setUp(sqliteService, {
      framework: "express",
      grant: { proof: true },
      accent: "#0f766e",
    });
    for (let look = 0; look < 3; look++) await portal.api("records");
    const page = await visit({ ...portal, url: `${portal.origin}/frame` });
    const frame = page.frameLocator("iframe");
    await actionsOn(frame).toEqual(["Viewed the audit log", "Changed a role", "Invoice sent"]);
    await textOf(frame.locator(".look .what")).toContain("3 times");
    await countOn(frame).toBe("5 records");
    await frame.getByRole("button", { name: "Download" }).click();
    const [download] = await Promise.all([page.waitForEvent("download"), frame.getByText("Proof").click()]);
    expect(download.suggestedFilename()).toMatch(/\.proof\.ndjson$/);
  });

  it("keeps recorded text and the app's own labels as text, with a last slash too", async () => {
    const { service, portal } = await setUp(sqliteService, { title: MARKUP, labels: { note: MARKUP } });
    const target = { type: MARKUP, id: MARKUP, name: MARKUP };
    await service.log({
      action: "note",
      tenant_id: "acme",
      principal: { id: "u", name: MARKUP },
      target,
      after: { [MARKUP]: MARKUP },
    });
    await service.log({ action: "constructor", tenant_id: "acme" });
    const page = await visit(portal, "/");
    await actionsOn(page).toEqual(["Constructor", MARKUP, "Member role changed", "Invoice sent"]);
    await page.locator(".open").nth(1).click();
    await textOf(panelOn(page)).toContain(`${MARKUP}: not set → ${JSON.stringify(MARKUP)}`);
    expect(await page.title()).toBe(MARKUP);
    expect(await page.locator("img").count()).toBe(0);
  });
});

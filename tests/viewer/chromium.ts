import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { describeMissing } from "../support/postgres.ts";
import { executablePath, launch } from "./launch.js";

/**
 * A suite in a real browser. `define` gets `visit(site, search?, { prepare, ...browserOptions }?)`, which opens a page. Its test fails if
 * the page throws, opens a dialog, breaks its policy or asks anything of another origin.
 */
export function describeInChromium(title, define) {
  if (!executablePath) return describeMissing(title, "install Chromium, so that `chromium` is on PATH.");
  describe(title, () => {
    let browser = null;
    beforeAll(async () => {
      browser = await launch();
    });
    afterAll(() => browser?.close());

    define(async (site, search = "", { prepare, ...options } = {}) => {
      // Far from UTC, so that any use of local time shows.
      const context = await browser.newContext({
        viewport: { width: 1400, height: 800 },
        timezoneId: "Asia/Kolkata",
        locale: "en-GB",
        ...options,
      });
      const page = await context.newPage();
      const mishaps = [];
      page.on("pageerror", (error) => mishaps.push(error.message));
      page.on("dialog", (dialog) => mishaps.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
      page.on("console", (line) => /Security Policy|Trusted/.test(line.text()) && mishaps.push(line.text()));
      page.on("request", (sent) => sent.url().startsWith(site.origin) || mishaps.push(sent.url()));
      onTestFinished(async () => {
        await context.close();
        expect(mishaps).toEqual([]);
      });
      await prepare?.(page);
      await page.goto(site.url.replace(/#|$/, `${search}$&`));
      return page;
    });
  });
}

export const eventually = (read) => expect.poll(read, { timeout: 20_000 });
export const actionsOn = (page) => eventually(() => page.locator("tbody .action a").allTextContents());
export const textOf = (locator) => eventually(() => locator.textContent());
export const panelOn = (page) => page.getByRole("complementary");
export const verdictOn = (page) =>
  page.getByRole("navigation", { name: "Verification" }).getByRole("link").last();
export const countOn = (page) => textOf(page.locator(".results > header > h2"));

export async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

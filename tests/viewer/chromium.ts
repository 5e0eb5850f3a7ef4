import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { describeMissing } from "../support/postgres.ts";

const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));

const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
];

/**
 * A suite in a real browser. `define` gets `visit(viewer, search?)`, which opens a page. Its test fails if
 * the page throws, opens a dialog, breaks its policy or asks anything of another origin.
 */
export function describeInChromium(title, define) {
  if (!executablePath) return describeMissing(title, "install Chromium, so that `chromium` is on PATH.");
  describe(title, () => {
    let browser = null;
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath, args: OFFLINE });
    });
    afterAll(() => browser?.close());

    define(async (viewer, search = "") => {
      // Far from UTC, so that any use of local time shows.
      const page = await browser.newPage({
        viewport: { width: 1400, height: 800 },
        timezoneId: "Asia/Kolkata",
      });
      const mishaps = [];
      page.on("pageerror", (error) => mishaps.push(error.message));
      page.on("dialog", (dialog) => mishaps.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
      page.on("console", (line) => /Security Policy|Trusted/.test(line.text()) && mishaps.push(line.text()));
      page.on("request", (sent) => sent.url().startsWith(viewer.origin) || mishaps.push(sent.url()));
      onTestFinished(async () => {
        await page.close();
        expect(mishaps).toEqual([]);
      });
      await page.goto(viewer.url.replace("#", `${search}#`));
      return page;
    });
  });
}

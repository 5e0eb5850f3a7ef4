import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { describeMissing } from "../support/postgres.ts";
import { executablePath, launch } from "./launch.js";

/**
 * A suite in a real browser. `define` gets `visit(viewer, search?)`, which opens a page. Its test fails if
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

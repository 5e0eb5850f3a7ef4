import { createServer } from "node:http";
import { createRequire } from "node:module";
import express from "express";
import express4 from "express4";
import { Hono } from "hono";
import { Hono as QuickHono } from "hono/quick";
import { TrieRouter } from "hono/router/trie-router";
import { Hono as TinyHono } from "hono/tiny";
import { expect, test, vi } from "vitest";
import { expressApp, honoApp, listen } from "../support/http.ts";

test.each([
  ["hono/tiny", TinyHono],
  ["hono/quick", QuickHono],
  ["Hono with a router of its choice", Hono.bind(null, { router: new TrieRouter() })],
  ["Hono, required", createRequire(import.meta.url)("hono").Hono],
])("%s: a route's secret is masked in a 404 before its first match", async (_, Framework) => {
  const { app, records } = honoApp({}, Framework);
  app.post("/shared/:token", () => {});
  await app.request("/shared/abcd");
  expect(await records(1)).toMatchObject([{ status: 404, path: "/shared/[REDACTED]" }]);
});

test.each([
  ["5 in 5", express, express],
  ["4 in 4", express4, express4],
  ["4 in 5", express4, express],
])(
  "Express %s: a mounted app's routes are known, and finding them runs none of it",
  async (_, inner, outer) => {
    const { app, start, records, warnings } = expressApp({}, outer);
    const ran = vi.fn();
    const appWith = (route) =>
      inner()
        .use(ran, (error, _req, _res, _next) => ran(error))
        .post(route, ran);
    app.use((_req, res) => res.sendStatus(401));
    app.use("/a", appWith("/shared/:token").use("/b", appWith("/open/:secret")), inner());
    app.use(outer.Router().use("/c", appWith("/link/:token"), inner()));
    // An empty app on a server of its own.
    await listen(createServer(inner()));
    const origin = await start();
    const paths = ["/a/shared/", "/a/b/open/", "/c/link/"];
    for (const path of paths) await fetch(`${origin}${path}abcd`);
    expect((await records(3)).map(({ path }) => path)).toEqual(paths.map((path) => `${path}[REDACTED]`));
    expect([ran.mock.calls, warnings]).toEqual([[], []]);
  },
);

import { expect, test } from "vitest";
import { expressApp, fastifyApp, honoApp } from "../support/http.ts";
import { createRedactor, R, X } from "./fixtures.ts";

function knowing(...routes) {
  const redactor = createRedactor({});
  for (const route of routes) redactor.learnRoute(route);
  return redactor;
}

test.each([
  ["/s/:token", "/s/§"],
  ["/s/:token/open", "/s/§/other"],
  ["/s/:token?", "/s/§"],
  ["/s{/:token}", "/s/§"],
  ["{/:lang}/s/:token{/:page}", "/de/s/§/2"],
  ['/s/:"share token"', "/s/§"],
  ["/s/:token([^/]+)/open", "/s/§/open"],
  ["/s/:token(^(a|b)\\w{3}$)", "/s/§"],
  ["/s/:token{[^/]{4,}}/open", "/s/§/open"],
  ["/s/:id-:secret", "/s/§"],
  ["/s/*secret", "/s/§"],
  ["/a::b/:token", "/a:b/§"],
  ["/teams/:team/s/:token", "/proxy/teams/7/S/§"],
  ["/:token/feed.ics", "/§/feed.ics"],
  ["/verify-email/:code", "/verify-email/§"],
  ["/invite/:key", "/invite/§"],
])("the route %s masks %s wherever it appears", (route, path) => {
  const redactor = knowing(route);
  const [given, stored] = [path.replace("§", "abcd"), path.replace("§", R)];
  expect(redactor.path(given)).toBe(stored);
  expect(redactor.query(`next=${encodeURIComponent(given)}`)).toEqual({ next: stored });
  expect(redactor.text(`sent https://app.example${given}?a=1 and ${given}.`)).toBe(
    `sent https://app.example${stored}?a=1 and ${stored}.`,
  );
  expect(JSON.parse(redactor.headers(["referer", `https://a.example${given}`]))).toEqual({
    referer: `https://a.example${stored}`,
  });
  expect(redactor.value({ [given]: [given] })).toEqual({ [stored]: [stored] });
});

test("other routes spare their own segments, and no more", () => {
  const { path } = knowing(
    ...["/s/:token", "/s/new", "/s/:id/resend", "/:token", "/*", "/:a/:b/:c"],
    ...["/invitations/:id", "/verify/:orderId", "/accept-invitation/:id", "/countries/:code"],
  );
  for (const kept of [
    "/s/new",
    "/s/42/resend",
    "/about",
    `/invitations/${X}`,
    `/verify/${X}`,
    "/countries/DE",
  ])
    expect(path(kept)).toBe(kept);
  for (const masked of ["/s/§", "/s/§/nothing", "/§", "/accept-invitation/§"])
    expect(path(masked.replace("§", X))).toBe(masked.replace("§", R));
});

test("a flood of routes does not crowd out one with a secret", () => {
  const redactor = knowing(...Array.from({ length: 25_000 }, (_, n) => `/r${n}`), "/s/:token");
  expect(redactor.path("/s/abcd")).toBe(`/s/${R}`);
});

test("keepFields exempts a path parameter", () => {
  const redactor = createRedactor({ keepFields: ["token"] });
  redactor.learnRoute("/token/:token");
  expect(redactor.path(`/token/${X}`, { token: X })).toBe(`/token/${X}`);
});

test.each([
  ["Express", expressApp],
  ["Fastify", fastifyApp],
  ["Hono", honoApp],
])("%s: a route is known before its first request", async (_, create) => {
  const { app, start, records } = create();
  app.post("/shared/:token", () => {});
  await fetch(`${await start()}/other?next=/shared/abcd`, {
    headers: { referer: "https://a.example/shared/abcd" },
  });
  expect(await records(1)).toMatchObject([
    { query: { next: `/shared/${R}` }, headers: { referer: `https://a.example/shared/${R}` } },
  ]);
});

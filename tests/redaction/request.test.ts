import { describe, expect, test } from "vitest";
import { bytesOf, CARD, CUT, createRedactor, JWT, R, redactor, STRIPE_KEY, X } from "./fixtures.ts";

const parsed =
  ({ headers }) =>
  (raw) =>
    JSON.parse(headers(raw));

describe("headers", () => {
  test("keeps every name, in order, and only harmless values", () => {
    const headers = parsed(redactor)([
      ...["User-Agent", "curl/8", "Authorization", X, "X-Amz-Security-Token", X, "Sec-WebSocket-Protocol", X],
      ...[
        "X-Novel",
        X,
        "Accept",
        "a/b",
        "accept",
        "c/d",
        "Referer",
        `https://u:${X}@app.example/r?token=${X}#${X}`,
      ],
      ...[":path", `/invites/${X}`, ":method", "GET", "__proto__", X, STRIPE_KEY, "1"],
    ]);
    expect(Object.entries(headers)).toEqual([
      [":method", "GET"],
      [":path", R],
      [R, R],
      ["__proto__", R],
      ["accept", "a/b, c/d"],
      ["authorization", R],
      ["referer", `https://u:${R}@app.example/r?token=${R}#${R}`],
      ["sec-websocket-protocol", R],
      ["user-agent", "curl/8"],
      ["x-amz-security-token", R],
      ["x-novel", R],
    ]);
  });

  test("keeps listed values, except under a secret's name or a redacted one", () => {
    const headers = parsed(
      createRedactor({
        recordHeaders: ["X-Plan", "x-note", "x-both", "cookie", "x-shard-key"],
        redactHeaders: ["X_BOTH", "userAgent"],
      }),
    );
    expect(
      headers([
        "x-plan",
        "pro",
        "x-note",
        JWT,
        "x-both",
        X,
        "cookie",
        X,
        "user-agent",
        X,
        "x-shard-key",
        "7",
      ]),
    ).toEqual({ "x-plan": "pro", "x-note": R, "x-both": R, cookie: R, "user-agent": R, "x-shard-key": "7" });
  });

  test('"all" keeps what redaction passes', () => {
    const headers = parsed(createRedactor({ recordHeaders: "all" }));
    for (const name of ["x-novel", "idempotency-key"]) expect(headers([name, "1"])).toEqual({ [name]: "1" });
    for (const name of [
      ...["proxy-authorization", "x-api-key", "x-functions-key", "x-hub-signature-256", "x-csrf", "x-auth"],
      ...["sec-websocket-protocol", ":path", "x-original-url", "x-session"],
    ]) {
      expect(headers([name, X])).toEqual({ [name]: R });
    }
  });

  test("never mixes up requests whose names look alike", () => {
    for (let round = 0; round < 3000; round++) {
      expect(parsed(redactor)(["host", `h${round}`, "hist", X])).toEqual({ host: `h${round}`, hist: R });
      expect(parsed(redactor)(["hist", X, "host", "h"])).toEqual({ host: "h", hist: R });
    }
  });
});

describe("query", () => {
  test("masks secret names in any spelling", () => {
    expect(redactor.query(`t%6Fken=${X}&token=${X}&user[password]=${X}&X-Amz-Signature=${X}`)).toEqual({
      token: [R, R],
      "user[password]": R,
      "X-Amz-Signature": R,
    });
    expect(redactor.query(`code=${X}&STATE=${X}&key=${X}&secret[name]=${X}&country_code=DE`)).toEqual({
      code: R,
      STATE: R,
      key: R,
      "secret[name]": R,
      country_code: "DE",
    });
  });

  test("decodes, gathers repeats and looks inside values", () => {
    const next = encodeURIComponent(`/reset?token=${X}`);
    expect(
      redactor.query(`q=a+b%21&t=1&t=2&t=3&flag&bad=%E0%A4&next=${next}&a=1;pwd=${X}&${JWT}#${X}`),
    ).toEqual({
      q: "a b!",
      t: ["1", "2", "3"],
      flag: "",
      bad: "\ufffd",
      next: `/reset?token=${R}`,
      a: `1;pwd=${R}`,
      [R]: "",
    });
  });

  test("keeps `__proto__` as data, and is absent when empty", () => {
    expect(JSON.stringify(redactor.query("b=1&__proto__=a&__proto__=b"))).toBe(
      '{"__proto__":["a","b"],"b":"1"}',
    );
    expect(redactor.query("")).toBeUndefined();
    expect(redactor.query("&&")).toBeUndefined();
  });

  test.each([5_000, 50_000])("cuts %i parameters with a marker", (count) => {
    const query = redactor.query(Array.from({ length: count }, (_, index) => `p${index}=value`).join("&"));
    expect(query).toMatchObject({ p0: "value", [CUT]: CUT });
    expect(bytesOf(query)).toBeLessThanOrEqual(32 * 1024);
  });
});

describe("path", () => {
  test.each([
    [`/invites/${X}/accept`, { token: X }, `/invites/${R}/accept`],
    ["/invites/a%20b%2Fc/accept", { inviteToken: "a b/c" }, `/invites/${R}/accept`],
    [`/files/${X}.json`, { secret: X }, `/files/${R}`],
    ["/vault/a/b", { secret: ["a", "b"] }, `/vault/${R}/${R}`],
    ["/vault/a/b", { secret: "a/b" }, `/vault/${R}/${R}`],
    ["/v1/pins/1", { pin: 1 }, `/v1/pins/${R}`],
    [`/invites/${X}`, { token: "rewritten" }, `/${R}/${R}`],
    ["/invites", { token: undefined }, "/invites"],
    [`/verify/${JWT}/now`, undefined, `/verify/${R}/now`],
    [`/cards/${CARD}`, undefined, `/cards/${R}`],
    [`/keys/${STRIPE_KEY.replace("_", "%5F")}/roll`, undefined, `/keys/${R}/roll`],
    [`/cart;jsessionid=${X};v=2/items`, undefined, `/cart;jsessionid=${R};v=2/items`],
    ["/users/42/tokens/7", { id: "42", tokenId: "7" }, "/users/42/tokens/7"],
    ["/countries/DE", { code: "DE" }, "/countries/DE"],
    ["/files/%E0%A4", undefined, "/files/%E0%A4"],
  ])("%s with %j", (path, params, stored) => expect(redactor.path(path, params)).toBe(stored));

  const { path } = createRedactor({ redactPaths: ["/invites/:token/accept", "/share/*", "/magic"] });

  test.each([
    ...["/invites/X/accept", "/INVITES/X/Accept/", "//invites//X//accept", "/%69nvites/X/accept"],
    ...[
      "/api/invites/X/accept/more",
      "/invites/./X/accept;v=1",
      "/invites%2FX%2faccept",
      "/invites\\X\\accept",
    ],
    ...["/share/X", "/magic/X"],
  ])("redactPaths covers %s", (template) => {
    expect(path(template.replace("X", X))).toBe(template.replace("X", R));
  });

  test("redactPaths covers long and slashed secrets, and no other route", () => {
    expect(path(`/invites/${X.repeat(900)}/accept`)).toBe(`/invites/${R}${CUT}`);
    expect(path(`/invites/${X}%2F${X}/accept`)).toBe(`/invites/${R}/accept`);
    expect(path(`/share/${X}/${X}`)).toBe(`/share/${R}`);
    for (const other of ["/invites/42", "/invites/42/resend", "/shared/1"]) expect(path(other)).toBe(other);
  });
});

describe("body", () => {
  const JSON_TYPE = "application/json";
  const FORM = "application/x-www-form-urlencoded";
  const json = JSON.stringify({ password: X, state: "CA" });
  const form = new FormData();
  form.set("password", X);
  form.set("state", "CA");

  test.each([
    [JSON_TYPE, { password: X, state: "CA" }],
    ["Application/JSON; charset=utf-8", `\ufeff${json}\r\n`],
    ["application/vnd.api+json", Buffer.from(json)],
    [JSON_TYPE, new TextEncoder().encode(json).buffer],
    [FORM, `pass%77ord=${X}&state=CA`],
    [FORM, json],
    ["multipart/form-data; boundary=b", form],
  ])("redacts the fields of %s (%#)", (type, body) => {
    expect(redactor.body(type, body)).toEqual({ password: R, state: "CA" });
  });

  test.each([
    ["text/plain", `é${X}`, undefined, { type: "text/plain", size: 14 }],
    [JSON_TYPE, `{"a":"${X}`, undefined, { type: JSON_TYPE, size: 18 }],
    [JSON_TYPE, `"${"a".repeat(2 ** 20)}"`, undefined, { type: JSON_TYPE, size: 2 ** 20 + 2 }],
    [FORM, X, undefined, { type: FORM, size: 12 }],
    ["image/png", Buffer.from(X), 99, { type: "image/png", size: 12 }],
    ["image/png", new Blob([X]), undefined, { type: "image/png", size: 12 }],
    [`multipart/form-data; boundary=${X}`, undefined, 500, { type: "multipart/form-data", size: 500 }],
    [JSON_TYPE, new ReadableStream(), undefined, { type: JSON_TYPE }],
    ["text/csv", {}, 40, { type: "text/csv", size: 40 }],
    [X, X, Number.NaN, { size: 12 }],
    [JSON_TYPE, {}, 2, {}],
    [JSON_TYPE, null, 4, null],
    [JSON_TYPE, "[1]", 3, [1]],
    [JSON_TYPE, "", 0, undefined],
    [undefined, {}, undefined, undefined],
    [undefined, undefined, undefined, undefined],
  ])("gives no more than it can vouch for (%#)", (type, body, size, stored) => {
    expect(redactor.body(type, body, size)).toEqual(stored);
  });
});

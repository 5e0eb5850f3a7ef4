import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import {
  bytesOf,
  CARD,
  CUT,
  createRedactor,
  depthOf,
  fail,
  JWT,
  nest,
  R,
  redactor,
  STRIPE_KEY,
  X,
} from "./fixtures.ts";

const { value, changes } = redactor;

describe("names", () => {
  test.each([
    ...["accessToken", "ACCESS_TOKEN", "client-secret", "newPassword", "apiKey", "privateKey", "APIKEY"],
    ...[
      "password2",
      "password_confirmation",
      "passwordHash",
      "pAsSwOrD",
      "ｐａｓｓｗｏｒｄ",
      "db.pass",
      "userPIN",
    ],
    ...["cvv2", "ssn", "cardNumber", "sessionId", "recovery_codes", "tokens", "otpCode", "Set-Cookie"],
  ])("masks %s", (name) => expect(value({ [name]: { inner: X } })).toEqual({ [name]: R }));

  test.each([
    ...["author", "tokenCount", "passenger", "shipping", "secretary", "compass", "tokenizer", "company"],
    ...["code", "state", "key", "max_tokens", "token_type", "apiKeyId", "passwordChangedAt", "cardBrand"],
  ])("keeps %s", (name) => expect(value({ [name]: "plain" })).toEqual({ [name]: "plain" }));

  test("folds added names alike, and masks even a flag under them", () => {
    const added = createRedactor({ redactBodyFields: ["tax_id", "user.tin", "*.größe"] });
    expect(
      added.value({ TaxID: X, "payee-tax-id": true, a: { tin: X }, Größe: 1, martin: 1, hasPassword: true }),
    ).toEqual({ TaxID: R, "payee-tax-id": R, a: { tin: R }, Größe: R, martin: 1, hasPassword: true });
  });
});

test.each([
  [[["Authorization", X]], [["Authorization", R]]],
  [
    ["run", "--token", X, "-v"],
    ["run", "--token", R, "-v"],
  ],
  [
    ["email", "password", "name"],
    ["email", "password", "name"],
  ],
  [
    { Name: "DB_PASSWORD", Value: X },
    { Name: "DB_PASSWORD", Value: R },
  ],
  [
    { name: "colour", value: "red" },
    { name: "colour", value: "red" },
  ],
  [
    { op: "replace", path: "/user/password", value: X },
    { op: "replace", path: "/user/password", value: R },
  ],
  [
    { kty: "EC", x: "1", d: X },
    { kty: "EC", x: "1", d: R },
  ],
  [
    { grant_type: "authorization_code", code: X },
    { grant_type: "authorization_code", code: R },
  ],
  [
    { [JWT]: 1, [STRIPE_KEY]: 2 },
    { [R]: 1, [`${R} #2`]: 2 },
  ],
  [
    { n: Number(CARD), big: BigInt(CARD), at: 1798761600005 },
    { n: R, big: R, at: 1798761600005 },
  ],
  [`{"pass\\u0077ord":{"a":"${X}"},"z":1}`, `{"pass\\u0077ord":"${R}","z":1}`],
  [`[{"name":"token","value":"${X}"}]`, `[{"name":"token","value":"${R}"}]`],
  ['{"b": 12345678901234567890, "a": 1}', '{"b": 12345678901234567890, "a": 1}'],
  [`{"token":"${X}", broken`, `{"token":"${R}", broken`],
])("finds secrets by their place (%#)", (input, stored) => expect(value(input)).toEqual(stored));

describe("what JSON cannot hold", () => {
  class DbError extends Error {
    code = "E_DB";
    config = { url: X };
    toJSON = () => X;
  }

  test.each(
    [
      [10n ** 20n, "100000000000000000000"],
      [
        [Number.NaN, undefined, () => {}, Symbol(X)],
        ["NaN", null, null, null],
      ],
      [{ a: undefined, b() {}, token: undefined }, {}],
      [new Date(0), "1970-01-01T00:00:00.000Z"],
      [new Date(Number.NaN), null],
      [new Map([["token", X]]), { token: R }],
      [new Map([[1, JWT]]), [[1, R]]],
      [new Set([1, JWT]), [1, R]],
      [new URL(`https://u:${X}@app.example/?token=${X}`), `https://u:${R}@app.example/?token=${R}`],
      [new URLSearchParams(`a=1&a=2&token=${X}`), { a: ["1", "2"], token: R }],
      [new Headers({ cookie: X }), { cookie: R }],
      [new DbError(X, { cause: X }), { type: "DbError", code: "E_DB" }],
      [Buffer.from(X), { type: "Buffer", size: 12 }],
      [new Uint16Array(2), { type: "Uint16Array", size: 4 }],
      [new File([X], X, { type: "image/png" }), { type: "image/png", size: 12 }],
      [Readable.from([X]), { type: "Readable" }],
      [
        [Object(JWT), Object(1), /a/],
        [R, 1, "/a/"],
      ],
      [{ toJSON: () => ({ token: X }) }, { token: R }],
      [{ toJSON: fail }, "[UNREADABLE]"],
      [new Proxy({}, { ownKeys: fail }), "[UNREADABLE]"],
      [Object.defineProperty({ a: 1 }, "b", { get: fail, enumerable: true }), { a: 1, b: "[UNREADABLE]" }],
    ].map(([input, stored]) => () => ({ input, stored })),
  )("has a stored form (%#)", (row) => {
    expect(value(row().input)).toEqual(row().stored);
  });

  test("a cycle is marked, and an object met twice is copied twice", () => {
    const shared = { a: 1 };
    const input = { one: shared, two: shared };
    input.self = input;
    expect(value(input)).toEqual({ one: shared, two: shared, self: "[CIRCULAR]" });
  });

  test("a revoked proxy is marked wherever it comes", () => {
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    expect(value([proxy])).toEqual(["[UNREADABLE]"]);
    expect(redactor.body("application/json", proxy)).toBe("[UNREADABLE]");
    expect(changes(proxy, {})).toEqual({ before: "[UNREADABLE]", after: {} });
  });

  test("`__proto__` stays data", () => {
    const stored = value(JSON.parse(`{"b":1,"__proto__":{"token":"${X}"}}`));
    expect(JSON.stringify(stored)).toBe(`{"__proto__":{"token":"${R}"},"b":1}`);
  });
});

describe("limits", () => {
  test.each([
    ["a secret 40 levels down", nest(40, { password: X }, (inner) => ({ inner }))],
    ["5,000 nested arrays", nest(5000, X, (inner) => [inner])],
    ["a wide object", Object.fromEntries(Array.from({ length: 9000 }, (_, index) => [`k${index}`, index]))],
    ["escapes", Array(50).fill("\u0000".repeat(2000))],
    ["a sparse array", new Array(2 ** 31)],
    ["a long set", new Set(Array(50_000).keys())],
    ["shared branches", nest(15, 1, (inner) => Array(50).fill(inner))],
  ])("%s is cut with a marker", (_, input) => {
    const stored = value(input);
    expect(JSON.stringify(stored)).toContain(CUT);
    expect(JSON.stringify(stored)).not.toContain(X);
    expect(bytesOf(stored)).toBeLessThanOrEqual(32 * 1024);
    expect(depthOf(stored)).toBeLessThanOrEqual(16);
  });

  test("what is within them is whole", () => {
    const rows = Array.from({ length: 1000 }, (_, id) => ({ id, name: "a product" }));
    for (const input of [rows, nest(16, 1, (inner) => [inner])]) expect(value(input)).toEqual(input);
  });

  test("reading stops at the cut", () => {
    let reads = 0;
    value(new Proxy(Array(1e6).fill("item"), { get: (items, key) => ++reads && items[key] }));
    expect(reads).toBeLessThan(30_000);
  });
});

describe("changes", () => {
  test("holds the keys that differ, and shows a changed secret as changed and no more", () => {
    const same = () => ({ id: 1, token: X, at: new Date(0), tags: [{ a: 1 }], file: Buffer.from("a") });
    expect(
      changes(
        { ...same(), password: X, address: { city: "Oslo", zip: "1" }, roles: ["a"], gone: null },
        { ...same(), password: `${X}!`, address: { city: "Bern", zip: "1" }, roles: ["a", "b"], added: 1 },
      ),
    ).toEqual({
      before: { password: R, address: { city: "Oslo" }, roles: ["a"], gone: null },
      after: { password: R, address: { city: "Bern" }, roles: ["a", "b"], added: 1 },
    });
  });

  test.each([
    [undefined, { a: 1, token: X }, { after: { a: 1, token: R } }],
    [{ a: 1 }, undefined, { before: { a: 1 } }],
    [{ a: Number.NaN, b: undefined, f() {} }, { a: Number.NaN, f() {} }, {}],
    ["free", "pro", { before: "free", after: "pro" }],
    [
      { name: "token", value: X },
      { name: "token", value: "2" },
      { before: { value: R }, after: { value: R } },
    ],
    [{ secret: { a: X } }, { secret: { a: 2 } }, { before: { secret: R }, after: { secret: R } }],
    [new Map([["a", 1]]), new Map([["a", 2]]), { before: { a: 1 }, after: { a: 2 } }],
    [{ a: [1, 2] }, { a: [1, 3] }, { before: { a: [1, 2] }, after: { a: [1, 3] } }],
    [{}, { constructor: 1 }, { before: {}, after: { constructor: 1 } }],
  ])("case %#", (before, after, stored) => expect(changes(before, after)).toStrictEqual(stored));

  test("sees a difference that the stored form hides", () => {
    const long = (last) => new Set([...Array(20_000).keys(), last]);
    const deep = (inner) => nest(40, inner, (a) => ({ a }));
    for (const make of [
      Buffer.from,
      (text) => new Blob([text]),
      long,
      deep,
      (end) => "a".repeat(9000) + end,
    ]) {
      expect(changes({ field: make("a") }, { field: make("b") })).toHaveProperty("after.field");
    }
  });

  test("copes with cycles and getters that throw", () => {
    const make = (n) => {
      const node = Object.defineProperty({ n, same: 1 }, "bad", { get: fail, enumerable: true });
      return Object.assign(node, { self: node });
    };
    expect(changes(make(1), make(2)).after).toEqual({ n: 2, bad: "[UNREADABLE]" });
  });

  test("both sides together fit in one value", () => {
    const stored = changes(Array(9000).fill("before"), Array(9000).fill("after"));
    expect(bytesOf(stored)).toBeLessThanOrEqual(32 * 1024);
  });
});

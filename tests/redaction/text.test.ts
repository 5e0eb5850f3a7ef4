import { describe, expect, test } from "vitest";
import { CARD, CUT, createRedactor, JWT, PEM, R, redactor, STRIPE_KEY, X } from "./fixtures.ts";

describe("by shape", () => {
  test.each([
    JWT,
    STRIPE_KEY,
    PEM,
    CARD,
    "4242 4242 4242 4242",
    "5555-5555-5555-4444",
    "378282246310005",
    "3782 822463 10005",
    `ghp_${X}${X}${X}`,
    `xoxb-${X}`,
    `sk-proj-${X}${X}`,
    `AKIA${"ABCD".repeat(4)}`,
    `$2b$10$${X}${X}`,
  ])("masks %j and keeps the text around it", (secret) => {
    expect(redactor.text(secret)).toBe(R);
    expect(redactor.text(`saw ${secret} today`)).toBe(`saw ${R} today`);
  });

  test.each([
    [`Bearer ${X}`, `Bearer ${R}`],
    [`bearer Bearer ${X}`, `bearer ${R} ${R}`],
    [`Basic ${btoa(`ann:${X}`)}`, `Basic ${R}`],
    [`2027 4242 4242 4242 4242 12/30`, `2027 ${R} 12/30`],
    [PEM.slice(0, 45), R],
  ])("%j", (text, stored) => expect(redactor.text(text)).toBe(stored));
});

test.each([
  [`password=${X}`, `password=${R}`],
  [`Server=db;Password=${X} two;Database=app`, `Server=db;Password=${R};Database=app`],
  [`Cookie: a=${X}; b=${X}\nHost: app`, `Cookie: ${R}\nHost: app`],
  [`API key: ${X}`, `API key: ${R}`],
  [`token:${X} next`, `token:${R} next`],
  [`{"password":"a\\"${X}","n":1`, `{"password":"${R}","n":1`],
  [`got {\\"token\\":\\"a\\\\\\"${X}\\",\\"n\\":1}`, `got {\\"token\\":\\"${R}\\",\\"n\\":1}`],
  [`got {"pin": 1234, "n": 1}`, `got {"pin": ${R}, "n": 1}`],
  [`got {"secret": {"a": 1, "b": "${X}"}}`, `got {"secret": ${R}}`],
  [`{ 'secret' => '${X}' }`, `{ 'secret' => '${R}' }`],
  [`login(password: "${X}")`, `login(password: "${R}")`],
  [`password="${X} never closed`, `password="${R}`],
  [`<a><wsse:Password>${X}</wsse:Password></a>`, `<a><wsse:Password>${R}</wsse:Password></a>`],
  [`deploy --api-key ${X} --env prod`, `deploy --api-key ${R} --env prod`],
])("masks the value of a secret name in %j", (text, stored) => {
  expect(redactor.text(text)).toBe(stored);
  expect(redactor.text(stored)).toBe(stored);
});

test.each([
  [`https://app.example/reset?token=${X}&page=2`, `https://app.example/reset?token=${R}&page=2`],
  [`https://app.example/cb?code=${X}&st%61te=${X}`, `https://app.example/cb?code=${R}&st%61te=${R}`],
  [`see https://app.example/a#${X} now`, `see https://app.example/a#${R} now`],
  [`postgres://app:${X}@db:5432/main`, `postgres://app:${R}@db:5432/main`],
  [`postgres://app:a/b#c?${X}@d@db/main`, `postgres://app:${R}@db/main`],
  [`postgres://app:a@b/${X}@db/main`, `postgres://app:${R}@db/main`],
  [`https://${X}@git.example/repo`, `https://${R}@git.example/repo`],
  [`redis://:${X}@a:1,redis://:${X}@b:2`, `redis://:${R}@a:1,redis://:${R}@b:2`],
  [`amqp:\\/\\/u:${X}@mq`, `amqp:\\/\\/u:${R}@mq`],
  [`/login?next=%2Freset%3Ftoken%3D${X}&a=1`, `/login?next=%2Freset%3Ftoken%3D${R}&a=1`],
  [`/login?next=%252Freset%253Ftoken%253D${X}`, `/login?next=%252Freset%253Ftoken%253D${R}`],
  [`https://hooks.slack.com/services/T1/B2/${X}`, `https://hooks.slack.com/services/${R}`],
])("cleans the URL %j", (text, stored) => expect(redactor.text(text)).toBe(stored));

test("applies the app's rules to URLs in text", () => {
  const { text } = createRedactor({ redactPaths: ["/invites/:token"], redactQueryParams: ["ref"] });
  expect(text(`https://app.example/invites/${X}?ref=${X}`)).toBe(`https://app.example/invites/${R}?ref=${R}`);
});

test("applies them to a path that stands alone, and to headers among details", () => {
  const { value, query } = createRedactor({ redactPaths: ["/invites/:token"], redactHeaders: ["x-org"] });
  expect(value({ url: `/invites/${X}?a=1`, headers: { "x-org": X, "x-app-key": X, host: "h" } })).toEqual({
    url: `/invites/${R}?a=1`,
    headers: { "x-org": R, "x-app-key": R, host: "h" },
  });
  expect(query(`next=%2Finvites%2F${X}`)).toEqual({ next: `/invites/${R}` });
});

test.each([
  "user.password.reset",
  "token:create",
  "secret:read secret:write",
  "the bearer of bad news",
  "Bearer token missing",
  "Basic subscription",
  "task_live_update",
  "risk-assessment-for-the-quarter",
  "monkeyJumpingAround.png",
  "2027-01-01T10:20:30.000Z",
  "41111111-1111-4111-8111-111111111111",
  "4242424242424241",
  `0.${CARD}`,
  // These three pass the Luhn check: a time in milliseconds, one in microseconds, and a snowflake id.
  "1798761600004",
  "1798761600000005",
  "424242424242424242",
  "state=CA code=200",
  "http://token-service:8080/users/@ann?mail=a@b.example",
  "http://auth:8080/",
  "http://[::1]:3000/a%20b?q=100%",
  "a > b, token => ",
])("keeps %j", (text) => expect(redactor.text(text)).toBe(text));

describe("cuts", () => {
  test("at a character, within the limit, with a marker", () => {
    expect(redactor.text("é".repeat(5000))).toBe("é".repeat(1018) + CUT);
    expect(redactor.text("a".repeat(100), 20)).toBe("a".repeat(9) + CUT);
    expect(redactor.text("a".repeat(2048))).toHaveLength(2048);
  });

  test("after masking, so that a text that then fits is whole", () => {
    expect(redactor.text(`Bearer ${X.repeat(200)} end`)).toBe(`Bearer ${R} end`);
  });

  test.each([
    [JWT, "eyJ"],
    [`eyJ${"Z".repeat(9000)}.b.c`, "eyJ"],
    [STRIPE_KEY, "Z"],
    [CARD, "4"],
    [`db://u:${X.repeat(900)}@host`, "Z"],
    [`db://u:a/${X.repeat(900)}@host`, "Z"],
  ])("without leaking the start of secret %#", (secret, part) => {
    const shrinking = `Bearer ${"a".repeat(3000)}`;
    for (let offset = 0; offset < 70; offset++) {
      expect(redactor.text(`${" ".repeat(1990 + offset)}${secret}`)).not.toContain(part);
      expect(redactor.text(`${shrinking.padEnd(4040 + offset)}${secret}`)).not.toContain(part);
    }
  });
});

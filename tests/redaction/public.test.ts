import { createHmac } from "node:crypto";
import { describe, expect, test } from "vitest";
// The same copy as the redactor of the fixtures, which must know the masks.
import { maskObject, redactPayload } from "../../packages/core/src/index.ts";
import { CARD, R, redactor, X } from "./fixtures.ts";

const key = "k".repeat(32);
const hashOf = (text) => `hmac-sha256:${createHmac("sha256", key).update(text).digest("hex")}`;
const invalid = (words) =>
  expect.objectContaining({ code: "AUDIT_PLUGIN_INVALID_INPUT", message: expect.stringContaining(words) });

describe("redactPayload", () => {
  test("masks by the built-in rules", () => {
    expect(redactPayload({ a: [{ password: X, author: "ann" }] })).toEqual({
      a: [{ password: R, author: "ann" }],
    });
  });

  test("adds names to them", () => {
    const rules = { redactHeaders: ["X-Org"], redactQueryParams: ["ref"], redactBodyFields: ["iban"] };
    expect(redactPayload({ headers: { "x-org": X, Cookie: X }, url: `/a?ref=${X}`, IBAN: X }, rules)).toEqual(
      {
        headers: { "x-org": R, Cookie: R },
        url: `/a?ref=${R}`,
        IBAN: R,
      },
    );
  });

  test("reads `query` as a query", () => {
    expect(redactPayload({ query: { code: X, state: X, page: "2" }, body: { state: "CA" } })).toEqual({
      query: { code: R, state: R, page: "2" },
      body: { state: "CA" },
    });
  });

  test("refuses a rule that it does not know", () => {
    expect(() => redactPayload({}, { fields: ["iban"] })).toThrow(invalid("fields"));
  });
});

describe("maskObject", () => {
  const rules = [
    { field: "card_number", action: "keepLast" },
    { field: "ssn", action: "hash", key },
    { field: "owner.name", action: "redact" },
    { field: "notes.*", action: "drop" },
  ];
  const input = {
    cardNumber: CARD,
    ssn: 123456789,
    owner: [{ name: X }],
    name: "a",
    notes: { a: X },
    token: X,
  };
  const masked = {
    cardNumber: "****4242",
    ssn: hashOf("123456789"),
    owner: [{ name: R }],
    name: "a",
    notes: {},
    token: R,
  };

  test("applies each rule, and the built-in ones to the rest", () => {
    expect(maskObject(Object.freeze(input), rules)).toStrictEqual(masked);
  });

  test.each([
    ["1234567", "****"],
    ["😀".repeat(8), `****${"😀".repeat(4)}`],
    [
      [CARD, null],
      ["****4242", null],
    ],
    [{ number: CARD }, R],
    [new Date(0), "****000Z"],
  ])("keepLast of %j", (cardNumber, stored) => {
    expect(maskObject({ cardNumber }, rules)).toEqual({ cardNumber: stored });
  });

  test("its masks outlast later redaction", () => {
    const copy = maskObject(input, rules);
    expect(redactor.value(redactor.value({ copy }))).toEqual({ copy: masked });
    expect(redactor.changes(copy, maskObject({ ...input, cardNumber: "5555555555554444" }, rules))).toEqual({
      before: { cardNumber: "****4242" },
      after: { cardNumber: "****4444" },
    });
  });

  test("nothing else can pass for a mask", () => {
    const copy = maskObject(input, rules);
    expect(redactor.value(JSON.parse(JSON.stringify(copy)))).toMatchObject({ cardNumber: R, ssn: R });
    copy.cardNumber = X;
    expect(redactor.value(copy)).toMatchObject({ cardNumber: R, ssn: masked.ssn });
    expect(() => maskObject({ ssn: ["1"] }, rules).ssn.push(X)).toThrow(TypeError);
  });

  test.each([
    [undefined, "array"],
    [[{ field: "a", action: "scramble" }], "0.action"],
    [[{ field: "cards[0].number", action: "drop" }], "0.field"],
    [[{ field: "a", action: "keepLast", count: 0 }], "0.count"],
    [[{ field: "a", action: "hash", key: "short" }], "0.key"],
  ])("refuses the rules %j", (bad, words) => expect(() => maskObject({}, bad)).toThrow(invalid(words)));
});

import fc from "fast-check";
import { newStamp } from "sealtrail/internal";
import { expect, test } from "vitest";
import { isPlainId, traceIdOf } from "../../packages/core/src/record/hex-ids.ts";

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 20270101, numRuns: 2000 });

const TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
const nearlyId = fc
  .tuple(
    fc.constantFrom(
      "0192f3a4-7b34-7da6-a3ce-929d0e0e4736",
      ...["00", "01", "ff"].map((version) => `${version}-${TRACE}-00f067aa0ba902b7-01`),
      `00-${"0".repeat(32)}-00f067aa0ba902b7-01`,
    ),
    fc.nat(56),
    fc.nat(1),
    // The last three equal a digit or a dash in their low seven bits.
    fc.constantFrom("", "0", "f", "g", "A", "-", "-x", "\u00b1", "\u00ad", "\u0131"),
  )
  .map(([id, at, removed, added]) => id.slice(0, at) + added + id.slice(at + removed));

test("only a UUID or a traceparent of version 0 passes for a plain id", () => {
  const plain = /^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|00-[\da-f]{32}-[\da-f]{16}-0[\da-f])$/;
  check(nearlyId, (text) => isPlainId(text) === plain.test(text));
});

test("a trace id is read only from a valid traceparent", () => {
  const valid = /^(?!ff)[\da-f]{2}-(?!0{32})([\da-f]{32})-[\da-f]{16}-[\da-f]{2}(?:-|$)/;
  check(nearlyId, (text) => traceIdOf(text) === valid.exec(text)?.[1]);
});

test("a stamp's id and time both spell its millisecond", () => {
  check(fc.integer({ min: 0, max: 2 ** 47 }), fc.nat(1500), (start, step) => {
    for (const milliseconds of [start, start + step]) {
      const { id, time } = newStamp(milliseconds);
      expect(time).toBe(new Date(milliseconds).toISOString());
      expect(id.slice(0, 13).replace("-", "")).toBe(milliseconds.toString(16).padStart(12, "0"));
    }
  });
});

import fc from "fast-check";
import { newStamp } from "sealtrail/internal";
import { expect, test } from "vitest";

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 20270101, numRuns: 2000 });

test("a stamp's id and time both spell its millisecond", () => {
  check(fc.integer({ min: 0, max: 2 ** 47 }), fc.nat(1500), (start, step) => {
    for (const milliseconds of [start, start + step]) {
      const { id, time } = newStamp(milliseconds);
      expect(time).toBe(new Date(milliseconds).toISOString());
      expect(id.slice(0, 13).replace("-", "")).toBe(milliseconds.toString(16).padStart(12, "0"));
    }
  });
});

import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cover, Forest, leafHash, rootOf } from "../../packages/core/src/format/merkle.ts";

const sha256 = (prefix, ...parts) =>
  createHash("sha256")
    .update(Buffer.concat([Buffer.of(prefix), ...parts.map((part) => Buffer.from(part, "hex"))]))
    .digest("hex");

/** RFC 6962, section 2.1, as it is written. */
function treeHash(entries) {
  if (entries.length === 1) return sha256(0, entries[0]);
  const split = 2 ** Math.ceil(Math.log2(entries.length) - 1);
  return sha256(1, treeHash(entries.slice(0, split)), treeHash(entries.slice(split)));
}

test("gives a published root", () => {
  const forest = new Forest({ sizes: [3] });
  for (let index = 0; index < 7; index++)
    forest.add(0, index, sha256(0, Buffer.from(`leaf ${index}`).toString("hex")));
  expect([3, 7].map((size) => Buffer.from(forest.root(size), "hex").toString("base64"))).toEqual([
    "1Pksj7uJcg6ztVZ3x9fvrd/rENEaGoSguo8aIzN/qpU=",
    "WmH8K1T5z6cXdPJDIUPdQMbLKxGUf69lp9PaXLZRmcg=",
  ]);
});

test("gives the RFC's root at every wanted size, from leaves in any order", () => {
  const orders = fc.integer({ min: 1, max: 70 }).chain((count) => {
    const indexes = Array.from({ length: count }, (_, index) => index);
    return fc.tuple(fc.shuffledSubarray(indexes, { minLength: count }), fc.subarray(indexes));
  });
  const property = fc.property(orders, ([order, wanted]) => {
    const entries = order.map((_, index) => sha256(index));
    const sizes = wanted.map((index) => index + 1);
    const forest = new Forest({ sizes });
    for (const index of order) forest.add(0, index, leafHash(entries[index]));
    for (const size of [...sizes, order.length])
      expect(forest.root(size)).toBe(treeHash(entries.slice(0, size)));
  });
  fc.assert(property, { seed: 4, numRuns: 60 });
});

test("stays small, and takes missing records and numbers past 32 bits", () => {
  const forest = new Forest({ sizes: [] });
  forest.addEmpty(0, 5);
  forest.addEmpty(5, 13);
  expect(forest.root(13)).toBe(treeHash(Array(13).fill("0".repeat(64))));
  forest.addEmpty(13, 2 ** 50 + 1);
  expect(forest.subtrees()).toHaveLength(2);
  expect(forest.root(2 ** 50 + 1)).toBe(rootOf(forest.prefix(2 ** 50 + 1)));
  expect(cover(3, 13).map(({ level }) => 2 ** level)).toEqual([1, 4, 4, 1]);
});

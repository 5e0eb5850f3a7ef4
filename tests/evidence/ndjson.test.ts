import fc from "fast-check";
import { verifyNdjson } from "sealtrail/internal";
import { expect, test } from "vitest";

const options = { seed: 4, numRuns: 300 };
const cuts = fc.array(fc.nat());
const verify = (chunks) => verifyNdjson({ chunks, complete: false }, undefined);
const unreadable = ({ problems }) =>
  problems.filter(({ reason }) => reason === "unreadable").map(({ message }) => message);

function verifyInPieces(text, places) {
  const ends = [...new Set([...places.map((place) => place % (text.length + 1)), text.length])].sort(
    (a, b) => a - b,
  );
  return verify(ends.map((end, index) => text.slice(ends[index - 1], end)));
}

test("reads what was written, with any line ends and in any chunks", async () => {
  const line = fc.tuple(fc.string({ unit: "binary" }), fc.constantFrom("\n", "\r\n", "\r", "\n \n\ufeff"));
  const lines = fc.uniqueArray(line, { selector: ([chain]) => chain });
  const property = fc.asyncProperty(lines, cuts, async (written, places) => {
    const text = written.map(([chain, end]) => JSON.stringify({ chain, seq: 1 }) + end).join("");
    const report = await verifyInPieces(text, places);
    expect(report.chains.map(({ chain }) => chain)).toEqual(written.map(([chain]) => chain).sort());
    expect(unreadable(report)).toEqual([]);
  });
  await fc.assert(property, options);
});

test("accounts for every line of any text, the same in any chunks", async () => {
  const piece = fc.oneof(
    fc.constantFrom("\n", "\r", "\r\n", "{", '{"chain":"a","seq":1}', "null", "\0", " "),
    fc.json(),
    fc.string(),
  );
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 30 }), cuts, async (pieces, places) => {
    const text = pieces.join("");
    const report = await verifyInPieces(text, places);
    expect(report).toEqual(await verifyInPieces(text, []));
    const lines = text.split(/[\r\n]/).filter((line) => line.trim());
    expect(report.checked + unreadable(report).length).toBe(lines.length);
  });
  await fc.assert(property, options);
});

test("passes over a line that is longer than a string can be", async () => {
  const report = await verify([...Array(1000).fill("x".repeat(2 ** 20)), '\n{"chain":"a","seq":1}']);
  expect(unreadable(report)).toEqual(["Line 1 is longer than any record."]);
  expect(report.checked).toBe(1);
});

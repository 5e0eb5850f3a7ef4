// Run as a program, so that its heap and its time can be capped.
import { ok } from "node:assert";
import fc from "fast-check";
import { AuditError } from "../../packages/core/src/base/errors.ts";
import { verifyNdjson } from "../../packages/core/src/trail/verify-records.ts";

const { PROOF: text, PUBLIC_KEY: publicKey } = process.env;
const lines = text.trimEnd().split("\n");
const hostile = fc.oneof(
  fc.constantFrom(0, -1, 2 ** 31, 2 ** 53 - 1, 1e300, "", "__proto__", null, [], {}),
  fc.constant(Array(5000).fill("a".repeat(64))),
  fc.jsonValue({ maxDepth: 2 }),
);

/** Sets one value, at any depth. */
function change(value, path, to) {
  const keys = Object.keys(Object(value));
  if (path.length === 0 || typeof value !== "object" || keys.length === 0) return to;
  const key = keys[path[0] % keys.length];
  return Object.assign(value, { [key]: change(value[key], path.slice(1), to) });
}

const line = fc.nat(lines.length - 1);
const damaged = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .tuple(line, fc.array(fc.nat(), { maxLength: 4 }), hostile)
      .map(([at, path, to]) => lines.with(at, JSON.stringify(change(JSON.parse(lines[at]), path, to)))),
  },
  fc.tuple(line, line).map(([from, to]) => lines.toSpliced(to, 0, lines[from])),
  line.map((at) => lines.toSpliced(at, 1)),
  line.map((at) =>
    lines.with(at, `${lines[at].slice(0, -1)},"filter":${"[".repeat(100_000)}${"]".repeat(100_000)}}`),
  ),
  fc.nat(text.length - 2).map((length) => [text.slice(0, length)]),
);

/** The public key cannot check a mac. */
const shown = (changed) => changed.join("\n").replace(/"mac":"(\\.|[^"\\])*"/g, "");

await fc.assert(
  fc.asyncProperty(damaged, async (changed) => {
    const report = await verifyNdjson({ chunks: [changed.join("\n")], complete: true }, undefined, {
      publicKey,
    }).catch((error) => {
      if (!(error instanceof AuditError)) throw error;
    });
    ok(!report?.ok || shown(changed) === shown(lines), "a damaged proof passed");
  }),
  { seed: 4, numRuns: 600, endOnFailure: true },
);
console.log("done");

import fc from "fast-check";
import { expect, test } from "vitest";
import { numberBytes } from "../../packages/core/src/redaction/keys.ts";
import { buildProgram, runProgram } from "../support/child.ts";
import { bytesOf, depthOf, JWT, PEM, R, redactor, STRIPE_KEY, X } from "./fixtures.ts";

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 20270101, numRuns: 400 });

const secretName = fc
  .tuple(
    fc.constantFrom(["password"], ["api", "key"], ["access", "token"], ["client", "secret"]),
    fc.constantFrom("", "_", "-"),
  )
  .chain(([words, joint]) => fc.mixedCase(fc.constant(words.join(joint))));
const noise = fc.string({ unit: fc.constantFrom(..."ab1 =:&?#/%\"'\\{}[],;@<>\né") });
const secretText = fc.oneof(
  fc.constantFrom(JWT, STRIPE_KEY, PEM, `Bearer ${X}`, `db://u:${X}@host/a`, `https://host/a#${X}`),
  secretName.map((name) => `https://host/a?${name}=${X}`),
  secretName.map((name) => JSON.stringify({ [name]: X })),
);
const planted = fc.oneof(
  secretText,
  secretText.map((text) => ({ [text]: 1 })),
  secretName.chain((name) =>
    fc.constantFrom({ [name]: X }, [name, X], { name, value: X }, new Map([[name, X]])),
  ),
);
const wrapper = fc.tuple(fc.jsonValue({ maxDepth: 1 }), fc.string(), fc.nat(3)).map(
  ([other, key, kind]) =>
    (inner) =>
      [
        () => [other, inner, other],
        () => ({ other, [key]: inner }),
        () => new Set([inner]),
        () => ({ toJSON: () => [inner] }),
      ][kind](),
);
const anything = fc.anything({
  ...{ withBigInt: true, withBoxedValues: true, withDate: true, withMap: true, withSet: true },
  ...{ withNullPrototype: true, withSparseArray: true, withTypedArray: true, withUnicodeString: true },
});

test("a secret planted in a value never survives", () => {
  check(planted, fc.array(wrapper, { maxLength: 20 }), anything, (secret, wrappers, other) => {
    const input = wrappers.reduce((inner, wrap) => wrap(inner), secret);
    const stored = [redactor.value(input), redactor.changes(other, input), redactor.changes(input, other)];
    expect(JSON.stringify(stored)).not.toContain(X);
  });
});

test("a secret planted in text never survives, wherever the cut falls", () => {
  check(noise, secretText, noise, fc.integer({ min: 16, max: 200 }), (before, secret, after, limit) => {
    const text = `${before}\n${secret} ${after}`;
    const encoded = encodeURIComponent(text);
    const stored = [
      redactor.text(text, limit),
      redactor.value(JSON.stringify({ text })),
      redactor.query(`q=${encoded}`),
      redactor.path(`/a/${encoded}`),
      redactor.headers(["referer", `https://host/?next=${encoded}`]),
    ];
    expect(JSON.stringify(stored)).not.toContain(X.slice(0, 4));
    expect(Buffer.byteLength(stored[0])).toBeLessThanOrEqual(limit);
  });
});

test("masking takes the secret and alters nothing else", () => {
  const prose = fc.array(fc.constantFrom("sent", "to", "u_7", "(twice)", "50%", "a/b", "é", "12:30", "it's"));
  const form = fc.constantFrom(
    ...["Bearer §", "db://u:§@host/a", "https://host/a?token=§&b=1#top", "/reset-password/§", "token=§"],
    ...["curl -u admin:§", "app:§@tcp(db:3306)/x", 'password: "§"', "%2Fa%3Fcode%3D§%26b%3D1", "--api-key §"],
  );
  check(
    prose,
    form,
    prose,
    fc.stringMatching(/^[a-z]\d[A-Z][A-Za-z\d]{9,30}$/),
    (before, text, after, secret) => {
      const around = (value) => [...before, text.replace("§", value), ...after].join(" ");
      expect(redactor.text(around(secret))).toBe(around(R));
    },
  );
});

test("any value gives plain JSON within the limits, and is left as it was", () => {
  check(anything, fc.constantFrom(1, 3000), (item, copies) => {
    const before = fc.stringify(item);
    const stored = redactor.value(Array(copies).fill(item));
    expect(fc.stringify(item)).toBe(before);
    expect(bytesOf(stored)).toBeLessThanOrEqual(32 * 1024);
    expect(depthOf(stored)).toBeLessThanOrEqual(16);
    expect(JSON.stringify(JSON.parse(JSON.stringify(stored)))).toBe(JSON.stringify(stored));
  });
});

test("changes are empty exactly when the two sides are equal", () => {
  check(fc.json(), fc.json(), (a, b) => {
    expect(redactor.changes(JSON.parse(a), JSON.parse(a))).toEqual({});
    if (a !== b) expect(redactor.changes(JSON.parse(a), JSON.parse(b))).not.toEqual({});
  });
});

test("hostile input is handled within 64 MB of heap and 45 seconds", async () => {
  const program = await buildProgram('import "./redaction/fuzz.ts";');
  const options = { env: { NODE_OPTIONS: "--max-old-space-size=64" }, timeout: 45_000 };
  expect(await runProgram(program, options)).toMatchObject({ code: 0, stdout: "done\n", stderr: "" });
});

test("headers come as the canonical JSON of their names and values, however often a value returns", () => {
  const name = fc.constantFrom(
    "Accept",
    "accept",
    "host",
    "referer",
    "cookie",
    "10",
    "9",
    "__proto__",
    'a"\t',
  );
  const value = fc.oneof(
    fc.constantFrom('"a"', '\\"a\\"', "a", ""),
    fc.string({ unit: fc.constantFrom(...'a"\\\t\né\ud800') }),
  );
  check(fc.array(fc.tuple(name, value), { maxLength: 4 }), (pairs) => {
    const members = [...new Set(pairs.map(([key]) => key.toLowerCase()))].sort().map((key) => {
      const values = pairs.filter(([other]) => other.toLowerCase() === key).map(([, text]) => text);
      const stored = ["accept", "host", "referer"].includes(key) ? values.join(", ") : "[REDACTED]";
      return `${JSON.stringify(key)}:${JSON.stringify(stored)}`;
    });
    expect(redactor.headers(pairs.flat())).toBe(`{${members.join(",")}}`);
  });
});

test("a number is counted as long as its JSON", () => {
  const decimals = fc.tuple(fc.maxSafeInteger(), fc.nat(17), fc.nat(9));
  const numbers = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    decimals.map(([digits, kept, places]) => (digits % 10 ** kept) / 10 ** places),
  );
  for (const value of [-0, 1e-6, 1e-7, 1e15, ...fc.sample(numbers, { seed: 20270102, numRuns: 20_000 })])
    expect(numberBytes(value), String(value)).toBe(JSON.stringify(value).length);
});

import fc from "fast-check";
import { decodeRecordRef, encodeRecordRef } from "sealtrail";
import { expect, test } from "vitest";

const TAG = "connectors.execution-audit-record/v1";
const RUNS = { seed: 20_240_611, numRuns: 1000 };
const INVALID = expect.objectContaining({ code: "AUDIT_PLUGIN_INVALID_INPUT" });

const member = fc.string({ unit: "binary", minLength: 1, maxLength: 32, size: "max" });

/** The contract's layout, byte by byte. */
function layout(...members) {
  const framed = members.flatMap((text) => {
    const bytes = typeof text === "string" ? [...new TextEncoder().encode(text)] : text;
    return [0, 0, bytes.length >> 8, bytes.length & 255, ...bytes];
  });
  return [...new TextEncoder().encode(TAG), ...framed];
}
const base64url = (bytes) =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

test("a known pair", () => {
  const ref = "Y29ubmVjdG9ycy5leGVjdXRpb24tYXVkaXQtcmVjb3JkL3YxAAAABWFscGhhAAAABHNhbWU";
  expect(encodeRecordRef("alpha", "same")).toBe(ref);
  expect(decodeRecordRef(ref)).toEqual({ instance: "alpha", audit_ref: "same" });
});

test("every pair has the contract's bytes, and comes back exactly", () => {
  const examples = [
    ["\ufeffa", "\ufffd"],
    ["e\u0301", "\0"],
    ["x".repeat(128), "😀".repeat(32)],
  ];
  const property = fc.property(member, member, (instance, audit_ref) => {
    const ref = encodeRecordRef(instance, audit_ref);
    expect(ref).toBe(base64url(layout(instance, audit_ref)));
    expect(ref.length).toBeLessThanOrEqual(512);
    expect(decodeRecordRef(ref)).toEqual({ instance, audit_ref });
  });
  fc.assert(property, { ...RUNS, examples });
});

test.each(["", "x".repeat(129), "é".repeat(65), "\ud800", 7, undefined])("encoding refuses %j", (bad) => {
  expect(() => encodeRecordRef(bad, "a")).toThrow(INVALID);
  expect(() => encodeRecordRef("a", bad)).toThrow("audit_ref");
});

const good = encodeRecordRef("a", "~~~~");
test.each(
  Object.entries({
    padding: `${good}==`,
    "a line end": `${good}\n`,
    "the standard alphabet": good.replaceAll("-", "+"),
    "stray low bits": good.slice(0, -1) + String.fromCharCode(good.charCodeAt(good.length - 1) + 1),
    "a trailing byte": base64url([...layout("a", "b"), 0]),
    "a missing byte": base64url(layout("a", "bc").slice(0, -1)),
    "a third member": base64url(layout("a", "b", "c")),
    "one member": base64url(layout("a")),
    "an empty member": base64url(layout("", "b")),
    "a member that is too long": base64url(layout("a".repeat(129), "b")),
    "another version": base64url(layout("a", "b").with(TAG.length - 1, 0x32)),
    "a huge length": base64url(layout("a", "b").with(TAG.length, 0xff)),
    "overlong UTF-8": base64url(layout([0xc0, 0xaf], "b")),
    "an encoded surrogate": base64url(layout("a", [0xed, 0xa0, 0x80])),
    "a megabyte": good + "A".repeat(1 << 20),
    nothing: "",
    "no text": null,
  }),
)("decoding refuses %s", (_, bad) => {
  expect(() => decodeRecordRef(bad)).toThrow(INVALID);
});

test("an edited ref is refused, or is the one encoding of another pair", () => {
  const counts = { accepted: 0, refused: 0 };
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(2),
    fc.string({ unit: fc.constantFrom(..."AQgw019-_+/= \né"), maxLength: 2 }),
  );
  const property = fc.property(member, member, edit, (instance, auditRef, [position, removed, inserted]) => {
    const ref = encodeRecordRef(instance, auditRef);
    const at = position % ref.length;
    const edited = ref.slice(0, at) + inserted + ref.slice(at + removed);
    let pair: ReturnType<typeof decodeRecordRef>;
    try {
      pair = decodeRecordRef(edited);
    } catch (error) {
      counts.refused++;
      return void expect(error).toEqual(INVALID);
    }
    counts.accepted++;
    expect(base64url(layout(pair.instance, pair.audit_ref))).toBe(edited);
  });
  fc.assert(property, { ...RUNS, numRuns: 5000 });
  expect(Math.min(counts.accepted, counts.refused)).toBeGreaterThan(100);
});

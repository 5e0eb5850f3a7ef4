// Not patterns: on random hex digits their branches are mispredicted, which makes them several times slower.

const HEX = 1;
const DASH = 2;
const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[\da-f]/.test(character) ? HEX : character === "-" ? DASH : 0;
});

function shapeOf(...groups: number[]): Uint8Array {
  return Uint8Array.from(groups.flatMap((digits) => [DASH, ...Array(digits).fill(HEX)]).slice(1));
}

const UUID = shapeOf(8, 4, 4, 4, 12);
const TRACEPARENT = shapeOf(2, 32, 16, 2);
const NO_TRACE = "0".repeat(32);
const NO_SPAN = "0".repeat(16);

function startsWithShape(text: string, shape: Uint8Array): boolean {
  let differences = 0;
  for (let index = 0; index < shape.length; index++) {
    const code = text.charCodeAt(index);
    differences |= ((CLASSES[code & 0x7f] as number) ^ (shape[index] as number)) | (code >> 7);
  }
  return differences === 0;
}

/** A UUID or a traceparent of version 0, in lower case. Most requests carry one, and it holds no secret. */
export function isHexId(text: string): boolean {
  if (text.length === UUID.length) return text[8] === "-" && startsWithShape(text, UUID);
  const mayBeTraceparent = text.length === TRACEPARENT.length && text.startsWith("00") && text[53] === "0";
  return mayBeTraceparent && startsWithShape(text, TRACEPARENT);
}

/** By W3C Trace Context: neither id may be all zeros, and only a version after 00 may add fields. */
export function traceIdOf(traceparent: string): string | undefined {
  const { length } = TRACEPARENT;
  const isWhole =
    traceparent.length === length || (traceparent[length] === "-" && !traceparent.startsWith("00"));
  if (!isWhole || !startsWithShape(traceparent, TRACEPARENT) || traceparent.startsWith("ff"))
    return undefined;
  const id = traceparent.slice(3, 35);
  return id === NO_TRACE || traceparent.startsWith(NO_SPAN, 36) ? undefined : id;
}

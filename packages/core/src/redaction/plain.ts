import { hasMethod } from "../base/input.ts";
import { MAX_VALUE_BYTES } from "../record/limits.ts";
import { withGetters } from "./classes.ts";
import { addRepeated } from "./keys.ts";

export type Fields = Record<string, unknown>;

/** More than fit in a value, so that a longer collection is always marked as cut. */
const MAX_ITEMS = MAX_VALUE_BYTES / 2;
const BSON_UUID = 4;

/**
 * What an object stands for, one level deep: a scalar, an array or an object to read by its keys.
 * It runs the app's code, so it may throw.
 */
export function toPlain(value: object, maxItems: number = MAX_ITEMS): unknown {
  const ordinary = isOrdinary(value);
  const plain = ordinary ? fromBufferJson(value) : fromBuiltIn(value, maxItems);
  if (plain !== value) return plain;
  if (!hasMethod(value, "toJSON")) return ordinary || Array.isArray(value) ? value : withGetters(value);
  const json = (value as { toJSON(): unknown }).toJSON();
  return isObject(json) ? fromBuiltIn(fromBufferJson(json), maxItems) : json;
}

export function isOrdinary(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === Array.prototype || prototype === null;
}

/** By tag, because a framework or a test runner may bring its own copy of a class. */
export function tagOf(value: object): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** The content of a binary value: a buffer, the JSON form of one, or a BSON `Binary`. */
export function bytesOf(value: object): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (isBufferJson(value)) return Uint8Array.from(value.data);
  const { _bsontype, sub_type, buffer, position } = value as Fields;
  const isBinary = _bsontype === "Binary" && sub_type !== BSON_UUID && buffer instanceof Uint8Array;
  return isBinary ? buffer.subarray(0, position as number) : undefined;
}

function isBufferJson(value: object): value is { data: number[] } {
  const fields = value as Fields;
  return fields.type === "Buffer" && Array.isArray(fields.data) && Object.keys(value).length === 2;
}

function fromBufferJson(value: object): object {
  return isBufferJson(value) ? { type: "Buffer", size: value.data.length } : value;
}

function fromBuiltIn(value: object, maxItems: number): unknown {
  const tag = tagOf(value);
  if (value instanceof Error || tag === "Error") {
    const { code } = value as { code?: unknown };
    return {
      type: classOf(value),
      code: typeof code === "string" || typeof code === "number" ? code : undefined,
    };
  }
  const bytes = bytesOf(value);
  if (bytes) return { type: isBytes(value) ? classOf(value) : "Buffer", size: bytes.length };
  if (isStream(value)) return { type: classOf(value) };
  if ((value as Fields)._bsontype === "Long") return String(value);
  switch (tag) {
    case "Blob":
    case "File":
      return { type: (value as Blob).type || tag, size: (value as Blob).size };
    case "CryptoKey":
    case "KeyObject":
      return { type: tag };
    case "Set":
      return firstItems(value as Set<unknown>, maxItems);
    case "Map": {
      const pairs = firstItems(value as Map<unknown, unknown>, maxItems);
      return pairs.every(([key]) => typeof key === "string") ? Object.fromEntries(pairs) : pairs;
    }
    case "FormData":
    case "Headers":
    case "URLSearchParams":
      return fromPairs(firstItems(value as Iterable<[string, unknown]>, maxItems));
    case "Date":
      return (value as Date).toJSON();
    case "RegExp":
    case "URL":
      return String(value);
    case "BigInt":
    case "Boolean":
    case "Number":
    case "String":
      return value.valueOf();
    default:
      return value;
  }
}

function fromPairs(pairs: [string, unknown][]): Fields {
  const fields = new Map<string, unknown>();
  for (const [name, value] of pairs) addRepeated(fields, name, value);
  return Object.fromEntries(fields);
}

function firstItems<Item>(items: Iterable<Item>, count: number): Item[] {
  const first: Item[] = [];
  for (const item of items) if (first.push(item) === count) break;
  return first;
}

function classOf(value: object): string {
  return value.constructor?.name || "Object";
}

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** `Array.isArray` throws for a revoked proxy, which must not cost the list that holds it. */
export function isList(value: unknown): value is unknown[] {
  try {
    return Array.isArray(value);
  } catch {
    return false;
  }
}

/** Whether a value is a plain object that starts like a list, with the key `"0"` or `"1"`, or like a spreadsheet's row. */
export function isIndexed(value: unknown): value is Fields {
  try {
    return (
      isObject(value) &&
      (Object.hasOwn(value, 0) ||
        Object.hasOwn(value, 1) ||
        Object.hasOwn(value, "A") ||
        Object.hasOwn(value, "B")) &&
      isOrdinary(value)
    );
  } catch {
    return false;
  }
}

export function isBytes(value: unknown): value is ArrayBufferView | ArrayBuffer {
  return ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
}

export function isStream(value: unknown): boolean {
  return hasMethod(value, "pipe") || hasMethod(value, "getReader");
}

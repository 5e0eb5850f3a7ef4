import { hasMethod } from "../base/input.ts";
import { MAX_VALUE_BYTES } from "../record/limits.ts";
import { addRepeated } from "./keys.ts";

export type Fields = Record<string, unknown>;

/** More than fit in a value, so that a longer collection is always marked as cut. */
export const MAX_ITEMS = MAX_VALUE_BYTES / 2;

/**
 * What an object stands for, one level deep: a scalar, an array or an object to read by its keys.
 * It runs the app's code, so it may throw.
 */
export function toPlain(value: object): unknown {
  const prototype = Object.getPrototypeOf(value);
  const ordinary = prototype === Object.prototype || prototype === Array.prototype || prototype === null;
  const plain = ordinary ? value : fromBuiltIn(value);
  if (plain !== value || !hasMethod(value, "toJSON")) return plain;
  const json = (value as { toJSON(): unknown }).toJSON();
  return typeof json === "object" && json !== null ? fromBuiltIn(json) : json;
}

function fromBuiltIn(value: object): unknown {
  // By tag, because a framework or a test runner may bring its own copy of a class.
  const tag = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (value instanceof Error || tag === "Error") {
    const { code } = value as { code?: unknown };
    return {
      type: classOf(value),
      code: typeof code === "string" || typeof code === "number" ? code : undefined,
    };
  }
  if (isBytes(value)) return { type: classOf(value), size: value.byteLength };
  if (isStream(value)) return { type: classOf(value) };
  switch (tag) {
    case "Blob":
    case "File":
      return { type: (value as Blob).type || tag, size: (value as Blob).size };
    case "Set":
      return firstItems(value as Set<unknown>);
    case "Map":
      return fromMap(value as Map<unknown, unknown>);
    case "FormData":
    case "Headers":
    case "URLSearchParams":
      return fromPairs(value as Iterable<[string, unknown]>);
    case "RegExp":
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

function fromMap(map: Map<unknown, unknown>): unknown {
  const pairs = firstItems(map);
  return pairs.every(([key]) => typeof key === "string") ? Object.fromEntries(pairs) : pairs;
}

function fromPairs(pairs: Iterable<[string, unknown]>): Fields {
  const fields = new Map<string, unknown>();
  for (const [name, value] of firstItems(pairs)) addRepeated(fields, name, value);
  return Object.fromEntries(fields);
}

function firstItems<Item>(items: Iterable<Item>): Item[] {
  const first: Item[] = [];
  for (const item of items) if (first.push(item) === MAX_ITEMS) break;
  return first;
}

function classOf(value: object): string {
  return value.constructor?.name || "Object";
}

export function isBytes(value: unknown): value is ArrayBufferView | ArrayBuffer {
  return ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
}

export function isStream(value: unknown): boolean {
  return hasMethod(value, "pipe") || hasMethod(value, "getReader");
}

import { isDeepStrictEqual } from "node:util";
import { MAX_VALUE_BYTES } from "../record/limits.ts";
import type { Json } from "../record/record.ts";
import { type Fields, isBytes, MAX_ITEMS, toPlain } from "./plain.ts";
import type { Selection, Snapshotter } from "./snapshot.ts";

export interface Changes {
  before?: Json;
  after?: Json;
}

/** Past either of these, what is left counts as changed. */
const MAX_COMPARISONS = 100_000;
const MAX_COMPARED_DEPTH = 128;

/** Compares the raw values and redacts afterwards, so that a changed secret shows as changed. */
export function redactChanges(snapshot: Snapshotter, before: unknown, after: unknown): Changes {
  const only = new Comparison().difference(before, after);
  const changes: Changes = {};
  if (!only) return changes;
  for (const [side, value] of [
    ["after", after],
    ["before", before],
  ] as const) {
    const stored = snapshot(value, { only, maxBytes: MAX_VALUE_BYTES / 2 });
    if (stored !== undefined) changes[side] = stored;
  }
  return changes;
}

class Comparison {
  readonly #ancestors: [object, object][] = [];
  #comparisonsLeft = MAX_COMPARISONS;

  /** The keys that differ, or `false` if there are none. An array differs as a whole. */
  difference(before: unknown, after: unknown): Selection | false {
    this.#comparisonsLeft--;
    if (before === after || Object.is(before, after)) return false;
    if (this.#comparisonsLeft < 0) return true;
    const depth = this.#ancestors.length;
    try {
      if (isObject(before) && isObject(after)) {
        if (this.#ancestors.some(([a, b]) => a === before && b === after)) return false;
        // The plain forms of these leave out content, so two that differ could look alike.
        if (depth >= MAX_COMPARED_DEPTH || before instanceof Blob) return true;
        if (isBytes(before) || isLongCollection(before)) return !isDeepStrictEqual(before, after);
        this.#ancestors.push([before, after]);
      }
      return this.#plainDifference(plainOf(before), plainOf(after));
    } catch {
      return true;
    } finally {
      this.#ancestors.length = depth;
    }
  }

  #plainDifference(before: unknown, after: unknown): Selection | false {
    if (!isObject(before) || !isObject(after)) return !Object.is(before, after);
    if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
      return before.findIndex((item, index) => this.difference(item, after[index]) || this.#exhausted) !== -1;
    }
    if (Array.isArray(before) || Array.isArray(after)) return true;
    const changed = new Map<string, Selection>();
    for (const name of new Set([...Object.keys(before), ...Object.keys(after)])) {
      const selection = this.#fieldDifference(before as Fields, after as Fields, name);
      if (selection) changed.set(name, selection);
    }
    return changed.size > 0 && changed;
  }

  #fieldDifference(before: Fields, after: Fields, name: string): Selection | false {
    try {
      return this.difference(ownField(before, name), ownField(after, name));
    } catch {
      return true;
    }
  }

  get #exhausted(): boolean {
    return this.#comparisonsLeft < 0;
  }
}

function ownField(holder: Fields, name: string): unknown {
  return Object.hasOwn(holder, name) ? holder[name] : undefined;
}

function plainOf(value: unknown): unknown {
  if (typeof value === "function") return undefined;
  return isObject(value) ? toPlain(value) : value;
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function isLongCollection(value: object): boolean {
  return (value instanceof Map || value instanceof Set) && value.size >= MAX_ITEMS;
}

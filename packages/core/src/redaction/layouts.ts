import { BoundedCache } from "../base/cache.ts";
import { type Key, type KeyReader, mayCache, setField } from "./keys.ts";

/** What the names of an object's fields tell. The rows of a list share it, and so do the calls to one route. */
export interface Layout {
  names: readonly string[];
  keys: readonly Key[];
  order: readonly number[];
}

/** Gives `undefined` for names that are too many, or that may be data. */
export type LayoutReader = (names: string[]) => Layout | undefined;

const MAX_FIELDS = 64;
const CACHED_FIRST_NAMES = 256;
const LAYOUTS_PER_FIRST_NAME = 8;

/** The indices of names in the order in which they are sealed. */
export function orderOf(names: readonly string[]): number[] {
  return names
    .map((_, index) => index)
    .sort((a, b) => ((names[a] as string) < (names[b] as string) ? -1 : 1));
}

export function inOrder<Value>(
  names: readonly string[],
  values: readonly (Value | undefined)[],
  order: readonly number[],
): Record<string, Value> {
  const object: Record<string, Value> = {};
  for (const index of order) {
    const value = values[index];
    if (value !== undefined) setField(object, names[index] as string, value);
  }
  return object;
}

function areSame(known: readonly string[], names: readonly string[]): boolean {
  if (known.length !== names.length) return false;
  for (let index = 1; index < names.length; index++) if (known[index] !== names[index]) return false;
  return true;
}

export function createLayoutReader(readKey: KeyReader): LayoutReader {
  const cache = new BoundedCache<string, Layout[]>(CACHED_FIRST_NAMES);
  return (names) => {
    const [first] = names;
    if (first === undefined || names.length > MAX_FIELDS) return undefined;
    const known = cache.get(first) ?? [];
    for (const layout of known) if (areSame(layout.names, names)) return layout;
    if (!names.every(mayCache)) return undefined;
    const keys = names.map(readKey);
    if (keys.some((key, index) => key.name !== names[index])) return undefined;
    const layout = { names, keys, order: orderOf(names) };
    cache.set(first, [layout, ...known.slice(0, LAYOUTS_PER_FIRST_NAME - 1)]);
    return layout;
  };
}

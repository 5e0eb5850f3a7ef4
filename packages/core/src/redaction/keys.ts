import { BoundedCache, detach, isVocabulary } from "../base/cache.ts";
import { MAX_STRING_BYTES } from "../record/limits.ts";
import { SIBLING_TESTS, type SiblingTest } from "./context.ts";
import type { NameTest } from "./names.ts";
import type { Rules } from "./rules.ts";
import { redactText } from "./text.ts";

export interface Key {
  /** What is stored: a key may itself be a secret, or too long. */
  name: string;
  /** Of the name as JSON. */
  bytes: number;
  secret: boolean;
  /** For a harmless name that those beside it can make secret. */
  isSecretBeside: SiblingTest | undefined;
}

export type KeyReader = (name: string) => Key;
export type Entry<Value> = [name: string, value: Value];

/** Leaves room for the number that tells apart two keys that read alike. */
const MAX_KEY_BYTES = MAX_STRING_BYTES - 8;
const CACHED_KEYS = 2048;
/** Past this many stores by a computed key, V8 turns an object into a dictionary. */
const FAST_STORES = 16;

export function createKeyReader(rules: Rules, isSecret: NameTest): KeyReader {
  const cache = new BoundedCache<string, Key>(CACHED_KEYS);
  return (raw) => {
    const cached = cache.get(raw);
    if (cached) return cached;
    const name = redactText(raw, rules, MAX_KEY_BYTES);
    const key = {
      name,
      bytes: jsonBytes(name),
      secret: isSecret(raw),
      isSecretBeside: SIBLING_TESTS.get(raw),
    };
    if (name === raw && isVocabulary(name)) {
      key.name = detach(name);
      cache.set(key.name, key);
    }
    return key;
  };
}

const NOT_PLAIN = /[^ !#-[\]-~]/;

export function jsonBytes(text: string): number {
  return NOT_PLAIN.test(text) ? Buffer.byteLength(JSON.stringify(text)) : text.length + 2;
}

/** The JSON of a text, without the quotes around it. */
export function jsonInside(text: string): string {
  return NOT_PLAIN.test(text) ? JSON.stringify(text).slice(1, -1) : text;
}

/** An object with its keys in the order in which they are sealed. `__proto__` is a key like any other. */
export function sortedObject<Value>(entries: Entry<Value>[]): Record<string, Value> {
  if (entries.length > FAST_STORES) return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  // On so few entries an insertion sort takes a fraction of the time of `sort`.
  for (let next = 1; next < entries.length; next++) {
    const entry = entries[next] as Entry<Value>;
    let place = next;
    for (; place > 0 && (entries[place - 1] as Entry<Value>)[0] > entry[0]; place--) {
      entries[place] = entries[place - 1] as Entry<Value>;
    }
    entries[place] = entry;
  }
  const object: Record<string, Value> = {};
  for (const entry of entries) {
    if (entry[0] === "__proto__") return Object.fromEntries(entries);
    object[entry[0]] = entry[1];
  }
  return object;
}

/** Gathers the values of a repeated name into a list. */
export function addRepeated<Value>(fields: Map<string, Value | Value[]>, name: string, value: Value): void {
  const earlier = fields.get(name);
  if (Array.isArray(earlier)) earlier.push(value);
  else fields.set(name, earlier === undefined ? value : [earlier, value]);
}

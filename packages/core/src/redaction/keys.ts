import { BoundedCache, detach, isVocabulary } from "../base/cache.ts";
import { MAX_STRING_BYTES } from "../record/limits.ts";
import { foldName, type NameTest } from "./names.ts";
import type { Rules } from "./rules.ts";
import { redactText } from "./text.ts";

/** The parts that fields play in `{ name, value }` and the like, by their folded names. The first match counts. */
const ROLES = [
  ["value", /(?:values?|^val|^(?:string)?data|^cells|^input|^received|^default)$/],
  ["side", /^(?:old|new|from|to|before|after|lhs|rhs|prev|previous|current|was|now|original)$/],
  ["jwkMember", /^(?:d|p|q|dp|dq|qi|k)$/],
  ["code", /^code$/],
  ["secretId", /^secretid$/],
  ["flag", /^(?:is)?(?:secret|sensitive|secured?|masked|httponly)$/],
  [
    "label",
    /(?:name|key|field|path|pointer|header|prop|property|setting|option|param|parameter|attr|attribute|column|variable)$|^(?:var|env|config|loc)$/,
  ],
  ["kind", /^(?:type|kind|id|label)$/],
] as const;

/** The parts that fields play in a table or a command, whose values are named by their position. */
const PARTS = [
  [
    "header",
    /(?:columns?|cols|fields|head|headers?|headings|keys|names|schema|meta(?:data)?|manifest|rowtype|columninfo)$/,
  ],
  ["statement", /^(?:sql|query|text|statement)$/],
  ["program", /^(?:command|cmd|program|file|executable|exe|bin|binary|path|entrypoint)$/],
  [
    "rows",
    /(?:rows?|records?|values?|data|results?|lines|csv|vectors|cells|params|parameters|bind(?:ing)?s|args|replacements|^(?:f|raw|(?:raw)?line))$/,
  ],
] as const;

export interface Key {
  /** What is stored: a key may itself be a secret, or too long. */
  name: string;
  /** Of the name as JSON. */
  bytes: number;
  secret: boolean;
  /** Listed in `keepFields`. */
  kept: boolean;
  role: (typeof ROLES)[number][0] | "index" | undefined;
  /** Neither its name nor the fields beside it can make it secret. */
  isOrdinary: boolean;
  part: (typeof PARTS)[number][0] | undefined;
}

export type KeyReader = (name: string) => Key;

/** Leaves room for the number that tells apart two keys that read alike. */
const MAX_KEY_BYTES = MAX_STRING_BYTES - 8;
const MAX_ROLE_LENGTH = 64;
const CACHED_KEYS = 2048;

/** A path may prove secret later, when its route is learned. */
export function mayCache(name: string): boolean {
  return isVocabulary(name) && !name.includes("/");
}

/** The index that a key such as `"2"` or `"C"` stands for, or NaN. */
export function indexOfKey(key: string): number {
  if (!/^A?[A-Z]$/.test(key)) return /^(?:0|[1-9]\d{0,5})$/.test(key) ? Number(key) : Number.NaN;
  return 26 * (key.length - 1) + key.charCodeAt(key.length - 1) - "A".charCodeAt(0);
}

export function createKeyReader(rules: Rules, isSecret: NameTest): KeyReader {
  const cache = new BoundedCache<string, Key>(CACHED_KEYS);
  return (raw) => {
    const cached = cache.get(raw);
    if (cached) return cached;
    const name = redactText(raw, rules, MAX_KEY_BYTES);
    const folded = raw.length <= MAX_ROLE_LENGTH ? foldName(raw) : "";
    const secret = isSecret(raw);
    const role = indexOfKey(raw) >= 0 ? "index" : ROLES.find(([, pattern]) => pattern.test(folded))?.[0];
    const part = PARTS.find(([, pattern]) => pattern.test(folded))?.[0];
    const key: Key = {
      name,
      bytes: jsonBytes(name),
      secret,
      kept: rules.isKeptField(raw),
      role,
      isOrdinary: !secret && part !== "rows" && (role === undefined || role === "label" || role === "kind"),
      part,
    };
    if (name === raw && mayCache(name)) {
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

const MAX_DECIMALS = 6;
/** Up to 15 digits, no two decimals are the same number. */
const MAX_EXACT = 1e15;

/** Counts the digits of a price or the like, which is several times faster than writing them. */
export function numberBytes(value: number): number {
  const size = Math.abs(value);
  for (let decimals = 0, scale = 1; decimals <= MAX_DECIMALS; decimals++, scale *= 10) {
    if (size * scale >= MAX_EXACT) break;
    if (Math.round(size * scale) / scale !== size) continue;
    let digits = 1;
    for (let power = 10; power <= size; power *= 10) digits++;
    return (value < 0 ? 1 : 0) + digits + (decimals > 0 ? 1 + decimals : 0);
  }
  return `${value}`.length;
}

export function jsonString(text: string): string {
  return NOT_PLAIN.test(text) ? JSON.stringify(text) : `"${text}"`;
}

/** Sets a field. `__proto__` is a name like any other. */
export function setField<Value>(object: Record<string, Value>, name: string, value: Value): void {
  if (name !== "__proto__") object[name] = value;
  else Object.defineProperty(object, name, { value, enumerable: true, writable: true, configurable: true });
}

/** An object with its keys in the order in which they are sealed. */
export function sortedObject<Value>(fields: ReadonlyMap<string, Value>): Record<string, Value> {
  const object: Record<string, Value> = {};
  for (const name of [...fields.keys()].sort()) setField(object, name, fields.get(name) as Value);
  return object;
}

/** Gathers the values of a repeated name into a list. */
export function addRepeated<Value>(fields: Map<string, Value | Value[]>, name: string, value: Value): void {
  const earlier = fields.get(name);
  if (Array.isArray(earlier)) earlier.push(value);
  else fields.set(name, earlier === undefined ? value : [earlier, value]);
}

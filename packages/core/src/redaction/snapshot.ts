import { cutText, MAX_DEPTH, MAX_STRING_BYTES, MAX_VALUE_BYTES, TRUNCATED } from "../record/limits.ts";
import type { Json } from "../record/record.ts";
import { Context } from "./context.ts";
import { looksLikeJson, maskJsonText } from "./json-text.ts";
import { createKeyReader, jsonBytes, type Key, type KeyReader, numberBytes, sortedObject } from "./keys.ts";
import { createLayoutReader, inOrder, type LayoutReader, orderOf } from "./layouts.ts";
import { isOpaque } from "./links.ts";
import { isOrdinaryPlace, type Place, TOP } from "./place.ts";
import { type Fields, isObject, toPlain } from "./plain.ts";
import { compileRules, type Rules } from "./rules.ts";
import { isCardNumber } from "./shapes.ts";
import { REDACTED } from "./spans.ts";
import { isPlainText, LOOKAHEAD, redactText } from "./text.ts";

const CIRCULAR = "[CIRCULAR]";
export const UNREADABLE = "[UNREADABLE]";

/** Room for the markers that close each open level after a cut. */
export const MARKER_BYTES: number = 48 * (MAX_DEPTH + 1);
/** Characters read for each byte that may be stored, which bounds the work on input that yields little output. */
const READ_PER_BYTE = 8;
const SKIPPED_FIELD_COST = 16;
const MAX_SEARCHED_NAMES = 256;
const SMALLEST_CARD_NUMBER = 1e13;

/** Gives what to store in place of a field's value, or `undefined` to leave the field out. */
export type Mask = (value: unknown) => Json | undefined;

export interface SnapshotOptions {
  maxBytes?: number;
  maxStringBytes?: number;
  /** For a value that is part of a larger one: where it stands, and how many levels down. */
  place?: Place;
  depth?: number;
  /** Is given the keys that lead to a field. */
  maskFor?: (path: readonly string[]) => Mask | undefined;
}

export type Snapshotter = (value: unknown, options?: SnapshotOptions) => Json | undefined;

/**
 * What masks have put into each copy, which a later snapshot therefore keeps. Trust goes by the identity
 * of the object, so no text that a caller sends can pass for a masked value.
 */
export const maskedFields: WeakMap<object, Map<string, Json>> = new WeakMap();

export function createSnapshotter(rules: Rules): Snapshotter {
  const readKey = createKeyReader(rules, rules.isSecretField);
  const readLayout = createLayoutReader(readKey);
  return (value, options = {}) =>
    new Snapshot(rules, readKey, readLayout, options).take(value, options.place ?? TOP);
}

export const defaultSnapshot: Snapshotter = createSnapshotter(compileRules({}));

/** The name to store a field under. Keys that were redacted or cut may read alike, and then get a number. */
export function storedName(taken: readonly string[], raw: string, key: Key, place: Place): string {
  // Under a secret's name, the keys of a map may be the secrets.
  const name = place.inSecret && isOpaque(raw) && !key.secret && !/^[A-Z_]+$/.test(raw) ? REDACTED : key.name;
  return name !== raw && (taken.length > MAX_SEARCHED_NAMES || taken.includes(name))
    ? `${name} #${taken.length + 1}`
    : name;
}

/** One deep, redacted copy, which stops reading when it has reached its size. */
class Snapshot {
  readonly #rules: Rules;
  readonly #readKey: KeyReader;
  readonly #readLayout: LayoutReader;
  readonly #context: Context;
  readonly #maskFor: SnapshotOptions["maskFor"];
  readonly #maxStringBytes: number;
  readonly #maxDepth: number;
  readonly #ancestors: object[] = [];
  readonly #path: string[] = [];
  #bytesLeft: number;
  #readLeft: number;

  constructor(rules: Rules, readKey: KeyReader, readLayout: LayoutReader, options: SnapshotOptions) {
    const { maxBytes = MAX_VALUE_BYTES, maxStringBytes = MAX_STRING_BYTES, depth = 0 } = options;
    this.#rules = rules;
    this.#readKey = readKey;
    this.#readLayout = readLayout;
    this.#context = new Context(rules, readKey);
    this.#maskFor = options.maskFor;
    this.#maxStringBytes = maxStringBytes;
    this.#maxDepth = MAX_DEPTH - depth;
    this.#bytesLeft = maxBytes - MARKER_BYTES;
    this.#readLeft = READ_PER_BYTE * maxBytes;
  }

  take(value: unknown, place: Place): Json | undefined {
    if (typeof value === "string" && !place.inSecret) return this.#string(value, place);
    if (!isObject(value)) return this.#scalar(value, place.inSecret);
    if (this.#ancestors.includes(value)) return this.#literal(CIRCULAR);
    this.#ancestors.push(value);
    try {
      const plain = toPlain(value);
      if (!isObject(plain)) return this.#scalar(plain, place.inSecret);
      if (this.#ancestors.length > this.#maxDepth) return this.#literal(TRUNCATED);
      this.#bytesLeft -= 2;
      return Array.isArray(plain) ? this.#array(plain, place) : this.#object(plain as Fields, place);
    } catch {
      return this.#literal(UNREADABLE);
    } finally {
      this.#ancestors.pop();
    }
  }

  get #full(): boolean {
    return this.#bytesLeft <= 0 || this.#readLeft <= 0;
  }

  #scalar(value: unknown, isSecret: boolean): Json | undefined {
    if (isSecret) return this.#literal(REDACTED);
    if (typeof value === "string") return this.#string(value);
    if (typeof value === "bigint") return this.#string(String(value));
    if (typeof value === "number") {
      if (!Number.isFinite(value)) return this.#literal(String(value));
      if (value >= SMALLEST_CARD_NUMBER && isCardNumber(String(value))) return this.#literal(REDACTED);
    } else if (typeof value !== "boolean" && value !== null) return undefined;
    this.#bytesLeft -= typeof value === "number" ? numberBytes(value) : `${value}`.length;
    return value;
  }

  #string(text: string, place: Place = TOP): string {
    const limit = this.#maxStringBytes;
    this.#readLeft -= Math.min(text.length, limit + LOOKAHEAD);
    if (!place.columns?.mark && isPlainText(text, limit)) return this.#literal(text);
    const json = looksLikeJson(text) ? this.#embeddedJson(text) : undefined;
    const cells = this.#context.secretCells(text.slice(0, limit + LOOKAHEAD), place);
    const stored = json === undefined ? redactText(text, this.#rules, limit, cells) : cutText(json, limit);
    return this.#spend(stored, jsonBytes(stored));
  }

  /** JSON inside a string, redacted as fields. `undefined` if it cannot be parsed. */
  #embeddedJson(text: string): string | undefined {
    if (text.length > Math.max(MAX_VALUE_BYTES, this.#maxStringBytes)) return undefined;
    const bytesLeft = this.#bytesLeft;
    try {
      this.#readLeft -= text.length;
      this.#bytesLeft = 2 * this.#maxStringBytes;
      return maskJsonText(text, this.take(JSON.parse(text), TOP) as Json);
    } catch {
      return undefined;
    } finally {
      this.#bytesLeft = bytesLeft;
    }
  }

  #literal(text: string): string {
    return this.#spend(text, text.length + 2);
  }

  #spend<Value extends Json>(value: Value, bytes: number): Value | string {
    this.#bytesLeft -= bytes;
    return this.#bytesLeft < 0 ? TRUNCATED : value;
  }

  #array(items: readonly unknown[], place: Place): Json[] {
    const copy: Json[] = [];
    const inner = this.#context.lists.placesOfItems(items, place);
    for (let index = 0; index < items.length; index++) {
      if (this.#full) {
        if (copy.at(-1) !== TRUNCATED) copy.push(TRUNCATED);
        break;
      }
      this.#bytesLeft -= 1;
      const secret = this.#context.lists.isSecretItem(items, index, place);
      copy.push(
        secret ? this.#literal(REDACTED) : (this.take(items[index], inner.at(index)) ?? this.#spend(null, 4)),
      );
    }
    return copy;
  }

  #object(holder: Fields, place: Place): Json {
    const raws = Object.keys(holder);
    const layout = place.inSecret ? undefined : this.#readLayout(raws);
    const byKeyAlone = isOrdinaryPlace(place);
    const trusted = maskedFields.get(holder);
    const names: string[] = [];
    const values = new Array<Json | undefined>(Math.min(raws.length, MAX_SEARCHED_NAMES));
    let masked: Map<string, Json> | undefined;
    let isCut = false;
    for (let index = 0; index < raws.length; index++) {
      const raw = raws[index] as string;
      const key = layout ? (layout.keys[index] as Key) : this.#readKey(raw);
      const name = layout ? raw : storedName(names, raw, key, place);
      const keyBytes = (layout || name === key.name ? key.bytes : jsonBytes(name)) + 2;
      this.#bytesLeft -= keyBytes;
      this.#readLeft -= Math.min(raw.length, MAX_STRING_BYTES + LOOKAHEAD);
      isCut = this.#full;
      if (isCut) break;

      let stored: Json | undefined;
      if (this.#maskFor) this.#path.push(raw);
      try {
        const value = holder[raw];
        const mask = this.#maskFor?.(this.#path);
        if (value === undefined) stored = undefined;
        else if (mask || trusted?.get(raw) === value) {
          const result = mask ? mask(value) : (value as Json);
          if (result !== undefined) {
            stored = this.#spend(result, Buffer.byteLength(JSON.stringify(result)));
            masked = (masked ?? new Map()).set(raw, stored);
          }
        } else if (byKeyAlone && key.isOrdinary && !isObject(value)) stored = this.#scalar(value, false);
        else stored = this.#field(holder, raw, key, value, place);
      } catch {
        stored = this.#literal(UNREADABLE);
      }
      if (this.#maskFor) this.#path.pop();

      if (stored === undefined) {
        this.#bytesLeft += keyBytes;
        this.#readLeft -= SKIPPED_FIELD_COST;
      } else values[layout ? index : names.push(name) - 1] = stored;
    }
    const copy = inOrder(layout?.names ?? names, values, layout?.order ?? orderOf(names));
    const result = isCut ? sortedObject(new Map(Object.entries(copy)).set(TRUNCATED, TRUNCATED)) : copy;
    if (masked) maskedFields.set(result, masked);
    return result;
  }

  #field(holder: Fields, name: string, key: Key, value: unknown, place: Place): Json | undefined {
    const treatment = this.#context.ofField(holder, name, key, value, place);
    if (treatment === "mask") return this.#literal(REDACTED);
    if (!isObject(value) && (typeof value !== "string" || treatment === "describe"))
      return this.#scalar(value, false);
    return this.take(value, this.#context.placeOfField(holder, name, value, treatment, place));
  }
}

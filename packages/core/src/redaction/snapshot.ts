import { MAX_DEPTH, MAX_STRING_BYTES, MAX_VALUE_BYTES, TRUNCATED } from "../record/limits.ts";
import type { Json } from "../record/record.ts";
import { isSecretByPosition, secretNamesUnder } from "./context.ts";
import { createKeyReader, type Entry, jsonBytes, type KeyReader, sortedObject } from "./keys.ts";
import { type Fields, toPlain } from "./plain.ts";
import { compileRules, type Rules } from "./rules.ts";
import { isCardNumber } from "./shapes.ts";
import { REDACTED } from "./spans.ts";
import { LOOKAHEAD, redactText } from "./text.ts";

const CIRCULAR = "[CIRCULAR]";
export const UNREADABLE = "[UNREADABLE]";

/** Room for the markers that close each open level after a cut. */
const MARKER_BYTES = 48 * (MAX_DEPTH + 1);
/** Characters read, which bounds the work on input that yields little output. */
const MAX_READ = 8 * MAX_VALUE_BYTES;
const SKIPPED_FIELD_COST = 16;
const SMALLEST_CARD_NUMBER = 1e13;

/** The keys to copy. One that maps to `true` is copied whole. */
export type Selection = true | Map<string, Selection>;
/** Gives what to store in place of a field's value, or `undefined` to leave the field out. */
export type Mask = (value: unknown) => Json | undefined;

export interface SnapshotOptions {
  maxBytes?: number;
  only?: Selection;
  /** Is given the keys that lead to a field. */
  maskFor?: (path: readonly string[]) => Mask | undefined;
}

export type Snapshotter = (value: unknown, options?: SnapshotOptions) => Json | undefined;

/**
 * What masks have put into each copy, which a later snapshot therefore keeps. Trust goes by the identity
 * of the object, so no text that a caller sends can pass for a masked value.
 */
const maskedFields = new WeakMap<object, Map<string, Json>>();

export function createSnapshotter(rules: Rules): Snapshotter {
  const readKey = createKeyReader(rules, rules.isSecretField);
  return (value, options = {}) => new Snapshot(rules, readKey, options).take(value, options.only ?? true);
}

export const defaultSnapshot: Snapshotter = createSnapshotter(compileRules({}));

/** One deep, redacted copy, which stops reading when it has reached its size. */
class Snapshot {
  readonly #rules: Rules;
  readonly #readKey: KeyReader;
  readonly #maskFor: SnapshotOptions["maskFor"];
  readonly #ancestors: object[] = [];
  readonly #path: string[] = [];
  #bytesLeft: number;
  #readLeft = MAX_READ;

  constructor(rules: Rules, readKey: KeyReader, { maxBytes = MAX_VALUE_BYTES, maskFor }: SnapshotOptions) {
    this.#rules = rules;
    this.#readKey = readKey;
    this.#maskFor = maskFor;
    this.#bytesLeft = maxBytes - MARKER_BYTES;
  }

  take(value: unknown, only: Selection): Json | undefined {
    if (typeof value !== "object" || value === null) return this.#scalar(value);
    if (this.#ancestors.includes(value)) return this.#literal(CIRCULAR);
    this.#ancestors.push(value);
    try {
      const plain = toPlain(value);
      if (typeof plain !== "object" || plain === null) return this.#scalar(plain);
      if (this.#ancestors.length > MAX_DEPTH) return this.#literal(TRUNCATED);
      this.#bytesLeft -= 2;
      return Array.isArray(plain) ? this.#array(plain) : this.#object(plain as Fields, only);
    } catch {
      return this.#literal(UNREADABLE);
    } finally {
      this.#ancestors.pop();
    }
  }

  get #full(): boolean {
    return this.#bytesLeft <= 0 || this.#readLeft <= 0;
  }

  #scalar(value: unknown): Json | undefined {
    if (typeof value === "string") return this.#string(value);
    if (typeof value === "bigint") return this.#string(String(value));
    if (typeof value === "number") {
      if (!Number.isFinite(value)) return this.#literal(String(value));
      if (value >= SMALLEST_CARD_NUMBER && isCardNumber(String(value))) return this.#literal(REDACTED);
    } else if (typeof value !== "boolean" && value !== null) return undefined;
    this.#bytesLeft -= String(value).length;
    return value;
  }

  #string(text: string): string {
    this.#readLeft -= Math.min(text.length, MAX_STRING_BYTES + LOOKAHEAD);
    const stored = redactText(looksLikeJson(text) ? this.#embeddedJson(text) : text, this.#rules);
    return this.#spend(stored, jsonBytes(stored));
  }

  /** The text as it is, unless parsing it shows something to take out. */
  #embeddedJson(text: string): string {
    const bytesLeft = this.#bytesLeft;
    try {
      this.#readLeft -= text.length;
      this.#bytesLeft = 2 * MAX_STRING_BYTES;
      const json = JSON.stringify(this.take(JSON.parse(text), true));
      return json.includes(REDACTED) || json.includes(TRUNCATED) ? json : text;
    } catch {
      return text;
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

  #array(items: readonly unknown[]): Json[] {
    const copy: Json[] = [];
    for (let index = 0; index < items.length; index++) {
      if (this.#full) {
        if (copy.at(-1) !== TRUNCATED) copy.push(TRUNCATED);
        break;
      }
      this.#bytesLeft -= 1;
      const secret = isSecretByPosition(items, index, this.#readKey);
      copy.push(secret ? this.#literal(REDACTED) : (this.take(items[index], true) ?? this.#spend(null, 4)));
    }
    return copy;
  }

  #object(holder: Fields, only: Selection): Json {
    const entries: Entry<Json>[] = [];
    const trusted = maskedFields.get(holder);
    const isSecretHere = secretNamesUnder(this.#path.at(-1), this.#rules);
    let masked: Map<string, Json> | undefined;
    for (const name of Object.keys(holder)) {
      const selection = only === true || only.get(name);
      if (!selection) continue;
      const key = this.#readKey(name);
      // Keys that were redacted or cut may read alike.
      const taken = key.name !== name && entries.some(([other]) => other === key.name);
      const suffix = taken ? ` #${entries.length + 1}` : "";
      const keyBytes = key.bytes + suffix.length + 2;
      this.#bytesLeft -= keyBytes;
      this.#readLeft -= Math.min(name.length, MAX_STRING_BYTES + LOOKAHEAD);
      if (this.#full) {
        entries.push([TRUNCATED, TRUNCATED]);
        break;
      }

      let stored: Json | undefined;
      this.#path.push(name);
      try {
        const value = holder[name];
        const mask = this.#maskFor?.(this.#path);
        if (value === undefined) stored = undefined;
        else if (mask || (trusted && trusted.get(name) === value)) {
          const result = mask ? mask(value) : (value as Json);
          if (result !== undefined) {
            stored = this.#spend(result, Buffer.byteLength(JSON.stringify(result)));
            masked = (masked ?? new Map()).set(name, stored);
          }
        } else if (key.secret || isSecretHere?.(name) || key.isSecretBeside?.(holder, this.#readKey)) {
          stored = this.#secret(name, value);
        } else stored = this.take(value, selection);
      } catch {
        stored = this.#literal(UNREADABLE);
      }
      this.#path.pop();

      if (stored !== undefined) entries.push([key.name + suffix, stored]);
      else {
        this.#bytesLeft += keyBytes;
        this.#readLeft -= SKIPPED_FIELD_COST;
      }
    }
    const copy = sortedObject(entries);
    if (masked) maskedFields.set(copy, masked);
    return copy;
  }

  #secret(name: string, value: unknown): Json | undefined {
    // `hasPassword: true` is no credential, but under a name that the app added even a flag may be private.
    const isFlag =
      typeof value === "boolean" && this.#readKey(name).secret && !this.#rules.isAddedField(name);
    return isFlag || typeof value === "function" ? this.#scalar(value) : this.#literal(REDACTED);
  }
}

function looksLikeJson(text: string): boolean {
  const first = text[0];
  return (first === "{" || first === "[") && text.length <= MAX_VALUE_BYTES && /^[[{\s]+"/.test(text);
}

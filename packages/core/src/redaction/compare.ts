import { isDeepStrictEqual } from "node:util";
import { align, commonEnds } from "./align.ts";
import { shapeOf, stateOf } from "./classes.ts";
import { FULL_FINGERPRINT, fingerprint, isUnordered } from "./fingerprint.ts";
import { bytesOf, type Fields, isObject, isOrdinary, isStream, tagOf, toPlain } from "./plain.ts";

export type Pair<Value> = readonly [before: Value, after: Value];

/** `hidden` changed and is not shown by the app's `toJSON`. `unreadable` may have changed. */
export type Difference =
  | { kind: "whole" | "hidden" | "unreadable" }
  | { kind: "text"; texts: Pair<string> }
  | { kind: "fields"; holders: Pair<Fields>; fields: Map<string, Difference> }
  | { kind: "items"; lists: Pair<readonly unknown[]>; items: Pair<Map<number, Difference>> };

const WHOLE: Difference = { kind: "whole" };
const HIDDEN: Difference = { kind: "hidden" };
const UNREADABLE: Difference = { kind: "unreadable" };

/** Past any of these, what is left counts as changed. */
const MAX_STEPS = 1_000_000;
const MAX_DIFFERENCES = 50_000;
const MAX_DEPTH = 128;
/** A list of up to so many short items is stored whole. */
const SHORT_LIST = 100;

/** An ORM's or a framework's own notes on an object. */
const BOOKKEEPING = /^(?:\$|__)/;
/** JSON forms that say all there is: a number, a time or an ObjectId. */
const COMPLETE_FORM = /^(?:-?[\d.]+(?:e[+-]?\d+)?|\d{4}-\d\d-\d\d.*|[\da-f]{24}|[\da-f-]{36})$/;
const MASKED_FORM = /^(?:null|undefined|)$|[*•[<]|redact|hidden|secret|mask|xxx/i;

const both = <From, To>(pair: Pair<From>, map: (value: From) => To): Pair<To> => [map(pair[0]), map(pair[1])];
const areObjects = (pair: Pair<unknown>): pair is Pair<object> => isObject(pair[0]) && isObject(pair[1]);

/** One comparison of two raw values. What it cannot see into never counts as equal. */
export class Comparison {
  /** How many differences were found, at all levels. */
  found: number = 0;
  #hiddenFound = 0;
  #stepsLeft = MAX_STEPS;
  readonly #ancestors: Pair<object>[] = [];

  /** `sources` are the values that a `toJSON` above made these from. They may hold more. */
  difference(values: Pair<unknown>, sources: Pair<unknown> = values): Difference | undefined {
    this.#stepsLeft--;
    if (isSame(values) && isSame(sources)) return undefined;
    const depth = this.#ancestors.length;
    let difference: Difference | undefined;
    try {
      difference = this.#compare(values, sources);
    } catch {
      difference = WHOLE;
    }
    this.#ancestors.length = depth;
    if (difference) this.found++;
    if (difference === HIDDEN || difference === UNREADABLE) this.#hiddenFound++;
    return difference;
  }

  #compare(values: Pair<unknown>, sources: Pair<unknown>): Difference | undefined {
    if (areObjects(values)) {
      const isSpent = this.#stepsLeft < 0 || this.found > MAX_DIFFERENCES;
      if (isSpent || this.#ancestors.length >= MAX_DEPTH) return WHOLE;
      if (this.#ancestors.some(([a, b]) => a === values[0] && b === values[1])) return undefined;
      this.#ancestors.push(values);
      const [left, right] = both(values, bytesOf);
      if (left || right) return left && right && Buffer.compare(left, right) === 0 ? undefined : WHOLE;
      // The stored forms of these leave out their content.
      if (values.some((value) => isStream(value) || value instanceof Blob)) return WHOLE;
      if (values.some((value) => value instanceof Error || /Key/.test(tagOf(value))))
        return isDeepStrictEqual(values[0], values[1]) ? undefined : WHOLE;
    }
    const plain = both(values, plainOf);
    if (!areObjects(plain)) return this.#scalars(plain, values, sources);
    const [before, after] = plain;
    if (Array.isArray(before) && Array.isArray(after)) return this.#lists([before, after], values, sources);
    if (Array.isArray(before) || Array.isArray(after)) return WHOLE;
    return this.#fields(plain as Pair<Fields>, areObjects(sources) ? sources : plain);
  }

  #scalars(plain: Pair<unknown>, values: Pair<unknown>, sources: Pair<unknown>): Difference | undefined {
    const [before, after] = plain;
    if (!isSame(plain)) {
      if (typeof before === "symbol" || typeof after === "symbol") return UNREADABLE;
      return typeof before === "string" && typeof after === "string"
        ? { kind: "text", texts: [before, after] }
        : WHOLE;
    }
    if (sources !== values) return this.difference(sources) && HIDDEN;
    // Two objects that give the same scalar, which may be a mask or only their id.
    if (!areObjects(values) || COMPLETE_FORM.test(String(before)) || tagOf(values[0]) !== "Object")
      return undefined;
    const states = both(values, stateOf);
    if (this.difference(states)) return HIDDEN;
    const isSealed = Object.keys(states[0]).length === 0 || shapeOf(values[0]).privateFields.length > 0;
    return isSealed && MASKED_FORM.test(String(before)) ? UNREADABLE : undefined;
  }

  #fields(holders: Pair<Fields>, sources: Pair<object>): Difference | undefined {
    const states = sources.map((source, side) => stateBehind(source, holders[side] as Fields)) as [
      Fields,
      Fields,
    ];
    const hasState = states[0] !== holders[0] || states[1] !== holders[1];
    const fields = new Map<string, Difference>();
    const names = new Set([...holders, ...(hasState ? states : [])].flatMap(Object.keys));
    for (const name of names) {
      const difference = this.#field(name, holders, hasState ? states : undefined);
      if (difference) fields.set(name, difference);
    }
    if (sources[0] !== sources[1] && !sources.every(isOrdinary)) {
      const privateFields = sources.flatMap((source) => shapeOf(source).privateFields);
      for (const name of privateFields) {
        if (names.has(name) || names.has(name.replace(/^_/, ""))) continue;
        fields.set(`#${name}`, UNREADABLE);
        this.#hiddenFound++;
      }
      // A promise, a WeakMap, or a class that keeps its state in a closure.
      const showsNothing = [...names].every((name) => typeof holders[0][name] === "function");
      if (fields.size === 0 && showsNothing && !sources.some(isEmptyByNature)) return UNREADABLE;
    }
    return fields.size > 0 ? { kind: "fields", holders, fields } : undefined;
  }

  #field(name: string, holders: Pair<Fields>, states: Pair<Fields> | undefined): Difference | undefined {
    try {
      const values = both(holders, (holder) => ownField(holder, name));
      if (!states) return this.difference(values);
      const held = both(states, (state) => ownField(state, name) ?? ownField(state, `_${name}`));
      const isHidden = values.some((value, side) => value === undefined && (held[side] ?? null) !== null);
      if (!isHidden) return this.difference(values, held.includes(undefined) ? values : held);
      const isShownRenamed =
        name[0] === "_" && holders.some((holder) => Object.hasOwn(holder, name.slice(1)));
      if (isShownRenamed || BOOKKEEPING.test(name) || !this.difference(held)) return undefined;
      this.#hiddenFound++;
      return HIDDEN;
    } catch {
      return WHOLE;
    }
  }

  #lists(
    given: Pair<readonly unknown[]>,
    values: Pair<unknown>,
    sources: Pair<unknown>,
  ): Difference | undefined {
    if (given.some((list) => list.length >= MAX_STEPS)) return WHOLE;
    const unordered = (values as Pair<object>).every(isUnordered);
    const lists = unordered ? both(given, inFingerprintOrder) : given;
    const hasSources =
      sources !== values &&
      sources.every((source, side) => Array.isArray(source) && source.length === lists[side]?.length);
    const hiddenBefore = this.#hiddenFound;
    const items: Pair<Map<number, Difference>> = [new Map(), new Map()];
    const pairUp = (left: number, right: number): void => {
      const at = ([a, b]: Pair<readonly unknown[]>): Pair<unknown> => [a[left], b[right]];
      const difference = this.difference(at(lists), hasSources ? at(sources as Pair<unknown[]>) : undefined);
      if (!difference) return;
      items[0].set(left, difference);
      items[1].set(right, difference);
    };

    const [start, end] = hasSources ? [0, 0] : commonEnds(...lists);
    const keys = both(lists, (list) =>
      Array.from(list.slice(start, list.length - end), (item) => this.#keyOf(item)),
    );
    let [left, right] = [start, start];
    const stop: [number, number] = [keys[0].length, keys[1].length];
    for (const pair of [...align(...keys), stop]) {
      const [leftEnd, rightEnd] = [start + pair[0], start + pair[1]];
      // Between two matches, items that face each other were edited. The others were removed or added.
      const faceEachOther = left === right || leftEnd - left === rightEnd - right;
      while (faceEachOther && left < leftEnd && right < rightEnd) pairUp(left++, right++);
      this.found += leftEnd - left + rightEnd - right;
      while (left < leftEnd) items[0].set(left++, WHOLE);
      while (right < rightEnd) items[1].set(right++, WHOLE);
      if (pair !== stop) pairUp(left++, right++);
    }
    if (items[0].size + items[1].size === 0) return undefined;
    const isShort = (list: readonly unknown[]): boolean =>
      list.length <= SHORT_LIST && fingerprint(list).length < FULL_FINGERPRINT;
    return this.#hiddenFound === hiddenBefore && lists.every(isShort)
      ? WHOLE
      : { kind: "items", lists, items };
  }

  #keyOf(item: unknown): string {
    if (isObject(item) && this.#stepsLeft < 0) return "";
    const key = fingerprint(item);
    if (isObject(item)) this.#stepsLeft -= key.length / 64;
    return key;
  }
}

function isSame([before, after]: Pair<unknown>): boolean {
  return before === after || Object.is(before, after);
}

function plainOf(value: unknown): unknown {
  if (typeof value === "function") return undefined;
  return isObject(value) ? toPlain(value, MAX_STEPS) : value;
}

/** All the fields of the object that `shown` was made from. */
function stateBehind(source: object, shown: Fields): Fields {
  if (tagOf(source) === "Map") return toPlain(source, MAX_STEPS) as Fields;
  const hidesNothing =
    source === shown && Object.getOwnPropertyNames(source).length === Object.keys(source).length;
  return hidesNothing || Symbol.iterator in source || "_bsontype" in source ? shown : stateOf(source);
}

/** Whether having no fields means that an object is empty, and not that it is sealed. */
function isEmptyByNature(value: object): boolean {
  return (
    isOrdinary(value) || Symbol.iterator in value || "$__" in value || value.constructor?.name === "Object"
  );
}

function ownField(holder: Fields, name: string): unknown {
  return Object.prototype.propertyIsEnumerable.call(holder, name) ? holder[name] : undefined;
}

function inFingerprintOrder(items: readonly unknown[]): unknown[] {
  const keyed = items.map((item) => ({ item, key: fingerprint(item) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ item }) => item);
}

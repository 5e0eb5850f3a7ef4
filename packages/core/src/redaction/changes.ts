import {
  cutText,
  fitsIn,
  MAX_DEPTH,
  MAX_STRING_BYTES,
  MAX_VALUE_BYTES,
  TRUNCATED,
} from "../record/limits.ts";
import type { Json } from "../record/record.ts";
import { commonEnds } from "./align.ts";
import { Comparison, type Difference, type Pair } from "./compare.ts";
import { Context } from "./context.ts";
import { excerpts } from "./excerpt.ts";
import { fit } from "./fit.ts";
import { createKeyReader, type KeyReader, sortedObject } from "./keys.ts";
import { type Place, TOP } from "./place.ts";
import { type Fields, isObject } from "./plain.ts";
import type { RowPlaces } from "./row-places.ts";
import type { Rules } from "./rules.ts";
import { MARKER_BYTES, maskedFields, type Snapshotter, storedName, UNREADABLE } from "./snapshot.ts";
import { maskSpans, REDACTED } from "./spans.ts";
import { findSecretCells } from "./text-tables.ts";

export interface Changes {
  before?: Json;
  after?: Json;
}

/** Leaves room for the names of the two sides. */
const SIDE_BYTES = MAX_VALUE_BYTES / 2 - 32;
/** What all the changed values of a side may take together, before it is made to fit. */
const DRAFT_BYTES = 1024 * 1024;
/** Of a longer text, this much around its first change is read. */
const MAX_TEXT_LENGTH = 256 * 1024;
const MIN_TEXT_ROOM = 48;

/** Compares the raw values and redacts afterwards, so that a changed secret shows as changed. */
export function createChangeRedactor(
  rules: Rules,
  snapshot: Snapshotter,
): (before: unknown, after: unknown) => Changes {
  const readKey = createKeyReader(rules, rules.isSecretField);
  return (before, after) => {
    if (before === after && mayChangeInPlace(after))
      return { after: fit(snapshot(after) ?? null, SIDE_BYTES), before: UNREADABLE };
    const comparison = new Comparison();
    const difference = comparison.difference([before, after]);
    const changes: Changes = {};
    if (!difference) return changes;
    for (const [name, index, value] of [
      ["after", 1, after],
      ["before", 0, before],
    ] as const) {
      const side = new Side(index, comparison.found, snapshot, readKey, new Context(rules, readKey));
      const stored = side.write(difference, value, TOP, 0);
      if (stored !== undefined) changes[name] = fit(stored, SIDE_BYTES);
    }
    return changes;
  };
}

/** Given as both sides, such a value no longer shows what it was. */
function mayChangeInPlace(value: unknown): boolean {
  return isObject(value) && !Object.isFrozen(value);
}

/** Writes what one side holds of a difference, redacted. */
class Side {
  readonly #index: 0 | 1;
  readonly #snapshot: Snapshotter;
  readonly #readKey: KeyReader;
  readonly #context: Context;
  readonly #valueBytes: number;
  readonly #textRoom: number;

  constructor(
    index: 0 | 1,
    differences: number,
    snapshot: Snapshotter,
    readKey: KeyReader,
    context: Context,
  ) {
    this.#index = index;
    this.#snapshot = snapshot;
    this.#readKey = readKey;
    this.#context = context;
    this.#valueBytes = MARKER_BYTES + Math.max(2 * MIN_TEXT_ROOM, Math.floor(DRAFT_BYTES / differences));
    this.#textRoom = Math.max(
      MIN_TEXT_ROOM,
      Math.min(MAX_STRING_BYTES, Math.floor(SIDE_BYTES / differences)),
    );
  }

  write(difference: Difference, value: unknown, place: Place, depth: number): Json | undefined {
    switch (difference.kind) {
      case "hidden":
        return REDACTED;
      case "unreadable":
        return UNREADABLE;
      case "whole":
        return this.#snapshot(value, { maxBytes: this.#valueBytes, place, depth });
      case "text":
        return place.inSecret ? REDACTED : this.#text(difference.texts, place);
      case "fields":
        if (depth >= MAX_DEPTH) return TRUNCATED;
        return this.#fields(difference.holders[this.#index], difference.fields, place, depth + 1);
      case "items":
        if (depth >= MAX_DEPTH) return TRUNCATED;
        return this.#items(difference.lists[this.#index], difference.items[this.#index], place, depth + 1);
    }
  }

  #fields(holder: Fields, differences: Map<string, Difference>, place: Place, depth: number): Json {
    const copy = new Map<string, Json>();
    const names: string[] = [];
    for (const [raw, difference] of differences) {
      const name = storedName(names, raw, this.#readKey(raw), place);
      const stored = this.#field(holder, raw, difference, place, depth);
      names.push(name);
      if (stored !== undefined) copy.set(name, stored);
    }
    return sortedObject(copy);
  }

  #field(
    holder: Fields,
    name: string,
    difference: Difference,
    place: Place,
    depth: number,
  ): Json | undefined {
    if (difference.kind === "hidden" || difference.kind === "unreadable")
      return this.write(difference, undefined, place, depth);
    try {
      const value = Object.hasOwn(holder, name) ? holder[name] : undefined;
      if (value === undefined) return undefined;
      if (maskedFields.get(holder)?.get(name) === value) return value as Json;
      const treatment = this.#context.ofField(holder, name, this.#readKey(name), value, place);
      if (treatment === "mask") return REDACTED;
      return this.write(
        difference,
        value,
        this.#context.placeOfField(holder, name, value, treatment, place),
        depth,
      );
    } catch {
      return UNREADABLE;
    }
  }

  #items(list: readonly unknown[], differences: Map<number, Difference>, place: Place, depth: number): Json {
    const copy: Record<string, Json> = { "[length]": list.length };
    let inner: RowPlaces | undefined;
    for (const [index, difference] of differences) {
      try {
        inner ??= this.#context.lists.placesOfItems(list, place);
        const isSecret = this.#context.lists.isSecretItem(list, index, place);
        copy[`[${index}]`] = isSecret
          ? REDACTED
          : (this.write(difference, list[index], inner.at(index), depth) ?? null);
      } catch {
        copy[`[${index}]`] = UNREADABLE;
      }
    }
    return copy;
  }

  /** Masks both texts whole before it cuts them, since an excerpt could start in the middle of a secret. */
  #text(texts: Pair<string>, place: Place): Json | undefined {
    if (texts.every((text) => fitsIn(text, this.#textRoom)))
      return this.#snapshot(texts[this.#index], { place });
    const skipped = Math.max(0, commonEnds(...texts)[0] - MAX_TEXT_LENGTH / 2);
    const limits = { maxBytes: 32 * MAX_TEXT_LENGTH, maxStringBytes: 4 * MAX_TEXT_LENGTH };
    const [before = "", after = ""] = texts.map((text) => {
      const read = text.slice(0, skipped + MAX_TEXT_LENGTH);
      const cells = this.#context.secretCells(read, place);
      // The header of a table may be in the part that is skipped.
      if (skipped > 0) findSecretCells(read, (name) => this.#readKey(name).secret, cells);
      const shown = cells.flatMap(({ start, end }) =>
        end > skipped ? { start: Math.max(0, start - skipped), end: end - skipped } : [],
      );
      return this.#snapshot(maskSpans(read.slice(skipped), shown), limits) as string;
    });
    // Only a secret in the text has changed.
    if (before === after) return REDACTED;
    const excerpt = excerpts(before, after, this.#textRoom)[this.#index];
    const isCut = texts[this.#index].length > skipped + MAX_TEXT_LENGTH;
    const counted = excerpt.replace(
      /^\[UNCHANGED (\d+)\]/,
      (_, count) => `[UNCHANGED ${Number(count) + skipped}]`,
    );
    return cutText(isCut ? counted + TRUNCATED : counted);
  }
}

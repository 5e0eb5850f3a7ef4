/** A map that starts again when it is full, so that callers' text cannot grow it. */
export class BoundedCache<Key, Value> extends Map<Key, Value> {
  readonly #capacity: number;

  constructor(capacity: number) {
    super();
    this.#capacity = capacity;
  }

  override set(key: Key, value: Value): this {
    if (this.size >= this.#capacity) this.clear();
    return super.set(key, value);
  }
}

/** A slice of a string keeps the whole string alive, secrets included. A copy does not. */
export function detach(text: string): string {
  return JSON.parse(JSON.stringify(text));
}

/** Whether a name looks chosen by a programmer. Any other may be data, and is never cached. */
export function isVocabulary(name: string): boolean {
  return name.length <= 48 && /^\D*(?:\d{1,3}\D*)?$/.test(name);
}

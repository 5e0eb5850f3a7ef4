// What an instance of a class holds beyond its enumerable fields.

export interface ClassShape {
  getters: string[];
  /** Without the `#`. */
  privateFields: string[];
}

/** A use of a private field: as written, as a compiler rewrites it, or as a WeakMap. A method is none. */
const PRIVATE_FIELD =
  /this\.#([\w$]+)(?![\w$(])|[pP]rivate(?:Field)?Set\)?\(this, (?:\w*_)?([\w$]+)|(?<![\w$.])(?:\w*_)?([\w$]+)\.set\(this,/g;

const shapes = new WeakMap<object, ClassShape>();

/** The getters and private fields of an object's class and of the classes that it extends. */
export function shapeOf(value: object): ClassShape {
  const prototype: object | null = Object.getPrototypeOf(value);
  if (prototype === null || Object.getPrototypeOf(prototype) === null)
    return { getters: [], privateFields: [] };
  let shape = shapes.get(prototype);
  if (!shape) {
    const inherited = shapeOf(prototype);
    const members = Object.getOwnPropertyDescriptors(prototype);
    const ofClass: unknown = Object.getOwnPropertyDescriptor(prototype, "constructor")?.value;
    // Reflection does not list private fields, but the source of the class does.
    const source = typeof ofClass === "function" ? Function.prototype.toString.call(ofClass) : "";
    const privateFields = Array.from(
      source.matchAll(PRIVATE_FIELD),
      (match) => (match[1] ?? match[2] ?? match[3]) as string,
    );
    shape = {
      getters: [
        ...new Set([...inherited.getters, ...Object.keys(members).filter((name) => members[name]?.get)]),
      ],
      privateFields: [...new Set([...inherited.privateFields, ...privateFields])],
    };
    shapes.set(prototype, shape);
  }
  return shape;
}

/**
 * An instance as its fields. Getters count only where they are the way to its state, since others may be
 * costly: an ORM's lazy relation runs a query.
 */
export function withGetters(value: object): object {
  const { getters, privateFields } = shapeOf(value);
  if (getters.length === 0) return value;
  const names = Object.keys(value);
  const hasPrivateState = privateFields.length > 0 || Object.getOwnPropertySymbols(value).length > 0;
  if (!hasPrivateState && names.length > 0) return value;
  const read = (name: string): PropertyDescriptor => ({
    enumerable: true,
    get: () => Reflect.get(value, name),
  });
  return Object.defineProperties(
    {},
    Object.fromEntries([...names, ...getters].map((name) => [name, read(name)])),
  );
}

/** The fields that an object really holds, whatever its `toJSON` shows. */
export function stateOf(value: object): Record<string, unknown> {
  const { _doc, dataValues, $__, $__isNested } = value as Record<string, unknown>;
  // A nested path of a Mongoose document shares the whole document's `_doc`.
  if ($__isNested) return {};
  const stored = $__ ? _doc : dataValues;
  if (typeof stored === "object" && stored !== null) return stored as Record<string, unknown>;
  const fields = withGetters(value);
  const members = { ...Object.getOwnPropertyDescriptors(value), ...Object.getOwnPropertyDescriptors(fields) };
  const held = Object.entries(members).filter(([, member]) => member.enumerable || "value" in member);
  return Object.defineProperties(
    {},
    Object.fromEntries(
      held.map(([name, member]) => [
        name,
        {
          enumerable: true,
          get: () => (member.get ? member.get.call(value) : member.value),
        },
      ]),
    ),
  );
}

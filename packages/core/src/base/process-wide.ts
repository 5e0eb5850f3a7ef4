/** One value for the whole process, which outlives a hot reload and which every copy of this package shares. */
export function processWide<Value>(name: string, create: () => Value): Value {
  const values = globalThis as Record<symbol, Value | undefined>;
  const key = Symbol.for(`sealtrail.${name}`);
  values[key] ??= create();
  return values[key];
}

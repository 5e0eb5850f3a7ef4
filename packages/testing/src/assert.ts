import strict from "node:assert/strict";

/**
 * Jest gives a test its own `Object` and `Array`, so what comes from a worker or one of Node's modules
 * has other prototypes than a literal, and Node calls the two unequal. Clones have the same ones.
 */
function deepEqual(actual: unknown, expected: unknown, message?: string | Error): void {
  strict.deepEqual(structuredClone(actual), structuredClone(expected), message);
}

/** Node's strict assertions, in a form that works in every test runner. */
export const assert: Pick<typeof strict, keyof typeof strict> = { ...strict, deepEqual };

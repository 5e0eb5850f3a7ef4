import * as z from "zod/mini";
import { invalidInput } from "../base/errors.ts";
import { parseInput, zodError } from "../base/input.ts";
import { Keyring, MIN_SECRET_LENGTH } from "./keys.ts";

export interface KeyOptions {
  /**
   * 32 characters or more; `sealtrail keygen` makes one. Default: `SEALTRAIL_SECRET_KEY`, or else, for a
   * new SQLite store, a generated key that is kept beside it.
   */
  secretKey?: string;
  /** Earlier keys, which still verify. Default: `SEALTRAIL_PREVIOUS_KEYS`, separated by commas. */
  previousKeys?: readonly string[];
}

// Trimmed, so that a key is the same with and without the line end of the file that it was kept in.
const secretSchema = z
  .string()
  .check(z.trim(), z.minLength(MIN_SECRET_LENGTH, `needs ${MIN_SECRET_LENGTH} characters or more`));

export const keyShape = {
  secretKey: z.optional(secretSchema),
  previousKeys: z.optional(z.array(secretSchema)),
};

const environmentSchema = z.object({
  SEALTRAIL_SECRET_KEY: keyShape.secretKey,
  SEALTRAIL_PREVIOUS_KEYS: keyShape.previousKeys,
});

/** Fills in from the environment what the options leave out. */
function configuredKeys(options: KeyOptions): KeyOptions {
  const { secretKey, previousKeys } = parseInput("options", z.object(keyShape), options);
  const { SEALTRAIL_SECRET_KEY: current, SEALTRAIL_PREVIOUS_KEYS: previous } = process.env;
  const environment = parseInput("environment", environmentSchema, {
    SEALTRAIL_SECRET_KEY: secretKey ? undefined : current || undefined,
    SEALTRAIL_PREVIOUS_KEYS: previousKeys ? undefined : previous?.split(/[,\n]/).filter((key) => key.trim()),
  });
  return {
    secretKey: secretKey ?? environment.SEALTRAIL_SECRET_KEY,
    previousKeys: previousKeys ?? environment.SEALTRAIL_PREVIOUS_KEYS,
  };
}

/**
 * Gives the function that gives the keys. A key file is read when first needed, and again after each
 * failure, so that a restored one is picked up. With `create`, a new store gets a new key.
 */
export function keySource(
  options: KeyOptions,
  sink: { generatedSecret?(create: boolean): string; volatile?: boolean },
  create: boolean,
): () => Keyring {
  const { secretKey, previousKeys = [] } = configuredKeys(options);
  let keys: Keyring | undefined;
  return () => {
    if (keys) return keys;
    const current = secretKey ?? sink.generatedSecret?.(create);
    if (current === undefined) {
      const missing = zodError([{ code: "custom", path: ["secretKey"], message: "is required" }]);
      throw invalidInput(
        "Invalid options. secretKey: is required for PostgreSQL, stream and custom sinks. Pass it or set " +
          "SEALTRAIL_SECRET_KEY; `sealtrail keygen` makes one.",
        { cause: missing, reason: "no_key" },
      );
    }
    keys = new Keyring({ current, previous: previousKeys, generated: !secretKey && !sink.volatile });
    return keys;
  };
}

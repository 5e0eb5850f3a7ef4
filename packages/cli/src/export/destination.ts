import { open, rm } from "node:fs/promises";
import { invalidInput, messageOf } from "@sealtrail/core/internal";
import { interruption } from "../terminal/interrupt.ts";
import { write } from "../terminal/output.ts";

export const OUTPUT_HELP = "a new file, readable by you alone (default: standard output)";

/** A file is never overwritten, and is removed again if the work fails: half an export looks like a whole one. */
export async function writeTo(
  path: string | undefined,
  work: (write: (text: string | Uint8Array) => Promise<void>, signal?: AbortSignal) => Promise<void>,
): Promise<void> {
  if (path === undefined || path === "-") return work(write);
  const signal = interruption();
  const file = await open(path, "wx", 0o600).catch((cause: NodeJS.ErrnoException) => {
    const why = cause.code === "EEXIST" ? "it exists. Remove it, or name a new file." : messageOf(cause);
    throw invalidInput(`Cannot write ${path}: ${why}`, { cause });
  });
  try {
    await work((text) => file.appendFile(text), signal);
  } catch (error) {
    await rm(path);
    throw error;
  } finally {
    await file.close();
  }
}

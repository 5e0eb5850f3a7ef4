import { createReadStream } from "node:fs";
import { invalidInput, messageOf } from "@sealtrail/core/internal";
import type { Command } from "commander";
import { type GlobalOptions, once } from "../arguments/command.ts";

/** Enough for a checkpoint of a hundred thousand chains. */
const MAX_PROOF_LENGTH = 16 * 1024 * 1024;

/** `-` is standard input. */
export async function* readText(path: string, what: string): AsyncGenerator<string> {
  try {
    yield* (path === "-" ? process.stdin : createReadStream(path)).setEncoding("utf8");
  } catch (cause) {
    throw invalidInput(`Cannot read the ${what} ${path}: ${messageOf(cause)}`, { cause });
  }
}

async function readWhole(path: string | undefined, what: string): Promise<string | undefined> {
  if (path === undefined) return undefined;
  let text = "";
  for await (const chunk of readText(path, what)) {
    text += chunk;
    if (text.length > MAX_PROOF_LENGTH) throw invalidInput(`${path} is too large to be a ${what}.`);
  }
  if (text.includes("\0")) throw invalidInput(`The ${what} ${path} is not UTF-8 text. Save it as UTF-8.`);
  return text;
}

export interface ProofOptions extends GlobalOptions {
  checkpoint?: string;
  publicKey?: string;
}

export function withProof(command: Command): Command {
  return command
    .option("--checkpoint <file>", "from `sealtrail checkpoint`; shows a cut-off end or a rollback", once)
    .option("--public-key <file>", "checks the checkpoint, so that no secret is needed", once);
}

/** The texts of the files that the options name. */
export async function readProof(options: ProofOptions): Promise<{ checkpoint?: string; publicKey?: string }> {
  if (options.publicKey !== undefined && options.checkpoint === undefined)
    throw invalidInput("A public key vouches for records only through a checkpoint: add --checkpoint.");
  return {
    checkpoint: await readWhole(options.checkpoint, "checkpoint"),
    publicKey: await readWhole(options.publicKey, "public key"),
  };
}

import { createReadStream, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import {
  invalidInput,
  isBucket,
  messageOf,
  readArchive,
  readKeptCheckpoints,
  type ToolOptions,
  type Trail,
  withKept,
  withOwnCheckpoints,
} from "@sealtrail/core/internal";
import type { Command } from "commander";
import { type GlobalOptions, once } from "../arguments/command.ts";

/** Enough for a checkpoint of fifty thousand chains. */
const MAX_PROOF_LENGTH = 16 * 1024 * 1024;
const GZIP = "1f8b";
const ENCODINGS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };
const EXPORT_FILE = /(?<!\.(ocsf|ecs))\.ndjson(\.gz)?$/i;

/** The first two bytes, in hex, and then all of them. */
async function peek(source: AsyncIterable<Buffer>): Promise<[string, AsyncIterable<Buffer>]> {
  const iterator = source[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  while (start.length < 2) {
    const { done, value } = await iterator.next();
    if (done) break;
    start = Buffer.concat([start, value]);
  }
  async function* all(): AsyncGenerator<Buffer> {
    yield start;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [start.toString("hex", 0, 2), all()];
}

/** `-` is standard input. Gzip and UTF-16 are known by their first bytes. */
async function* readText(path: string, what: string): AsyncGenerator<string> {
  try {
    let [start, bytes] = await peek(path === "-" ? process.stdin : createReadStream(path));
    if (start === GZIP) [start, bytes] = await peek(pipeline(Readable.from(bytes), createGunzip(), () => {}));
    const decoder = new TextDecoder(ENCODINGS[start]);
    for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (cause) {
    throw invalidInput(`Cannot read the ${what} ${path}: ${messageOf(cause)}`, { cause });
  }
}

/** A file, or all that a forwarder wrote to a bucket, or a copy of that in a folder. */
export async function* readExport(place: string): AsyncGenerator<string> {
  if (isBucket(place)) return yield* readArchive(place);
  if (place === "-" || !statSync(place, { throwIfNoEntry: false })?.isDirectory())
    return yield* readText(place, "export");
  const names = (await readdir(place, { recursive: true })).filter((name) => EXPORT_FILE.test(name));
  if (names.length === 0) throw invalidInput(`The folder ${place} has no .ndjson or .ndjson.gz file.`);
  for (const name of names.sort()) {
    yield* readText(join(place, name), "export");
    yield "\n";
  }
}

async function readWhole(path: string, what: string): Promise<string> {
  let text = "";
  for await (const chunk of readText(path, what)) {
    text += chunk;
    if (text.length > MAX_PROOF_LENGTH) throw invalidInput(`${path} is too large to be a ${what}.`);
  }
  return text;
}

export interface ProofOptions extends GlobalOptions {
  checkpoint?: string[];
  checkpoints?: string;
  publicKey?: string[];
}

function repeated(path: string, earlier: string[] = []): string[] {
  return [...earlier, once(path, undefined)];
}

export function withCheckpoints(command: Command, purpose: string): Command {
  return command
    .option("--checkpoint <file>", `${purpose}; can be repeated`, repeated)
    .option("--checkpoints <place>", "the same for all in a folder or in s3://bucket/prefix", once);
}

export function withProof(command: Command): Command {
  return withCheckpoints(command, "from `sealtrail checkpoint`; shows a cut-off end or a rollback").option(
    "--public-key <file>",
    "checks checkpoints and proofs, so that no secret is needed; can be repeated",
    repeated,
  );
}

export interface Evidence extends Pick<ToolOptions, "checkpoint" | "publicKey" | "placeProblems"> {
  /** How well the place of `--checkpoints` protects them. */
  notes: string[];
}

/**
 * Reads what the options name. `file` is an export, which as a proof brings its own checkpoint. `ownPlace` stands in
 * for `--checkpoints`, where it is the store that is checked.
 */
export async function readProof(
  options: ProofOptions & { file?: string },
  ownPlace?: Trail["place"],
): Promise<Evidence> {
  const { file, checkpoint = [], checkpoints, publicKey } = options;
  if ([file, ...checkpoint, ...(publicKey ?? [])].filter((path) => path === "-").length > 1)
    throw invalidInput("Only one file can come from standard input.");
  const readAll = async (paths: string[], what: string): Promise<string[]> => {
    const texts: string[] = [];
    for (const path of paths) texts.push(await readWhole(path, what));
    return texts;
  };
  const given = {
    checkpoint: checkpoint.length > 0 ? await readAll(checkpoint, "checkpoint") : undefined,
    publicKey,
  };
  const { placeNotes = [], ...evidence } =
    checkpoints === undefined
      ? await withOwnCheckpoints(given, ownPlace)
      : withKept(given, await readKeptCheckpoints(checkpoints));
  if (publicKey && file === undefined && !evidence.checkpoint && !evidence.placeProblems?.length)
    throw invalidInput("A public key vouches for a store only through a checkpoint: add --checkpoint.");
  return {
    ...evidence,
    publicKey: publicKey && (await readAll(publicKey, "public key")),
    notes: [...placeNotes],
  };
}

import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type AuditError, invalidInput, messageOf, writeFailed } from "../base/errors.ts";
import { describeLock, NO_TRACE, putLocked } from "../base/object-lock.ts";
import { Bucket, isBucket, type ObjectVersion, type S3Options } from "../base/s3.ts";
import { type Checkpoint, readCheckpoint } from "../format/checkpoint.ts";
import { listOf } from "../verify/checkpoints.ts";
import type { ToolOptions } from "../verify/verifier.ts";

const READS_AT_ONCE = 16;
const NONE_KEPT = "no_checkpoint";
/** A name holds its content's hash, so a replacement shows even where old versions are not kept. */
const NAME = /^\d{8}T\d{9}Z-([\da-f]{16})\.json$/;

/** In the store's state once its service has kept a checkpoint, so that an empty place is known to be the wrong one. */
export const HAS_KEPT = "checkpoints/kept";

export interface CheckpointPlace {
  /** A folder, or `s3://bucket/prefix`. */
  to: string;
  s3?: S3Options;
  lockDays?: number;
}

export interface KeptCheckpoints {
  /** From every version, oldest first. Their signatures are yet to be checked. */
  checkpoints: Checkpoint[];
  problems: { reason: "hidden_checkpoint" | "replaced_checkpoint"; message: string }[];
  /** How well the place protects them. */
  notes: string[];
}

interface KeptFile {
  name: string;
  /** Absent for a delete marker. */
  read?(): Promise<Buffer>;
}

/** Line ends and a byte order mark are left out, as Git or an editor may change them. */
function digestOf(text: string): string {
  return createHash("sha256").update(text.trim()).digest("hex").slice(0, 16);
}

export function placeFromEnvironment(): string | undefined {
  return process.env.SEALTRAIL_CHECKPOINTS?.trim() || undefined;
}

/** Throws for a place that can never work. */
export function checkPlace({ to, s3 }: CheckpointPlace): void {
  if (isBucket(to)) new Bucket(to, s3);
  else if (to === "" || to.includes("://"))
    throw invalidInput("Checkpoints are kept in a folder or in s3://bucket/prefix.");
}

/** Resolves to a warning if the checkpoint is kept in a bucket that does not lock it. */
export async function keepCheckpoint(
  checkpoint: Checkpoint,
  place: CheckpointPlace,
): Promise<string | undefined> {
  checkPlace(place);
  const text = `${JSON.stringify(checkpoint)}\n`;
  const name = `${checkpoint.time.replace(/[-:.]/g, "")}-${digestOf(text)}.json`;
  if (isBucket(place.to)) {
    const bucket = new Bucket(place.to, place.s3);
    const lock = await putLocked(bucket, bucket.prefix + name, Buffer.from(text), place.lockDays);
    return lock.holds ? undefined : lock.description;
  }
  // Asynchronous, as the folder is likely to be on another machine.
  const path = join(place.to, name);
  try {
    await mkdir(place.to, { recursive: true });
    await writeFile(`${path}.tmp`, text, { flush: true });
    await rename(`${path}.tmp`, path);
    return undefined;
  } catch (cause) {
    throw writeFailed(`Cannot keep a checkpoint in ${place.to}: ${messageOf(cause)}`, { cause });
  }
}

async function listFolder(folder: string): Promise<{ files: KeptFile[]; note: string }> {
  const unreadable = (cause: unknown): never => {
    const reason = Object(cause).code === "ENOENT" && Object(cause).path === folder ? NONE_KEPT : undefined;
    throw invalidInput(`Cannot read the checkpoints in ${folder}: ${messageOf(cause)}`, { cause, reason });
  };
  const names = await readdir(folder).catch(unreadable);
  const files = names.map((name) => ({ name, read: () => readFile(join(folder, name)).catch(unreadable) }));
  return { files, note: `A folder has no lock: ${NO_TRACE}` };
}

async function listBucket(bucket: Bucket): Promise<{ files: KeptFile[]; note: string }> {
  const files: KeptFile[] = [];
  let newest: ObjectVersion | undefined;
  for await (const version of bucket.versions()) {
    const { key, versionId, isDeleteMarker } = version;
    const name = key.slice(bucket.prefix.length);
    files.push({ name, read: isDeleteMarker ? undefined : () => bucket.get(key, versionId) });
    if (!isDeleteMarker && NAME.test(name) && key > (newest?.key ?? "")) newest = version;
  }
  const note = newest
    ? (await describeLock(bucket, newest)).description
    : "No checkpoint is left in the bucket.";
  return { files, note };
}

/** A lock protects a version and not a name, so every version is read. Files of other names are passed over. */
export async function readKeptCheckpoints(to: string, s3?: S3Options): Promise<KeptCheckpoints> {
  checkPlace({ to, s3 });
  const listed = await (isBucket(to) ? listBucket(new Bucket(to, s3)) : listFolder(to));
  const files = listed.files.filter(({ name }) => NAME.test(name));
  const texts = new Map<string, string>();
  const hidden = new Set<string>();
  const replaced = new Set<string>();
  const inspect = async ({ name, read }: KeptFile): Promise<void> => {
    const text = (await read?.())?.toString();
    if (text === undefined) hidden.add(name);
    else if (digestOf(text) === NAME.exec(name)?.[1]) texts.set(name, text);
    else replaced.add(name);
  };
  for (let start = 0; start < files.length; start += READS_AT_ONCE)
    await Promise.all(files.slice(start, start + READS_AT_ONCE).map(inspect));

  const report = (
    names: Set<string>,
    reason: "hidden_checkpoint" | "replaced_checkpoint",
    what: string,
  ): KeptCheckpoints["problems"] =>
    [...names].sort().map((name) => ({
      reason,
      message: `The checkpoint ${name} was ${what}. The original is ${texts.has(name) ? "still there, and was used" : "gone"}.`,
    }));
  const notes = [listed.note];
  // Nobody could take a bad file out of a locked bucket, so it must not stop verification.
  const checkpoints = [...texts.keys()].sort().flatMap((name) => {
    try {
      return readCheckpoint(texts.get(name));
    } catch {
      notes.push(`${name} is no checkpoint that this version can read, and was passed over.`);
      return [];
    }
  });
  if (checkpoints.length + hidden.size + replaced.size === 0)
    throw invalidInput(`${to} holds no checkpoint that Sealtrail kept there.`, { reason: NONE_KEPT });
  return {
    checkpoints,
    problems: [
      ...report(hidden, "hidden_checkpoint", "hidden by a delete marker"),
      ...report(replaced, "replaced_checkpoint", "replaced"),
    ],
    notes,
  };
}

/** For the place that a store is set up with, which is empty until its first checkpoint. */
export async function readOwnCheckpoints(place: CheckpointPlace | undefined): Promise<KeptCheckpoints> {
  if (!place) return { checkpoints: [], problems: [], notes: [] };
  return readKeptCheckpoints(place.to, place.s3).catch((error: AuditError) => {
    if (error.reason !== NONE_KEPT) throw error;
    return { checkpoints: [], problems: [], notes: [`No checkpoint is kept in ${place.to}.`] };
  });
}

export function withKept(
  options: ToolOptions,
  { checkpoints, problems, notes }: KeptCheckpoints,
): ToolOptions {
  const all = [...listOf(options.checkpoint), ...checkpoints];
  return {
    ...options,
    checkpoint: all.length > 0 ? all : undefined,
    placeProblems: problems,
    placeNotes: notes,
  };
}

/** Adds a store's own checkpoints. Someone who brings both public keys and checkpoints is asking about those alone. */
export async function withOwnCheckpoints(
  options: ToolOptions,
  place: CheckpointPlace | undefined,
): Promise<ToolOptions> {
  if (options.publicKey !== undefined && options.checkpoint !== undefined) return options;
  return withKept(options, await readOwnCheckpoints(place));
}

import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { invalidInput, messageOf, writeFailed } from "../base/errors.ts";
import { createFileOnce } from "../base/private-files.ts";
import { Bucket, isBucket, requireOk, type S3Options, xmlText } from "../base/s3.ts";
import { type Checkpoint, readCheckpoint } from "../format/checkpoint.ts";

const DAY_MS = 86_400_000;
const DEFAULT_LOCK_DAYS = 365;
const READS_AT_ONCE = 16;
/** A name holds its content's hash, so a replacement shows even where old versions are not kept. */
const NAME = /^\d{8}T\d{9}Z-([\da-f]{16})\.json$/;
const EXPOSED = "whoever can write there can delete checkpoints without a trace.";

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

/** Servers without locks answer 200 to lock headers, and some repeat them in a HEAD. Only these two reads tell. */
async function lockSetting(bucket: Bucket): Promise<{ isEnabled: boolean; hasDefault: boolean }> {
  const reply = await bucket.send("GET", { query: { "object-lock": "" } });
  if (![400, 404, 405, 501].includes(reply.status)) requireOk(reply);
  const isEnabled = reply.ok && xmlText(reply.body, "ObjectLockEnabled") === "Enabled";
  return { isEnabled, hasDefault: isEnabled && xmlText(reply.body, "Mode") !== undefined };
}

async function lockOf(
  bucket: Bucket,
  key: string,
  versionId?: string | null,
): Promise<{ mode: string; until: Date } | undefined> {
  const reply = await bucket.send("GET", { key, query: { retention: "", ...(versionId && { versionId }) } });
  if (![400, 404, 405, 501].includes(reply.status)) requireOk(reply);
  const mode = xmlText(reply.body, "Mode") ?? "";
  const until = new Date(xmlText(reply.body, "RetainUntilDate") ?? "");
  return reply.ok && /^(COMPLIANCE|GOVERNANCE)$/.test(mode) && +until > 0 ? { mode, until } : undefined;
}

async function keepInBucket(name: string, text: string, place: CheckpointPlace): Promise<string | undefined> {
  const bucket = new Bucket(place.to, place.s3);
  const key = bucket.prefix + name;
  const { isEnabled, hasDefault } = await lockSetting(bucket);
  const until = new Date(Date.now() + (place.lockDays ?? DEFAULT_LOCK_DAYS) * DAY_MS);
  const lock = isEnabled &&
    (place.lockDays !== undefined || !hasDefault) && {
      "x-amz-object-lock-mode": "COMPLIANCE",
      "x-amz-object-lock-retain-until-date": `${until.toISOString().slice(0, 19)}Z`,
    };
  const headers = { "content-type": "application/json", ...lock };
  const put = requireOk(await bucket.send("PUT", { key, headers, body: Buffer.from(text) }));
  if (!isEnabled) return `The bucket for checkpoints has no Object Lock: ${EXPOSED}`;
  if (await lockOf(bucket, key, put.headers.get("x-amz-version-id"))) return undefined;
  return `The bucket for checkpoints only pretends to lock. It took a checkpoint and shows no lock on it: ${EXPOSED}`;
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
  if (isBucket(place.to)) return keepInBucket(name, text, place);
  try {
    mkdirSync(place.to, { recursive: true });
    createFileOnce(join(place.to, name), text);
    return undefined;
  } catch (cause) {
    throw writeFailed(`Cannot keep a checkpoint in ${place.to}: ${messageOf(cause)}`, { cause });
  }
}

async function listFolder(folder: string): Promise<{ files: KeptFile[]; note: string }> {
  const unreadable = (cause: unknown): never => {
    throw invalidInput(`Cannot read the checkpoints in ${folder}: ${messageOf(cause)}`, { cause });
  };
  const names = await readdir(folder).catch(unreadable);
  const files = names.map((name) => ({ name, read: () => readFile(join(folder, name)).catch(unreadable) }));
  return { files, note: `A folder has no lock: ${EXPOSED}` };
}

async function listBucket(bucket: Bucket): Promise<{ files: KeptFile[]; note: string }> {
  const files: KeptFile[] = [];
  const nameOf = (key: string): string => key.slice(bucket.prefix.length);
  const { isEnabled } = await lockSetting(bucket);
  const probe = await bucket.send("GET", { query: { versions: "", prefix: bucket.prefix, "max-keys": "1" } });
  if (probe.status === 501) {
    for await (const key of bucket.keys()) files.push({ name: nameOf(key), read: () => bucket.get(key) });
    const fault = isEnabled
      ? "only pretends to lock, as it keeps no versions"
      : "has no Object Lock and no versions";
    return { files, note: `The bucket ${fault}: ${EXPOSED}` };
  }
  let newest = { key: "", versionId: "" };
  for await (const { key, versionId, isDeleteMarker } of bucket.versions()) {
    files.push({ name: nameOf(key), read: isDeleteMarker ? undefined : () => bucket.get(key, versionId) });
    if (!isDeleteMarker && NAME.test(nameOf(key)) && key > newest.key) newest = { key, versionId };
  }
  if (!isEnabled || !newest.key) return { files, note: `The bucket has no Object Lock: ${EXPOSED}` };
  const lock = await lockOf(bucket, newest.key, newest.versionId);
  if (!lock)
    return { files, note: `The bucket only pretends to lock. Its newest checkpoint has no lock: ${EXPOSED}` };
  const until = lock.until.toISOString().slice(0, 10);
  if (+lock.until < Date.now()) return { files, note: `The bucket's locks ended on ${until}: ${EXPOSED}` };
  const mode =
    lock.mode === "COMPLIANCE" ? "compliance mode" : "governance mode, which an administrator can lift";
  return { files, note: `The newest checkpoint is under Object Lock until ${until}, in ${mode}.` };
}

/** A lock protects a version and not a name, so every version is read. Files of other names are passed over. */
export async function readKeptCheckpoints(to: string, s3?: S3Options): Promise<KeptCheckpoints> {
  checkPlace({ to, s3 });
  const listed = await (isBucket(to) ? listBucket(new Bucket(to, s3)) : listFolder(to));
  const files = listed.files.filter(({ name }) => NAME.test(name));
  if (files.length === 0) throw invalidInput(`${to} holds no checkpoint that Sealtrail kept there.`);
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
  return {
    checkpoints: [...texts.keys()].sort().map((name) => readCheckpoint(texts.get(name))),
    problems: [
      ...report(hidden, "hidden_checkpoint", "hidden by a delete marker"),
      ...report(replaced, "replaced_checkpoint", "replaced"),
    ],
    notes: [listed.note],
  };
}

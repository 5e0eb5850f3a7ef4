import { DAY_MS } from "./durations.ts";
import { type Bucket, type ObjectVersion, requireOk, type S3Request, xmlText } from "./s3.ts";

const DEFAULT_LOCK_DAYS = 365;
/** What servers answer when there is no lock, or they know of no such thing. */
const NO_LOCK: ReadonlySet<number> = new Set([400, 404, 405, 501]);

export const NO_TRACE = "whoever can write there can delete checkpoints without a trace.";

export interface Lock {
  holds: boolean;
  description: string;
}

/** Empty if there is no lock, and `undefined` without the right to ask. */
async function readLockXml(bucket: Bucket, request: S3Request): Promise<string | undefined> {
  const reply = await bucket.send("GET", request);
  if (reply.status === 403) return undefined;
  return NO_LOCK.has(reply.status) ? "" : requireOk(reply).body.toString();
}

function readConfiguration(bucket: Bucket): Promise<string | undefined> {
  return readLockXml(bucket, { query: { "object-lock": "" } });
}

function isEnabled(configuration: string): boolean {
  return xmlText(configuration, "ObjectLockEnabled") === "Enabled";
}

/** Servers without locks answer 200 to lock headers, and some repeat them in a HEAD. Only these two reads tell. */
export async function describeLock(
  bucket: Bucket,
  { key, versionId }: Omit<ObjectVersion, "isDeleteMarker">,
): Promise<Lock> {
  const absent = (fault: string): Lock => ({
    holds: false,
    description: `The bucket for checkpoints ${fault}`,
  });
  const [configuration, retention] = await Promise.all([
    readConfiguration(bucket),
    readLockXml(bucket, { key, query: { retention: "", ...(versionId && { versionId }) } }),
  ]);
  if (configuration !== undefined && !isEnabled(configuration))
    return absent(`has no Object Lock: ${NO_TRACE}`);
  if (configuration === undefined || retention === undefined)
    return absent(
      "does not show its locks. Grant s3:GetBucketObjectLockConfiguration and s3:GetObjectRetention.",
    );
  const mode = xmlText(retention, "Mode");
  const until = Date.parse(xmlText(retention, "RetainUntilDate") ?? "");
  if (!versionId || !until || (mode !== "COMPLIANCE" && mode !== "GOVERNANCE"))
    return absent(`only pretends to lock. Its newest checkpoint has no lock: ${NO_TRACE}`);
  const day = new Date(until).toISOString().slice(0, 10);
  if (until < Date.now()) return absent(`has had no lock since ${day}: ${NO_TRACE}`);
  const strength =
    mode === "COMPLIANCE" ? "compliance mode" : "governance mode, which an administrator can lift";
  return {
    holds: true,
    description: `The newest checkpoint is under Object Lock until ${day}, in ${strength}.`,
  };
}

/** Locks the object where the bucket can: for `days`, or else by the bucket's own rule, or else for a year. */
export async function putLocked(
  bucket: Bucket,
  key: string,
  body: Buffer<ArrayBuffer>,
  days?: number,
): Promise<Lock> {
  const configuration = (await readConfiguration(bucket)) ?? "";
  const until = new Date(Date.now() + (days ?? DEFAULT_LOCK_DAYS) * DAY_MS);
  const needsLock = isEnabled(configuration) && (days !== undefined || !xmlText(configuration, "Mode"));
  const lock = {
    "x-amz-object-lock-mode": "COMPLIANCE",
    "x-amz-object-lock-retain-until-date": `${until.toISOString().slice(0, 19)}Z`,
  };
  const put = requireOk(await bucket.send("PUT", { key, body, headers: needsLock ? lock : {} }));
  return describeLock(bucket, { key, versionId: put.headers["x-amz-version-id"]?.toString() });
}

import { createHash } from "node:crypto";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { listen } from "./http.ts";

export const CREDENTIALS = { accessKeyId: "testkey", secretAccessKey: "testsecret" };

/** The variables that point a command at this endpoint, and at nothing else. */
export const s3Environment = ({ endpoint, credentials }) => ({
  AWS_ENDPOINT_URL_S3: endpoint,
  AWS_REGION: "us-east-1",
  AWS_ACCESS_KEY_ID: credentials.accessKeyId,
  AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
  AWS_SESSION_TOKEN: "",
});

const element = (name, content) => `<${name}>${content}</${name}>`;
const escaped = (text) => text.replaceAll("&", "&amp;");
const PAGE = 2;

/**
 * The bucket `audit` on loopback, with two entries to a page. `locking` is `real`, `none`, `pretend` (it claims
 * Object Lock and applies none), `secret` (403 for locks) or `unversioned` (501 for versions and locks).
 */
export async function startBucket({ locking = "real", defaultRetention = false } = {}) {
  const bucket = { versions: [], requests: [], failure: undefined };
  const add = (version) => bucket.versions.push({ ...version, id: `v${bucket.versions.length}` });
  const latest = (key) => bucket.versions.findLast((version) => version.key === key);
  bucket.put = (key, body) => add({ key, body: Buffer.from(body) });
  bucket.delete = (key) => add({ key });

  function list(query, versions, entryOf, [parameter, next]) {
    const matching = versions.filter(({ key }) => key.startsWith(query.get("prefix")));
    const start = Number(query.get(parameter) ?? 0);
    const page = matching.sort((a, b) => a.key.localeCompare(b.key)).slice(start, start + PAGE);
    const isTruncated = start + PAGE < matching.length;
    return [
      200,
      element("IsTruncated", isTruncated) + element(next, start + PAGE) + page.map(entryOf).join(""),
    ];
  }

  function answer({ method, headers }, key, query, body) {
    if (bucket.failure) return [bucket.failure, element("Code", "SlowDown")];
    if (!headers.authorization?.includes(`Credential=${CREDENTIALS.accessKeyId}/`))
      return [403, element("Code", "InvalidAccessKeyId")];
    if (locking === "unversioned" && ["object-lock", "versions", "retention"].some((name) => query.has(name)))
      return [501];
    if (locking === "secret" && (query.has("object-lock") || query.has("retention"))) return [403];
    if (method === "PUT") {
      if (headers["content-md5"] !== createHash("md5").update(body).digest("base64")) return [400];
      const mode = headers["x-amz-object-lock-mode"];
      if (mode && locking === "none") return [400];
      const until = headers["x-amz-object-lock-retain-until-date"];
      const lock = mode
        ? { mode, until }
        : defaultRetention && { mode: "GOVERNANCE", until: "2999-01-01T00:00:00Z" };
      add({ key, body, lock: locking === "real" && lock });
      return [200];
    }
    if (query.has("object-lock")) {
      const rule = defaultRetention ? element("Mode", "GOVERNANCE") : "";
      return locking === "none" ? [404] : [200, element("ObjectLockEnabled", "Enabled") + rule];
    }
    if (query.has("versions")) {
      const entryOf = ({ key, id, body }) =>
        element(body ? "Version" : "DeleteMarker", element("Key", escaped(key)) + element("VersionId", id));
      return list(query, bucket.versions, entryOf, ["key-marker", "NextKeyMarker"]);
    }
    if (query.has("list-type")) {
      const current = bucket.versions.filter((version) => version.body && version === latest(version.key));
      const entryOf = ({ key }) => element("Contents", element("Key", escaped(key)));
      return list(query, current, entryOf, ["continuation-token", "NextContinuationToken"]);
    }
    const version = bucket.versions.find(({ id }) => id === query.get("versionId")) ?? latest(key);
    if (!query.has("retention")) return version?.body ? [200, version.body] : [404];
    const { lock } = version;
    return lock ? [200, element("Mode", lock.mode) + element("RetainUntilDate", lock.until)] : [200];
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://bucket");
    bucket.requests.push(request);
    const key = decodeURIComponent(pathname.slice("/audit/".length));
    const [status, body] = pathname.startsWith("/audit/")
      ? answer(request, key, searchParams, await buffer(request))
      : [404, element("Code", "NoSuchBucket")];
    const version = request.method === "PUT" && locking !== "unversioned" && bucket.versions.at(-1);
    response.writeHead(status, version ? { "x-amz-version-id": version.id } : {}).end(body);
  });
  bucket.s3 = { endpoint: await listen(server), credentials: CREDENTIALS };
  return bucket;
}

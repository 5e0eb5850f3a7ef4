import { createHash } from "node:crypto";
import * as z from "zod/mini";
import { invalidInput } from "./errors.ts";
import { functionSchema } from "./input.ts";
import { type Outgoing, type Reply, type RequestLimits, RetryableError, request } from "./request.ts";
import { parseRetryAfter } from "./retry.ts";

const MAX_OBJECT_BYTES = 256 * 1024 * 1024;
const DEFAULT_TIMEOUT_MS = 30_000;
const NOT_IMPLEMENTED = 501;
const PLACE = /^s3:\/\/([a-z\d][a-z\d.-]{1,61}[a-z\d])(?:\/(.*))?$/i;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

export interface S3Credentials {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
}

/** Nothing else is searched for these: no profile, no file and no metadata service. */
export interface S3Options {
  /** Default: `AWS_ENDPOINT_URL_S3` or `AWS_ENDPOINT_URL`, or else AWS itself. */
  endpoint?: string;
  /** Default: `AWS_REGION` or `AWS_DEFAULT_REGION`, or else `us-east-1`. */
  region?: string;
  /** Default: `AWS_ACCESS_KEY_ID`, `AWS_SECRET_ACCESS_KEY` and `AWS_SESSION_TOKEN`. A function is called for each request. */
  credentials?: S3Credentials | (() => S3Credentials | Promise<S3Credentials>);
}

export const s3Schema: z.ZodMiniType<S3Options, S3Options> = z.strictObject({
  endpoint: z.optional(z.string()),
  region: z.optional(z.string()),
  credentials: z.optional(
    z.union(
      [
        functionSchema<() => S3Credentials | Promise<S3Credentials>>(),
        z.object({
          accessKeyId: z.string().check(z.minLength(1)),
          secretAccessKey: z.string().check(z.minLength(1)),
          sessionToken: z.optional(z.string()),
        }),
      ],
      "expected { accessKeyId, secretAccessKey }, or a function that gives them",
    ),
  ),
});

export interface S3Request {
  /** The whole key. Without it, the request is about the bucket. */
  key?: string;
  query?: Record<string, string>;
  headers?: Record<string, string>;
  body?: Buffer<ArrayBuffer>;
}

export interface ObjectVersion {
  key: string;
  /** Absent on a server that knows no versions. */
  versionId?: string;
  isDeleteMarker: boolean;
}

export function isBucket(place: string): boolean {
  return /^s3:/i.test(place);
}

/** The insides of each element of that name. S3's answers never nest an element in one of the same name. */
function elementsOf(xml: string, name: string): string[] {
  return xml
    .split(`<${name}>`)
    .slice(1)
    .map((rest) => rest.slice(0, rest.indexOf(`</${name}>`)));
}

export function xmlText(xml: string | Buffer, name: string): string | undefined {
  return elementsOf(xml.toString(), name)[0]?.replace(/&(#x?)?(\w{1,6});/g, (entity, radix, word) =>
    radix ? String.fromCodePoint(Number.parseInt(word, radix === "#" ? 10 : 16)) : (ENTITIES[word] ?? entity),
  );
}

function credentialsFromEnvironment(): S3Credentials {
  const [accessKeyId, secretAccessKey, sessionToken] = [
    "ACCESS_KEY_ID",
    "SECRET_ACCESS_KEY",
    "SESSION_TOKEN",
  ].map((name) => process.env[`AWS_${name}`]?.trim() || undefined);
  if (accessKeyId && secretAccessKey) return { accessKeyId, secretAccessKey, sessionToken };
  throw invalidInput(
    "The bucket needs credentials. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or give s3.credentials.",
  );
}

function bucketUrl(name: string, region: string, endpoint: string | undefined): string {
  if (!/^[\w-]+$/.test(region)) throw invalidInput("The S3 region must be a name such as eu-west-1.");
  if (!endpoint) {
    const host = `s3.${region}.amazonaws.com${region.startsWith("cn-") ? ".cn" : ""}`;
    // AWS's certificate does not cover a host name with more dots.
    return name.includes(".") ? `https://${host}/${name}` : `https://${name}.${host}`;
  }
  if (!/^https?:\/\/[^@?#]+$/i.test(endpoint) || !URL.canParse(endpoint))
    throw invalidInput("The S3 endpoint must be an http or https URL, with no user, password or query.");
  return `${endpoint.replace(/\/$/, "")}/${name}`;
}

/** Throws for any answer but a success. Of the answer, the message has only S3's error code. */
export function requireOk(reply: Reply): Reply {
  if (reply.ok) return reply;
  const code = /^\w{1,64}$/.exec(xmlText(reply.body, "Code") ?? "")?.[0];
  const advice =
    reply.status < 500 && reply.status !== 429
      ? " Check its name, the region, the credentials and their rights."
      : "";
  throw new RetryableError(
    `The bucket answered ${reply.status}${code ? ` (${code})` : ""}.${advice}`,
    parseRetryAfter(reply.headers["retry-after"]),
  );
}

/** The objects under one `s3://bucket/prefix`. The constructor checks the settings, and sends nothing. */
export class Bucket {
  /** Empty, or ending in a slash. */
  readonly prefix: string;
  readonly #url: string;
  readonly #region: string;
  readonly #credentials: NonNullable<S3Options["credentials"]>;
  readonly #limits: RequestLimits;

  constructor(
    place: string,
    options: S3Options = {},
    limits: RequestLimits = { timeoutMs: DEFAULT_TIMEOUT_MS },
  ) {
    const [, name, path = ""] = PLACE.exec(place) ?? [];
    const folders = path.split("/").filter(Boolean);
    if (!name || folders.some((folder) => /^\.\.?$/.test(folder)))
      throw invalidInput("A bucket is named as s3://bucket or s3://bucket/prefix.");
    const { env } = process;
    this.prefix = folders.map((folder) => `${folder}/`).join("");
    this.#region = options.region ?? (env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1");
    this.#url = bucketUrl(
      name,
      this.#region,
      options.endpoint ?? (env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL),
    );
    this.#credentials = options.credentials ?? credentialsFromEnvironment();
    this.#limits = limits;
  }

  /** Resolves for any status. */
  async send(method: "GET" | "PUT", { key = "", query = {}, headers, body }: S3Request): Promise<Reply> {
    const { AwsV4Signer } = await import("aws4fetch");
    const path = key.split("/").map(encodeURIComponent).join("/");
    const search = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    const url = `${this.#url}/${path}${search.length > 0 ? `?${search.join("&")}` : ""}`;
    // AWS refuses a PUT to a locked bucket without a checksum.
    const checksum = body && { "content-md5": createHash("md5").update(body).digest("base64") };
    const sign = async (): Promise<Outgoing> => {
      const given = this.#credentials;
      const { accessKeyId, secretAccessKey, sessionToken } =
        typeof given === "function" ? await given() : given;
      const signer = new AwsV4Signer({
        ...{ accessKeyId, secretAccessKey, sessionToken, service: "s3", region: this.#region },
        ...{ method, url, body, headers: { ...headers, ...checksum } },
      });
      return { ...(await signer.sign()), body };
    };
    return request("The bucket", sign, { ...this.#limits, maxBytes: MAX_OBJECT_BYTES });
  }

  async get(key: string, versionId?: string): Promise<Buffer> {
    return requireOk(await this.send("GET", { key, query: versionId ? { versionId } : {} })).body;
  }

  /** In the order of their names. */
  async *keys(): AsyncGenerator<string> {
    for await (const page of this.#list(
      { "list-type": "2" },
      { "continuation-token": "NextContinuationToken" },
    ))
      yield* elementsOf(page, "Contents").map((object) => xmlText(object, "Key") ?? "");
  }

  /** On a server that knows no versions, the objects themselves. */
  async *versions(): AsyncGenerator<ObjectVersion> {
    const probe = await this.send("GET", { query: { versions: "", prefix: this.prefix, "max-keys": "1" } });
    if (probe.status === NOT_IMPLEMENTED) {
      for await (const key of this.keys()) yield { key, isDeleteMarker: false };
      return;
    }
    const markers = { "key-marker": "NextKeyMarker", "version-id-marker": "NextVersionIdMarker" };
    for await (const page of this.#list({ versions: "" }, markers)) {
      for (const kind of ["Version", "DeleteMarker"]) {
        yield* elementsOf(page, kind).map((version) => ({
          key: xmlText(version, "Key") ?? "",
          versionId: xmlText(version, "VersionId"),
          isDeleteMarker: kind === "DeleteMarker",
        }));
      }
    }
  }

  /** `markers` names, for each parameter that asks for the next page, the element that gives its value. */
  async *#list(kind: Record<string, string>, markers: Record<string, string>): AsyncGenerator<string> {
    for (let next = {}; ; ) {
      const query = { ...kind, prefix: this.prefix, ...next };
      const page = requireOk(await this.send("GET", { query })).body.toString();
      const following = Object.fromEntries(
        Object.entries(markers).map(([parameter, element]) => [parameter, xmlText(page, element) ?? ""]),
      );
      const isTruncated = xmlText(page, "IsTruncated");
      if (
        isTruncated === undefined ||
        (isTruncated === "true" && JSON.stringify(following) === JSON.stringify(next))
      )
        throw new RetryableError("The bucket's list of objects cannot be read. Check the endpoint.");
      yield page;
      if (isTruncated !== "true") return;
      next = following;
    }
  }
}

import { promisify } from "node:util";
import { invalidInput } from "../base/errors.ts";
import { Bucket, requireOk, type S3Options } from "../base/s3.ts";
import { EXPORT_FORMATS, toLines } from "../encode/formats.ts";
import { newStamp } from "../record/id.ts";
import { toNdjson } from "../record/ndjson.ts";
import type { ForwardSettings } from "./options.ts";
import { invalidForward } from "./protocols.ts";
import type { Receiver } from "./receiver.ts";

/** Objects in OCSF or ECS have a longer extension, and cannot be verified. */
const SEALED_OBJECT = /^\d{4}\/\d\d\/\d\d\/[\da-f-]{36}\.ndjson\.gz$/;

/** Each batch becomes one gzipped object. Names sort in the order of writing, and none is used twice. */
export function bucketReceiver(settings: ForwardSettings, signal: AbortSignal): Receiver {
  const { url, s3, timeoutMs, format = "ndjson" } = settings;
  if (format === "otlp") throw invalidForward("format: a bucket takes ndjson, ocsf or ecs.");
  if (settings.receiver || settings.headers)
    throw invalidForward("A bucket takes neither `receiver` nor `headers`.");
  const bucket = new Bucket(url, s3, { timeoutMs, signal });

  const put = async (text: string): Promise<number> => {
    const { id, time } = newStamp();
    const day = time.slice(0, 10).replaceAll("-", "/");
    const key = `${bucket.prefix}${day}/${id}.${EXPORT_FORMATS[format].extension}.gz`;
    const body = await promisify(process.getBuiltinModule("node:zlib").gzip)(text);
    return requireOk(await bucket.send("PUT", { key, body, headers: { "content-type": "application/gzip" } }))
      .status;
  };

  return {
    send: async (records) => ({ status: await put(toLines(format, records)), rejected: 0 }),
    keepStubs: format === "ndjson" ? (stubs) => put(toNdjson(stubs)) : undefined,
  };
}

/** The NDJSON text of every object that a forwarder wrote under `s3://bucket/prefix`, in the order of writing. */
export async function* readArchive(place: string, s3?: S3Options): AsyncGenerator<string> {
  const bucket = new Bucket(place, s3);
  let objects = 0;
  for await (const key of bucket.keys()) {
    if (!SEALED_OBJECT.test(key.slice(bucket.prefix.length))) continue;
    objects++;
    const gzipped = new Blob([(await bucket.get(key)) as Buffer<ArrayBuffer>]).stream();
    try {
      yield* gzipped.pipeThrough(new DecompressionStream("gzip")).pipeThrough(new TextDecoderStream());
    } catch (cause) {
      throw invalidInput(`The object ${key} is damaged: it is not whole gzip.`, { cause });
    }
  }
  if (objects === 0) throw invalidInput(`${place} holds no records that a forwarder wrote as ndjson.`);
}

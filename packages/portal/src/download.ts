import {
  DEFAULT_KINDS,
  EXPORT_FORMATS,
  type ExportFormat,
  invalidInput,
  type Scope,
} from "@sealtrail/core/internal";
import { readFilter } from "./selection.ts";

const NAMES = [...Object.keys(EXPORT_FORMATS), "proof"];

/** Runs one read of a download when its turn has come. */
export type Pace = <Result>(read: () => Promise<Result>) => Promise<Result>;

/** Waits for the first bytes, so that a refusal or a slow query still gets its status and message. */
async function started(stream: ReadableStream<Uint8Array>, pace: Pace): Promise<ReadableStream<Uint8Array>> {
  const reader = stream.getReader();
  let first: ReadableStreamReadResult<Uint8Array> | undefined = await pace(() => reader.read());
  return new ReadableStream({
    async pull(controller): Promise<void> {
      const { done, value } = first ?? (await pace(() => reader.read()));
      first = undefined;
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
}

export async function download(scope: Scope, params: URLSearchParams, pace: Pace): Promise<Response> {
  const name = params.get("format") ?? "csv";
  if (!NAMES.includes(name))
    throw invalidInput(`Invalid filter. format: expected one of ${NAMES.join(", ")}.`);
  const proof = name === "proof";
  const format = proof ? "ndjson" : (name as ExportFormat);
  const { contentType, extension } = EXPORT_FORMATS[format];
  // An export's own default is every kind, and a download must hold what the page lists.
  const stream = scope.export({ kind: DEFAULT_KINDS, ...readFilter(params, ["format"]), format, proof });
  const file = `audit-${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}${proof ? ".proof" : ""}.${extension}`;
  return new Response(await started(stream, pace), {
    headers: { "content-type": contentType, "content-disposition": `attachment; filename="${file}"` },
  });
}

import type { ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { invalidInput, type Trail } from "@sealtrail/core/internal";
import { FORMATS } from "../export/formats.ts";
import { readSelection, type Selection } from "./selection.ts";

const RECORDS_PER_READ = 500;

interface Download {
  selection: Selection;
  format: (typeof FORMATS)[keyof typeof FORMATS];
}

export function readDownload(params: URLSearchParams): Download {
  const name = params.get("format") ?? "";
  if (!Object.hasOwn(FORMATS, name)) {
    throw invalidInput(`Invalid format. Expected one of ${Object.keys(FORMATS).join(", ")}.`);
  }
  return { selection: readSelection(params, ["format"]), format: FORMATS[name as keyof typeof FORMATS] };
}

/** A query for each page, so that a paused download keeps none of the store's few readers. */
async function* textOf(trail: Trail, { selection, format }: Download): AsyncGenerator<string> {
  yield format.header;
  let cursor: string | undefined;
  do {
    const page = await trail.query({ ...selection, cursor, limit: RECORDS_PER_READ });
    yield format.write(page.records);
    cursor = page.cursor;
  } while (cursor);
}

export function sendDownload(trail: Trail, download: Download, response: ServerResponse): Promise<void> {
  const { contentType, extension } = download.format;
  const stamp = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
  response.writeHead(200, {
    "content-type": contentType,
    "content-disposition": `attachment; filename="audit-${stamp}.${extension}"`,
  });
  return pipeline(textOf(trail, download), response);
}

import { writeFileSync } from "node:fs";
import { invalidInput } from "../errors.ts";
import { hasMethod } from "../input.ts";
import { toNdjson } from "../record/ndjson.ts";
import type { AuditRecord } from "../record/record.ts";
import type { Sink } from "./sink.ts";

/**
 * Writes sealed records as NDJSON to a Node or a web stream, which it never ends.
 *
 * @example
 * createAuditService({ sink: streamSink(process.stdout), secretKey });
 */
export function streamSink(stream: NodeJS.WritableStream | WritableStream<Uint8Array>): Sink {
  if (stream instanceof WritableStream) {
    const writer = stream.getWriter();
    return { append: (records) => writer.write(Buffer.from(toNdjson(records))) };
  }
  if (!hasMethod(stream, "write")) throw invalidInput("streamSink takes a writable stream.");
  // The write's callback reports a failure. Without a listener it would also end the process.
  stream.on("error", () => {});
  return {
    append: (records) =>
      new Promise((resolve, reject) => {
        stream.write(toNdjson(records), (error) => (error ? reject(error) : resolve()));
      }),
    appendSync(records: AuditRecord[]): boolean {
      const { fd, writableLength } = stream as { fd?: unknown; writableLength?: number };
      // Bytes that the stream still holds would land after these, or cut into a line.
      if (typeof fd !== "number" || writableLength !== 0) return false;
      writeFileSync(fd, toNdjson(records));
      return true;
    },
  };
}

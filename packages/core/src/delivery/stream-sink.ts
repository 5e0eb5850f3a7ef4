import { writeSync } from "node:fs";
import { resolve as absolute } from "node:path";
import { invalidInput } from "../base/errors.ts";
import { hasMethod } from "../base/input.ts";
import { type Sink, textAppenders } from "../ports/sink.ts";
import { toNdjson } from "../record/ndjson.ts";
import type { AuditRecord } from "../record/record.ts";
import { shortHash } from "./journal/folder.ts";

/** How long an ending process waits for the reader of a full pipe to take more. */
const BLOCKING_TIMEOUT_MS = 2000;

/**
 * Writes sealed records as NDJSON to a Node or a web stream, which it never ends.
 *
 * @example
 * createAuditService({ sink: streamSink(process.stdout), secretKey });
 */
export function streamSink(stream: NodeJS.WritableStream | WritableStream<Uint8Array>): Sink {
  if (stream instanceof WritableStream) {
    const writer = stream.getWriter();
    return sinkOver((text) => writer.write(Buffer.from(text)));
  }
  if (!hasMethod(stream, "write") || !hasMethod(stream, "on"))
    throw invalidInput("streamSink takes a writable stream.");
  // The write's callback reports a failure. Without a listener it would also end the process.
  stream.on("error", () => {});
  const { path } = stream as { path?: unknown };
  return {
    ...sinkOver(
      (text) =>
        new Promise((resolve, reject) => stream.write(text, (error) => (error ? reject(error) : resolve()))),
    ),
    spoolName: path ? `stream-${shortHash(absolute(String(path)))}` : undefined,
    appendSync(records: AuditRecord[]): boolean {
      const { fd, writableLength } = stream as { fd?: unknown; writableLength?: number };
      // Bytes that the stream still holds would land after these, or cut into a line.
      return typeof fd === "number" && writableLength === 0 && writeBlocking(fd, toNdjson(records));
    },
  };
}

function sinkOver(write: (text: string) => Promise<void>): Sink {
  let last: { text: string; written: Promise<void> } | undefined;
  async function appendText(text: string): Promise<void> {
    // A stream that is slow still holds the batch that timed out. Each retry would add a copy to it.
    if (last?.text !== text) last = { text, written: write(text) };
    await last.written.catch((error: unknown) => {
      last = undefined;
      throw error;
    });
  }
  const append = async (records: AuditRecord[]): Promise<void> => appendText(toNdjson(records));
  textAppenders.set(append, appendText);
  return { append };
}

/** Node opens pipes as non-blocking, so a full one takes a part of a write, or none. */
function writeBlocking(fd: number, text: string): boolean {
  const bytes = Buffer.from(text);
  let deadline = performance.now() + BLOCKING_TIMEOUT_MS;
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(fd, bytes, written);
      deadline = performance.now() + BLOCKING_TIMEOUT_MS;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN" || performance.now() > deadline) return false;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return true;
}

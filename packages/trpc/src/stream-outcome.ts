// tRPC answers a stream with 200, and tells of a failure outside any procedure only in its body.
import { Decompress } from "fzstd";

/** An error's `code` on the wire, for UNAUTHORIZED and FORBIDDEN. */
const DENIALS = ["-32001", "-32003"];

/** Gives what can be read of a body that may have been cut. */
function decode(body: Buffer, encoding: string | undefined): string {
  if (encoding === undefined) return body.toString();
  const zlib = process.getBuiltinModule("node:zlib");
  const { BROTLI_OPERATION_FLUSH, Z_SYNC_FLUSH } = zlib.constants;
  try {
    if (encoding === "br")
      return String(zlib.brotliDecompressSync(body, { finishFlush: BROTLI_OPERATION_FLUSH }));
    if (encoding !== "zstd") return String(zlib.unzipSync(body, { finishFlush: Z_SYNC_FLUSH }));
    // Node has zstd only from 22.15.
    const blocks: Uint8Array[] = [];
    new Decompress((block) => blocks.push(block)).push(body);
    return String(Buffer.concat(blocks));
  } catch {
    // Compression that is mounted before the adapter sets the header, and gets the body after it.
    return body.toString();
  }
}

/**
 * Whether every call failed. A transformer may write a line in any way, but a stream has its head, one line for a
 * call that failed, and more for one that did not. A quote inside a JSON string is escaped, so no text of the
 * caller's can pass for a key.
 */
function hasFailed(body: string, path: string): boolean {
  if (/^event: serialized-error$/m.test(body)) return true;
  if (!/^\s*[{["]/.test(body) || /[{,]"result":/.test(body)) return false;
  const answers = body.trim().split("\n").length - 1;
  return body.includes('{"error":') || (answers > 0 && answers <= path.split(/,|%2C/i).length);
}

export function outcomeOfStream(
  start: Buffer,
  encoding: string | undefined,
  path: string,
): "denied" | "failure" | undefined {
  const body = decode(start, encoding);
  if (!hasFailed(body, path)) return undefined;
  // devalue writes values apart from their keys, in a list.
  const codes = Array.from(body.matchAll(/(?:"code":|,)(-32\d{3})\b/g), ([, code]) => code as string);
  return codes.length > 0 && codes.every((code) => DENIALS.includes(code)) ? "denied" : "failure";
}

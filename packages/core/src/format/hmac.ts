import { createHmac, hash } from "node:crypto";

const BLOCK_BYTES = 64;
const DIGEST_BYTES = 32;
/** Of a record's hash in hex. */
const TEXT_BYTES = 64;

/** A key of one block at most under one of HMAC's pads, with room for what is hashed after it. */
function padded(key: Buffer, pad: number, room: number): Buffer {
  const bytes = Buffer.alloc(BLOCK_BYTES + room, pad);
  bytes.set(key.map((byte) => byte ^ pad));
  return bytes;
}

/**
 * HMAC-SHA256 in hex. Each record needs one of its hash, and for that length two one-shot hashes (RFC 2104) take
 * half the time of `createHmac`.
 */
export function createMac(key: Buffer): (text: string) => string {
  // The spare bytes show whether a text of the right length is ASCII too.
  const room = padded(key, 0x36, TEXT_BYTES + 4);
  const inner = room.subarray(0, BLOCK_BYTES + TEXT_BYTES);
  const outer = padded(key, 0x5c, DIGEST_BYTES);
  return (text) => {
    if (text.length !== TEXT_BYTES || room.write(text, BLOCK_BYTES) !== TEXT_BYTES)
      return createHmac("sha256", key).update(text).digest("hex");
    outer.write(hash("sha256", inner, "binary"), BLOCK_BYTES, "latin1");
    return hash("sha256", outer);
  };
}

import { type CipherKey, createCipheriv, createDecipheriv, randomBytes } from "node:crypto";

const IV_BYTES = 12;
const TAG_BYTES = 16;

let ivSupply = Buffer.alloc(0);

/** One call to the random source serves 256 messages. */
function newIv(): Buffer {
  if (ivSupply.length === 0) ivSupply = randomBytes(256 * IV_BYTES);
  const iv = ivSupply.subarray(0, IV_BYTES);
  ivSupply = ivSupply.subarray(IV_BYTES);
  return iv;
}

/** AES-256-GCM. `label` is authenticated too, so that a file cannot stand in for another. */
export function encrypt(key: CipherKey, label: string, text: string): Buffer {
  const iv = newIv();
  const cipher = createCipheriv("aes-256-gcm", key, iv).setAAD(Buffer.from(label));
  return Buffer.concat([iv, cipher.update(text, "utf8"), cipher.final(), cipher.getAuthTag()]);
}

/** `undefined` if a single byte differs. */
export function decrypt(key: CipherKey, label: string, bytes: Buffer): string | undefined {
  try {
    const decipher = createDecipheriv("aes-256-gcm", key, bytes.subarray(0, IV_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(Buffer.from(label)).setAuthTag(bytes.subarray(-TAG_BYTES));
    const text = decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES));
    // In this mode it only checks the tag.
    decipher.final();
    return text.toString();
  } catch {
    return undefined;
  }
}

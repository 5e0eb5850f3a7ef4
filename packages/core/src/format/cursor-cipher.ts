import { decrypt, encrypt } from "./cipher.ts";
import type { Keyring } from "./keys.ts";

/** Safe in a URL, and different every time. */
export function encryptCursor(keys: Keyring, label: string, text: string): string {
  return encrypt(keys.current.cursorKey(), label, text).toString("base64url");
}

/** `undefined` unless one of the keys encrypted it under this label. */
export function decryptCursor(keys: Keyring, label: string, token: string): string | undefined {
  const bytes = Buffer.from(token, "base64url");
  return keys.all.map((key) => decrypt(key.cursorKey(), label, bytes)).find((text) => text !== undefined);
}

import { decrypt, encrypt } from "./cipher.ts";
import type { Keyring } from "./keys.ts";

/** Safe in a URL, and different every time. */
export function encryptCursor(keys: Keyring, label: string, text: string): string {
  return encrypt(keys.current.cursorKey(), label, text).toString("base64url");
}

/** `undefined` unless one of the keys encrypted it under this label. */
export function decryptCursor(keys: Keyring, label: string, token: string): string | undefined {
  for (const key of keys.all) {
    try {
      const text = decrypt(key.cursorKey(), label, Buffer.from(token, "base64url"));
      if (text !== undefined) return text;
    } catch {}
  }
  return undefined;
}

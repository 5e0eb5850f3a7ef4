export function isWorkerd(): boolean {
  return globalThis.navigator?.userAgent === "Cloudflare-Workers";
}

/** workerd offers `node:fs`, but what is written there is gone with the request. */
export function hasLocalDisk(): boolean {
  return !isWorkerd();
}

import type { PageSettings } from "../protocol.ts";

export const settings: PageSettings = JSON.parse(document.currentScript?.dataset.settings ?? "");

/** Storage that the browser blocks counts as empty. */
export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`sealtrail.${key}`);
  } catch {
    return null;
  }
}

/** False if the browser blocks storage. */
export function remember(key: string, value: string): boolean {
  try {
    localStorage.setItem(`sealtrail.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

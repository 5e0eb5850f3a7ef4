// The owner's credential. Storage is this port's alone, and lets reloads and new tabs work.
import { recall, remember } from "./settings.ts";

export function linkedToken(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("token");
}

/** Read once, so that another tab's link cannot change it. */
export const token: string = encodeURIComponent(linkedToken() ?? recall("token") ?? "");

/** Call it once the server has accepted the token. Without storage it stays in the address. */
export function keepToken(): void {
  if (linkedToken() === token && remember("token", token)) {
    history.replaceState(history.state, "", location.pathname + location.search);
  }
}

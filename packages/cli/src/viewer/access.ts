import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

export const SECURITY_HEADERS: Map<string, string> = new Map([
  ["allow", "GET"],
  ["cache-control", "no-store"],
  ["content-security-policy", CONTENT_SECURITY_POLICY],
  ["cross-origin-opener-policy", "same-origin"],
  ["cross-origin-resource-policy", "same-origin"],
  ["referrer-policy", "no-referrer"],
  ["x-content-type-options", "nosniff"],
]);

/** Any port, so that a tunnel may forward a different one. It is the name that DNS rebinding changes. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;
const TICKET_LIFE_MS = 30_000;

interface Refusal {
  status: number;
  message: string;
}

function newCredential(): string {
  return randomBytes(32).toString("base64url");
}

function digestOf(text: string): Buffer {
  return hash("sha256", text, "buffer");
}

/** Who may ask. The token is never a cookie, which a browser would send to every port of this machine. */
export class Access {
  readonly token: string = newCredential();
  /** By digest, so that the time that a lookup takes says nothing about a ticket. */
  readonly #tickets: Map<string, URLSearchParams> = new Map();

  /** Applies to every request, also to those for the page itself, which need no token. */
  refusalOf({ headers, method }: IncomingMessage): Refusal | undefined {
    if (!LOOPBACK_HOST.test(headers.host ?? "")) {
      return { status: 403, message: "The viewer answers only to 127.0.0.1 and localhost." };
    }
    return method === "GET" ? undefined : { status: 405, message: "The viewer is read-only." };
  }

  hasToken({ headers }: IncomingMessage): boolean {
    return timingSafeEqual(digestOf(headers.authorization ?? ""), digestOf(`Bearer ${this.token}`));
  }

  /** A download cannot send a header, and its address is kept in the browser's history. So it works once. */
  issueTicket(download: URLSearchParams): string {
    const ticket = newCredential();
    const key = hash("sha256", ticket);
    this.#tickets.set(key, download);
    setTimeout(() => this.#tickets.delete(key), TICKET_LIFE_MS).unref();
    return ticket;
  }

  redeem(ticket: string | null): URLSearchParams | undefined {
    const key = hash("sha256", ticket ?? "");
    const download = this.#tickets.get(key);
    this.#tickets.delete(key);
    return download;
  }
}

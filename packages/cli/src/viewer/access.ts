import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";

/** Any port, so that a tunnel may forward a different one. It is the name that DNS rebinding changes. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;
const TICKET_LIFE_MS = 30_000;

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
  readonly #tickets: Map<string, Response> = new Map();

  isLoopback({ headers }: IncomingMessage): boolean {
    return LOOPBACK_HOST.test(headers.host ?? "");
  }

  hasToken({ headers }: IncomingMessage): boolean {
    return timingSafeEqual(digestOf(headers.authorization ?? ""), digestOf(`Bearer ${this.token}`));
  }

  /** A download cannot send a header, and its address is kept in the browser's history. So it works once. */
  issueTicket(download: Response): string {
    const ticket = newCredential();
    this.#tickets.set(hash("sha256", ticket), download);
    setTimeout(
      () =>
        this.redeem(ticket)
          ?.body?.cancel()
          .catch(() => {}),
      TICKET_LIFE_MS,
    ).unref();
    return ticket;
  }

  redeem(ticket: string | null): Response | undefined {
    const key = hash("sha256", ticket ?? "");
    const download = this.#tickets.get(key);
    this.#tickets.delete(key);
    return download;
  }
}

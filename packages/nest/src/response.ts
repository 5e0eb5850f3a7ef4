import type { ServerResponse } from "node:http";
import { HttpException } from "@nestjs/common";
import type { Refusal } from "@sealtrail/core/adapter";

/** What Express's response and Fastify's reply have in common. */
interface Reply {
  status(status: number): unknown;
  header(name: string, value: string): unknown;
  send(body: Buffer): unknown;
}

export function rawResponse(response: unknown): ServerResponse {
  return (response as { raw?: ServerResponse }).raw ?? (response as ServerResponse);
}

/** Thrown, so that interceptors unwind, and sent by us, since Nest's filters would change its type and body. */
export class GateRefusal extends HttpException {
  readonly #refusal: Refusal;

  constructor(refusal: Refusal) {
    super(JSON.parse(refusal.body), refusal.status);
    this.#refusal = refusal;
  }

  send(response: unknown): void {
    if (rawResponse(response).headersSent) return;
    const { status, headers, body } = this.#refusal;
    const reply = response as Reply;
    reply.status(status);
    for (const [name, value] of Object.entries(headers)) reply.header(name, value);
    reply.send(Buffer.from(body));
  }
}

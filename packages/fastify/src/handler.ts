import { tracingChannel } from "node:diagnostics_channel";
import type { AppCall, Auditor, RequestAudit } from "@sealtrail/core/adapter";
import type { FastifyReply, FastifyRequest } from "fastify";

/** What Fastify publishes about one run of a route's handler. */
interface Trace {
  request: FastifyRequest;
  reply: Followed;
  /** Whether the handler returned a promise. */
  async: boolean;
  error?: unknown;
}

type Followed = FastifyReply & { [CALL]?: AppCall };

const CALL = Symbol("sealtrail.call");
const { start, end, asyncStart, error } = tracingChannel("fastify.request.handler");

/** Fastify publishes no end for a handler that has hijacked its reply. */
function hijack(this: Followed): FastifyReply {
  this[CALL]?.returned();
  return Object.getPrototypeOf(this).hijack.call(this);
}

/** A handler that returns or awaits its reply never settles if the response is cut off. */
function then(this: Followed, ...callbacks: Parameters<FastifyReply["then"]>): void {
  const onClose = (): void => void (this.sent || this[CALL]?.returned());
  this[CALL]?.awaitingResponse();
  if (this.raw.closed) onClose();
  else if (!this.sent) this.raw.on("close", onClose);
  Object.getPrototypeOf(this).then.apply(this, callbacks);
}

/** Reports each handler's start and end, until the result is called. No hook runs that close to a handler. */
export function followHandlers(auditor: Auditor<FastifyRequest>): () => void {
  const onStart = ({ request, reply }: Trace): void => {
    // The channel carries every Fastify app of the process, and two of them may share a service.
    if (reply[CALL] || !auditor.covers(request.audit)) return;
    reply[CALL] = (request.audit as RequestAudit<FastifyRequest>).started("handler");
    reply.hijack = hijack;
    // biome-ignore lint/suspicious/noThenProperty: a reply is a thenable already
    reply.then = then;
  };
  const listeners = [
    [start, onStart],
    [end, ({ reply, async }: Trace) => (async ? reply[CALL]?.promised() : reply[CALL]?.returned())],
    [asyncStart, ({ reply }: Trace) => reply[CALL]?.settled()],
    [error, (trace: Trace) => trace.reply[CALL]?.failed(trace.error)],
  ] as const;
  for (const [channel, listener] of listeners) channel.subscribe(listener as (message: unknown) => void);
  return () => {
    for (const [channel, listener] of listeners) channel.unsubscribe(listener as (message: unknown) => void);
  };
}

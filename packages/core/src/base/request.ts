import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { AUDIT_PLUGIN_CODES, AuditError } from "./errors.ts";

/** Nothing is known to have arrived. The message holds no URL, no header and no text of the other side's. */
export class RetryableError extends AuditError {
  readonly retryAfterMs: number;

  constructor(message: string, retryAfterMs: number = 0) {
    super(AUDIT_PLUGIN_CODES.SERVICE_NOT_AVAILABLE, message);
    this.retryAfterMs = retryAfterMs;
  }
}

export interface RequestLimits {
  /** For the request and its whole answer. */
  timeoutMs: number;
  signal?: AbortSignal;
}

export interface Reply {
  ok: boolean;
  status: number;
  headers: IncomingHttpHeaders;
  /** Cut soon after `maxBytes`. */
  body: Buffer;
}

export interface Outgoing {
  url: URL;
  method: string;
  headers: Headers;
  body?: string | Buffer;
}

/** Not `fetch`, which holds on to each body until a full garbage collection: 200 MB for a busy forwarder. */
async function send({ url, method, headers, body }: Outgoing, signal: AbortSignal): Promise<IncomingMessage> {
  const client = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  const options = { method, headers: { "user-agent": "sealtrail", ...Object.fromEntries(headers) }, signal };
  return new Promise((resolve, reject) =>
    client.request(url, options, resolve).on("error", reject).end(body),
  );
}

/**
 * One bounded HTTP request, which follows no redirect. `peer` starts the error messages, as in "The receiver".
 * `prepare` may call the app for credentials, so it is under the time limit too, and its error is never quoted.
 */
export async function request(
  peer: string,
  prepare: () => Promise<Outgoing>,
  { timeoutMs, signal, maxBytes }: RequestLimits & { maxBytes: number },
): Promise<Reply> {
  signal?.throwIfAborted();
  // AbortSignal.any would leave a trace of every request on the long-lived signal.
  const ending = new AbortController();
  const abort = (): void => ending.abort();
  const aborted = new Promise<never>((_, reject) => ending.signal.addEventListener("abort", reject));
  const timer = setTimeout(abort, timeoutMs);
  signal?.addEventListener("abort", abort);
  let isPrepared = false;
  try {
    const outgoing = await Promise.race([prepare(), aborted]);
    isPrepared = true;
    const response = await send(outgoing, ending.signal);
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of response) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > maxBytes) break;
    }
    const { statusCode: status = 0, headers } = response;
    return { ok: status >= 200 && status < 300, status, headers, body: Buffer.concat(chunks) };
  } catch (error) {
    if (!isPrepared)
      throw new RetryableError(
        "The function that gives the headers or credentials failed, or gave bad ones.",
      );
    if (ending.signal.aborted) throw new RetryableError(`${peer} did not answer within ${timeoutMs} ms.`);
    const { code } = error as NodeJS.ErrnoException;
    throw new RetryableError(`${peer} could not be reached${code ? ` (${code})` : ""}.`);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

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
  headers: Headers;
  /** Cut soon after `maxBytes`. */
  body: Buffer;
}

/**
 * One bounded HTTP request, which follows no redirect. `peer` starts the error messages, as in "The receiver".
 * `prepare` may call the app for credentials, so it is under the time limit too, and its error is never quoted.
 */
export async function request(
  peer: string,
  prepare: () => Promise<RequestInit & { url: URL }>,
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
    const { url, ...init } = await Promise.race([prepare(), aborted]);
    isPrepared = true;
    const response = await fetch(url, { ...init, redirect: "manual", signal: ending.signal });
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > maxBytes) break;
    }
    return {
      ok: response.ok,
      status: response.status,
      headers: response.headers,
      body: Buffer.concat(chunks),
    };
  } catch (error) {
    if (!isPrepared)
      throw new RetryableError(
        "The function that gives the headers or credentials failed, or gave bad ones.",
      );
    if (ending.signal.aborted) throw new RetryableError(`${peer} did not answer within ${timeoutMs} ms.`);
    const code = ((error as Error).cause as NodeJS.ErrnoException | undefined)?.code;
    throw new RetryableError(`${peer} could not be reached${code ? ` (${code})` : ""}.`);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

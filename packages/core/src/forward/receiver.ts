import { LINE_FORMATS } from "../encode/lines.ts";
import { toOtlpRequest } from "../encode/otlp.ts";
import type { AuditRecord } from "../record/record.ts";
import type { ForwardFormat, ForwardSettings } from "./options.ts";

const MAX_ANSWER_BYTES = 64 * 1024;
/** The statuses that can be about a request's content. Any other failure is about the receiver or the set-up. */
const REJECTIONS: ReadonlySet<number> = new Set([400, 413, 422]);
const WEB_PAGE = /^\s*<(!doctype html|html)/i;

const ENCODERS: Record<ForwardFormat, (records: readonly AuditRecord[]) => string> = {
  ...LINE_FORMATS,
  otlp: (records) => JSON.stringify(toOtlpRequest(records)),
};

export interface Answer {
  status: number;
  /** How many of the records the receiver refused. */
  rejected: number;
}

/** Nothing is known to have arrived. The message holds no URL, no header and nothing that the receiver said. */
export class Setback extends Error {
  readonly retryAfterMs: number;

  constructor(message: string, retryAfterMs: number = 0) {
    super(message);
    this.retryAfterMs = retryAfterMs;
  }
}

function adviceOn(status: number): string {
  if (status === 401 || status === 403) return " Check the credentials in the headers.";
  if (status === 404 || status === 405) return " Check the URL.";
  if (status === 415) return " Check the format.";
  return status < 400 ? " Redirects are not followed: give the final URL." : "";
}

function retryAfterMs({ headers }: Response): number {
  const value = headers.get("retry-after") ?? "";
  return (/^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0;
}

async function readStart({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes >= MAX_ANSWER_BYTES) break;
  }
  return Buffer.concat(chunks).toString();
}

/** By pattern, because a long `errorMessage` may have been cut. The count is a number or its text. */
function partlyRejected(answer: string): number {
  return Number(/"rejected_?log_?records"\s*:\s*"?(\d+)/i.exec(answer)?.[1] ?? 0);
}

/** An HTTP endpoint that takes batches. */
export class Receiver {
  readonly #settings: ForwardSettings;
  readonly #url: URL;
  readonly #headers: Headers;
  readonly #stopped: AbortSignal;

  constructor(settings: ForwardSettings, stopped: AbortSignal) {
    const isOtlp = settings.format === "otlp";
    this.#settings = settings;
    this.#stopped = stopped;
    this.#url = new URL(settings.url);
    if (isOtlp && this.#url.pathname === "/") this.#url.pathname = "/v1/logs";
    this.#headers = new Headers(settings.headers);
    if (!this.#headers.has("content-type"))
      this.#headers.set("content-type", isOtlp ? "application/json" : "application/x-ndjson");
  }

  /** Throws a `Setback` unless the receiver took the records or refused them for their content. */
  async send(records: readonly AuditRecord[]): Promise<Answer> {
    const { format } = this.#settings;
    const { response, text } = await this.#post(ENCODERS[format](records));
    const { ok, status } = response;
    if (REJECTIONS.has(status)) return { status, rejected: records.length };
    if (!ok) throw new Setback(`The receiver answered ${status}.${adviceOn(status)}`, retryAfterMs(response));
    // A login page, or a site that answers every path with its front page.
    if (WEB_PAGE.test(text)) throw new Setback("The receiver answered with a web page. Check the URL.");
    return { status, rejected: format === "otlp" ? Math.min(partlyRejected(text), records.length) : 0 };
  }

  async #post(body: string): Promise<{ response: Response; text: string }> {
    const { timeoutMs } = this.#settings;
    this.#stopped.throwIfAborted();
    // AbortSignal.any would leave a trace of every request on the long-lived signal.
    const request = new AbortController();
    const abort = (): void => request.abort();
    const timer = setTimeout(abort, timeoutMs);
    this.#stopped.addEventListener("abort", abort);
    try {
      const response = await fetch(this.#url, {
        method: "POST",
        headers: this.#headers,
        body,
        redirect: "manual",
        signal: request.signal,
      });
      return { response, text: await readStart(response) };
    } catch (error) {
      if (request.signal.aborted) throw new Setback(`The receiver did not answer within ${timeoutMs} ms.`);
      const code = ((error as Error).cause as NodeJS.ErrnoException | undefined)?.code;
      throw new Setback(`The receiver could not be reached${code ? ` (${code})` : ""}.`);
    } finally {
      clearTimeout(timer);
      this.#stopped.removeEventListener("abort", abort);
    }
  }
}

import { type Outgoing, type Reply, request } from "../base/request.ts";
import type { StubLine } from "../encode/formats.ts";
import type { AuditRecord } from "../record/record.ts";
import { type Answer, failureOf, readAnswer } from "./answer.ts";
import type { ForwardSettings } from "./options.ts";
import { invalidForward, protocolOf } from "./protocols.ts";

/** Enough for a status for each record of the largest batch. */
const MAX_ANSWER_BYTES = 1024 * 1024;
const TOO_LARGE = 413;
/** The name is taken by an index, an alias or a data stream, or someone else is to create it. */
const NO_INDEX_TO_CREATE: ReadonlySet<number> = new Set([400, 403, 404, 405]);

export interface Receiver {
  /** Throws a `RetryableError` unless each record was taken, or refused for its content. */
  send(records: readonly AuditRecord[]): Promise<Answer>;
  /** For an archive, which verifies only with the stubs of records that were removed before it got them. */
  keepStubs?(stubs: readonly StubLine[]): Promise<unknown>;
}

export function httpReceiver(settings: ForwardSettings, signal: AbortSignal): Receiver {
  if (settings.s3) throw invalidForward("s3: it is for an s3:// URL.");
  const { url, contentType, encode, limits, index } = protocolOf(settings);
  const { headers: given, timeoutMs } = settings;
  let hasIndex = false;

  function call(method: string, to: URL, type: string, body: string): Promise<Reply> {
    const prepare = async (): Promise<Outgoing> => {
      const headers = new Headers(typeof given === "function" ? await given() : given);
      if (!headers.has("content-type")) headers.set("content-type", type);
      return { url: to, method, headers, body };
    };
    return request("The receiver", prepare, { timeoutMs, signal, maxBytes: MAX_ANSWER_BYTES });
  }

  async function send(records: readonly AuditRecord[]): Promise<Answer> {
    if (index && !hasIndex) {
      const reply = await call("PUT", index.url, "application/json", JSON.stringify(index.settings));
      if (!reply.ok && !NO_INDEX_TO_CREATE.has(reply.status)) throw failureOf(reply);
    }
    const body = encode(records);
    if (limits && (records.length > limits.records || Buffer.byteLength(body) > limits.bytes))
      return { status: TOO_LARGE, rejected: records.length };
    const answer = readAnswer(
      await call("POST", url, contentType, body),
      records.length,
      index !== undefined,
    );
    hasIndex = true;
    return answer;
  }

  return { send };
}

import { type Reply, RetryableError } from "../base/request.ts";
import { parseRetryAfter } from "../base/retry.ts";

/** The statuses that can be about a request's content. Any other failure is about the receiver or the set-up. */
const REJECTIONS: ReadonlySet<number> = new Set([400, 413, 422]);
const MULTI_STATUS = 207;
const ALREADY_THERE = 409;
const WEB_PAGE = /^\s*<(!doctype html|html)/i;
// By pattern, because a long answer may have been cut.
const SOME_FAILED = /"errors"\s*:\s*(true|\[\s*[^\s\]])|"(errors|failed)"\s*:\s*"?[1-9]/;
const OTLP_REJECTED = /"rejected_?log_?records"\s*:\s*"?(\d+)/i;

export interface Answer {
  status: number;
  /** How many records the receiver refused. All of them, if it does not say how many. */
  rejected: number;
  /** Their places in the batch, if it says so. */
  indexes?: number[];
}

export function failureOf({ status, headers }: Pick<Reply, "status" | "headers">): RetryableError {
  let advice = "";
  if (status < 400) advice = " Redirects are not followed: give the final URL.";
  if (status === 401 || status === 403) advice = " Check the credentials in the headers.";
  if (status === 404 || status === 405) advice = " Check the URL.";
  if (status === 415) advice = " Check the format.";
  return new RetryableError(
    `The receiver answered ${status}.${advice}`,
    parseRetryAfter(headers["retry-after"]),
  );
}

/** The status of each record, from an answer in the shape of `_bulk`'s. */
function itemStatuses(text: string, sent: number): number[] | undefined {
  try {
    const statuses = JSON.parse(text).items.map((item: object) => Object.values(item)[0].status);
    return statuses.length === sent && statuses.every(Number.isInteger) ? statuses : undefined;
  } catch {
    return undefined;
  }
}

/** Throws unless the receiver took each record or refused it for its content. */
export function readAnswer(reply: Reply, sent: number, needsItems: boolean): Answer {
  const { status, headers } = reply;
  if (REJECTIONS.has(status)) return { status, rejected: sent };
  if (!reply.ok) throw failureOf(reply);
  const text = reply.body.toString();
  // A login page, or a site that answers every path with its front page.
  if (WEB_PAGE.test(text)) throw new RetryableError("The receiver answered with a web page. Check the URL.");

  const items = itemStatuses(text, sent);
  if (items) {
    const failure = items.find((item) => item >= 300 && item !== ALREADY_THERE && !REJECTIONS.has(item));
    if (failure) throw failureOf({ status: failure, headers });
    const indexes = items.flatMap((item, index) => (REJECTIONS.has(item) ? index : []));
    return {
      status: items.find((item) => REJECTIONS.has(item)) ?? status,
      rejected: indexes.length,
      indexes,
    };
  }
  if (needsItems) throw new RetryableError("The receiver's answer is not that of a bulk API. Check the URL.");
  if (status === MULTI_STATUS || SOME_FAILED.test(text)) return { status, rejected: sent };
  return { status, rejected: Math.min(Number(OTLP_REJECTED.exec(text)?.[1] ?? 0), sent) };
}

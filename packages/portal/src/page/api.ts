import { useCallback, useEffect, useState } from "preact/hooks";
import { settings } from "./settings.ts";
import { keepToken, token } from "./token.ts";

/** A status takes no time to make, so one this late means that the server hangs. */
const STATUS_TIMEOUT_MS = 8000;
const NO_ANSWER = settings.isOwner
  ? "The viewer does not answer. Check that `sealtrail view` is still running."
  : "The audit log does not answer. Check your connection, or sign in again.";

const waiting = new Set<AbortController>();

export class ApiError extends Error {
  /** 0 if there was no answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function apiUrl(path: string): string {
  return `${location.origin}${location.pathname.replace(/\/$/, "")}/api/${path}`;
}

export async function ask<Answer>(
  path: string,
  asking: AbortController = new AbortController(),
): Promise<Answer> {
  const isStatus = path === "status";
  const giveUp = (): void => {
    for (const one of isStatus ? waiting : [asking]) one.abort();
  };
  const timer = setTimeout(giveUp, isStatus ? STATUS_TIMEOUT_MS : 2 * settings.timeoutMs + STATUS_TIMEOUT_MS);
  waiting.add(asking);
  let response: Response;
  let body: Answer & { message?: string };
  try {
    const headers = settings.isOwner ? { authorization: `Bearer ${token}` } : undefined;
    response = await fetch(apiUrl(path), { headers, signal: asking.signal });
    // The app's own sign-in or error page may answer in the portal's place.
    body = response.ok ? await response.json() : await response.json().catch(() => ({}));
  } catch {
    throw new ApiError(0, NO_ANSWER);
  } finally {
    clearTimeout(timer);
    waiting.delete(asking);
  }
  if (!response.ok)
    throw new ApiError(response.status, body.message ?? `The server answered with ${response.status}.`);
  if (settings.isOwner) keepToken();
  return body;
}

export interface Resource<Data> {
  /** While `isLoading` or `isStale`, this is still the earlier answer. */
  data?: Data;
  error?: ApiError;
  /** The path has changed since the last answer. */
  isLoading: boolean;
  /** Any answer is awaited, also one to the same path. */
  isStale: boolean;
  /** How long the last answer took. */
  tookMs: number;
  /** Asks again in the background, unless an answer is awaited. */
  refresh(): void;
}

interface Answered<Data> {
  path?: string;
  version?: unknown;
  round?: number;
  tookMs: number;
  data?: Data;
  error?: ApiError;
}

/** The answer to `path`, asked again whenever it or `version` changes. Without a path, nothing is asked. */
export function useResource<Data>(path: string | undefined, version?: unknown): Resource<Data> {
  const [round, setRound] = useState(0);
  const [answered, setAnswered] = useState<Answered<Data>>({ tookMs: 0 });

  useEffect(() => {
    if (path === undefined) return;
    const asking = new AbortController();
    const askedAt = performance.now();
    let isWanted = true;
    const settle = (outcome: Partial<Answered<Data>>): void => {
      if (isWanted) setAnswered({ path, version, round, tookMs: performance.now() - askedAt, ...outcome });
    };
    ask<Data>(path, asking).then(
      (data) => settle({ data }),
      (error: ApiError) => settle({ error }),
    );
    return () => {
      isWanted = false;
      asking.abort();
    };
  }, [path, version, round]);

  const isLoading = path === undefined || answered.path !== path;
  const isStale = isLoading || answered.round !== round || answered.version !== version;
  const refresh = useCallback(() => void (isStale || setRound(round + 1)), [isStale, round]);
  const { data, error, tookMs } = answered;
  return { data, error: isLoading ? undefined : error, isLoading, isStale, tookMs, refresh };
}

/** Calls `refresh` a while after each answer. */
export function usePolling({ refresh }: Resource<unknown>, delayMs: number): void {
  useEffect(() => {
    const timer = setTimeout(refresh, delayMs);
    return () => clearTimeout(timer);
  }, [refresh, delayMs]);
}

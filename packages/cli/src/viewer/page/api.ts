import { useCallback, useEffect, useRef, useState } from "preact/hooks";

const TOKEN_KEY = "sealtrail.token";
/** Live tail rests this many times as long as a query took, so that it cannot keep a store busy. */
const REST_FACTOR = 4;

/** Moves the token from the address into storage, which is this port's alone and lets new tabs work. */
export function takeToken(): boolean {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return false;
  localStorage.setItem(TOKEN_KEY, encodeURIComponent(token));
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

export class ApiError extends Error {
  /** 0 if there was no answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export async function ask<Answer>(path: string, signal?: AbortSignal): Promise<Answer> {
  const headers = { authorization: `Bearer ${localStorage.getItem(TOKEN_KEY)}` };
  let response: Response;
  let body: Answer & { message: string };
  try {
    response = await fetch(`/api/${path}`, { headers, signal });
    body = await response.json();
  } catch {
    throw new ApiError(0, "The viewer does not answer. Check that `sealtrail view` is still running.");
  }
  if (!response.ok) throw new ApiError(response.status, body.message);
  return body;
}

export interface Resource<Data> {
  /** While `isLoading`, this is still the answer to the question before. */
  data?: Data;
  error?: ApiError;
  isLoading: boolean;
  /** On the `performance.now()` clock. */
  restUntil?: number;
  /** Asks again in the background. While an answer is awaited it does nothing, and says false. */
  refresh(): boolean;
}

interface Answered<Data> {
  path?: string;
  round?: number;
  restUntil?: number;
  data?: Data;
  error?: ApiError;
}

/** The answer to `path`, asked again whenever it changes. Without a path, nothing is asked. */
export function useResource<Data>(path: string | undefined): Resource<Data> {
  const [round, setRound] = useState(0);
  const [answered, setAnswered] = useState<Answered<Data>>({});

  useEffect(() => {
    if (path === undefined) return;
    const asking = new AbortController();
    const askedAt = performance.now();
    const settle = (outcome: Answered<Data>): void => {
      const restUntil = askedAt + (1 + REST_FACTOR) * (performance.now() - askedAt);
      if (!asking.signal.aborted) setAnswered({ path, round, restUntil, ...outcome });
    };
    ask<Data>(path, asking.signal).then(
      (data) => settle({ data }),
      (error: ApiError) => settle({ error }),
    );
    return () => asking.abort();
  }, [path, round]);

  const isLoading = answered.path !== path;
  const isIdle = !isLoading && answered.round === round;
  const refresh = useCallback(() => {
    if (isIdle) setRound(round + 1);
    return isIdle;
  }, [isIdle, round]);
  const { data, error, restUntil } = answered;
  return { data, error: isLoading ? undefined : error, isLoading, restUntil, refresh };
}

/** Calls `refresh` a while after each answer. */
export function usePolling({ refresh }: Resource<unknown>, delayMs: number): void {
  useEffect(() => {
    const timer = setTimeout(refresh, delayMs);
    return () => clearTimeout(timer);
  }, [refresh, delayMs]);
}

/** Refreshes a resource once for each new value of `version`, as soon as it is free to. */
export function useRefreshOn(
  { refresh, restUntil = 0 }: Resource<unknown>,
  version: string | undefined,
): void {
  const seen = useRef<string>();
  useEffect(() => {
    if (version === undefined || version === seen.current) return;
    const timer = setTimeout(() => {
      if (refresh()) seen.current = version;
    }, restUntil - performance.now());
    return () => clearTimeout(timer);
  }, [refresh, restUntil, version]);
}

import type { RequestAudit, Route } from "@sealtrail/core/adapter";

/** A request, with what its wrappers know of it. */
export type Followed = Request & { audit?: RequestAudit<Followed>; [STATE]?: State };

export interface State extends Route {
  body: unknown;
  /** How many wrapped handlers have started and not ended. */
  running: number;
}

const STATE = Symbol("sealtrail.fetch");
/** Next.js's `redirect()`, `notFound()`, `unauthorized()` and `forbidden()` throw an error with such a digest. */
const NEXT_STATUS = /^NEXT_(?:REDIRECT;.*|HTTP_ERROR_FALLBACK);(\d{3});?$/s;

export function stateOf(request: Followed): State {
  request[STATE] ??= { template: undefined, params: undefined, body: undefined, running: 0 };
  return request[STATE];
}

/** The status of an answer that was thrown, as Next.js, React Router and others let a handler do. */
export function thrownStatus(thrown: unknown): number | undefined {
  if (thrown instanceof Response) return thrown.status;
  return Number(NEXT_STATUS.exec(Object(thrown).digest)?.[1]) || undefined;
}

/** A `Request` keeps nothing of a body that has been read, so the methods that parse it report it. */
export function followBody(request: Followed, audit: RequestAudit<Followed>): void {
  for (const method of ["json", "text", "formData"] as const) {
    const read = request[method].bind(request);
    const value = async (): Promise<unknown> => {
      const body = await read();
      stateOf(request).body = body;
      audit.remember();
      return body;
    };
    // Not assigned, since a server's own `Request` class may have them read-only.
    Object.defineProperty(request, method, { value, configurable: true, writable: true });
  }
}

/** Runs a handler, and reports its start and its end. */
export async function followCall<Answer>(
  request: Followed,
  audit: RequestAudit<Followed>,
  handle: () => Answer,
): Promise<Awaited<Answer>> {
  const state = stateOf(request);
  const depth = ++state.running;
  const call = audit.started("handler");
  call.promised();
  try {
    return await audit.run(handle);
  } catch (thrown) {
    if (thrownStatus(thrown) === undefined) {
      audit.fail(thrown);
      call.failed(thrown);
    }
    throw thrown;
  } finally {
    // A timeout ends before what it guards.
    if (state.running-- > depth) audit.interrupted();
    // Once the client has left, nothing else shows that there is an answer.
    if (!audit.isInterrupted) audit.answered();
    call.settled();
  }
}

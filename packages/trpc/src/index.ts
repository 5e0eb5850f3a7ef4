import {
  type AuditContext,
  type EndStream,
  followIterable,
  type GateOptions,
  GatePolicy,
  OperationAuditor,
} from "@sealtrail/core/adapter";
import { TRPCError } from "@trpc/server";
import { isObservable, type Observable, observable } from "@trpc/server/observable";
import { followNested } from "./nested.ts";
import { outcomeOfStream } from "./stream-outcome.ts";

export type AuditGateOptions<Context> = GateOptions<Context>;

type Result = { ok: true; data: unknown } | { ok: false; error: TRPCError };

/** Generic in its result, so that it fits any `initTRPC` and leaves the context's type as it is. */
type Middleware<Context> = <Given extends Result>(options: {
  ctx: Context;
  type: string;
  path: string;
  getRawInput(): Promise<unknown>;
  next(): Promise<Given>;
}) => Promise<Given>;

function followObservable(source: Observable<unknown, unknown>, end: EndStream): unknown {
  return observable((observer) => {
    const subscription = source.subscribe({
      next: (value) => observer.next(value),
      error(thrown) {
        end.failed(thrown);
        observer.error(thrown);
      },
      complete() {
        end.completed();
        observer.complete();
      },
    });
    return () => {
      end.cancelled();
      subscription.unsubscribe();
    };
  });
}

const auditor = new OperationAuditor({
  example: "createContext: ({ req }) => ({ audit: req.audit })",
  refusal: (status, message) =>
    new TRPCError({ code: status === 401 ? "UNAUTHORIZED" : "SERVICE_UNAVAILABLE", message }),
  unwrap: (thrown) =>
    (thrown as TRPCError)?.code === "INTERNAL_SERVER_ERROR" ? (thrown as TRPCError).cause : thrown,
  follow(result, end, { type }, request) {
    // tRPC takes any object with a `subscribe` key for an observable, but streams none outside a subscription.
    if (type === "subscription" && isObservable(result)) return followObservable(result, end);
    // In any other answer, nothing reads what is nested.
    const isStreamed = ["trpc-accept", "accept"].some((name) =>
      request.header(name)?.includes("application/jsonl"),
    );
    return isStreamed ? followNested(result, end) : followIterable(result, end);
  },
  stream: { isOwn: (vary) => vary.includes("trpc-accept"), outcomeOf: outcomeOfStream },
});

function middleware<Context>(gate?: GatePolicy<Context>): Middleware<Context> {
  return async ({ ctx, type, path, getRawInput, next }) => {
    let result: Result | undefined;
    const work = async (): Promise<unknown> => {
      result = await next();
      if (!result.ok) throw result.error;
      return result.data;
    };
    // tRPC makes `getRawInput` anew for each call, and hands it from one middleware to the next.
    const data = await auditor.run(
      { key: getRawInput, context: ctx, type, name: path, input: getRawInput },
      work,
      gate,
    );
    return { ...result, data } as never;
  };
}

/**
 * Records each call of a procedure. Use it first, so that it sees what later middleware refuses.
 *
 * @example
 * const procedure = t.procedure.use(auditTrpc());
 */
export function auditTrpc(): Middleware<unknown> {
  return middleware();
}

/** What tRPC gives to `onError`. */
interface Failure {
  error: TRPCError;
  type: string;
  path: string | undefined;
  ctx: object | undefined;
  req: unknown;
}

/**
 * Gives a call that fails before any middleware, as in `createContext`, a record of its own with the error.
 * Pass `audit` where `req` does not have it, as on Hono.
 *
 * @example
 * createExpressMiddleware({ router, createContext, onError: auditError });
 */
export function auditError({ error, type, path = "", ctx, req }: Failure, audit?: AuditContext): void {
  const context = { audit, req, ...ctx };
  // The path may be the caller's own text, so it names no action.
  const refused = { context, type: "trpc", name: "call" };
  if (!auditor.hasSeen({ context, type, name: path }) && !auditor.hasSeen(refused))
    auditor.reject(refused, error);
}

/**
 * Runs the procedure only once its execution is durably anchored. Use it after authentication.
 *
 * @example
 * const pay = signedIn.use(auditGate({ operation: "payout.create" })).mutation(resolver);
 */
export function auditGate<Context>(options?: AuditGateOptions<Context>): Middleware<Context> {
  return middleware(new GatePolicy(options));
}

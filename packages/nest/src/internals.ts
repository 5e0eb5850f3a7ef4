import type { ArgumentsHost } from "@nestjs/common";
import { ExceptionsHandler } from "@nestjs/core/exceptions/exceptions-handler.js";
import { InterceptorsConsumer } from "@nestjs/core/interceptors/interceptors-consumer.js";
import { RouterExecutionContext } from "@nestjs/core/router/router-execution-context.js";

// All that the adapter knows of Nest's internals. Its public hooks show too little: an interceptor sees no
// error of a guard or a middleware, and no handler that outlives a timeout, and only one filter ever runs.

type Work = () => Promise<unknown>;
type Method = (...parameters: never[]) => unknown;

/** `request` is the platform's, from any app of the process. */
export interface Hooks<Request> {
  /** Around a route's guards, interceptors, pipes and handler. `method` is the controller's. */
  onRoute(request: Request, method: Method, work: Work): Promise<unknown>;
  /** Around its pipes and its handler. */
  onHandler(request: Request, work: Work): Promise<unknown>;
  /** Before the exception filters, which do not run if this has answered. */
  onError(request: Request, response: unknown, thrown: unknown): boolean;
}

let isHooked = false;

export function hookNest<Request>(hooks: Hooks<Request>): void {
  if (isHooked) return;
  isHooked = true;
  const { create } = RouterExecutionContext.prototype;
  RouterExecutionContext.prototype.create = function (instance, method, ...rest) {
    const route = create.call(this, instance, method, ...rest);
    return (request, response, next) =>
      hooks.onRoute(request as unknown as Request, method, () =>
        route(request, response, next),
      ) as Promise<void>;
  };
  const { intercept } = InterceptorsConsumer.prototype;
  InterceptorsConsumer.prototype.intercept = function (interceptors, args, instance, method, next, type) {
    const handle = type === "http" ? () => hooks.onHandler(args[0] as Request, next) : next;
    return intercept.call(this, interceptors, args, instance, method, handle, type);
  };
  const { next } = ExceptionsHandler.prototype;
  ExceptionsHandler.prototype.next = function (thrown: Error, host: ArgumentsHost) {
    if (!hooks.onError(host.getArgByIndex(0), host.getArgByIndex(1), thrown)) next.call(this, thrown, host);
  };
}

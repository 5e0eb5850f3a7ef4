import {
  type CallHandler,
  createParamDecorator,
  type ExecutionContext,
  SetMetadata,
  UseInterceptors,
} from "@nestjs/common";
import { type AuditContext, type GateOptions, HttpGate, holdResponse } from "@sealtrail/core/adapter";
import { hookNest } from "./internals.ts";
import { ACTION, hooks, type NestRequest } from "./requests.ts";
import { GateRefusal, rawResponse } from "./response.ts";

export { AUDIT_SERVICE, AuditModule, type AuditModuleOptions } from "./module.ts";

export type AuditGateOptions = GateOptions<NestRequest>;

/** Gives a handler's parameter the request's `AuditContext`. */
export const Audit: () => ParameterDecorator = createParamDecorator(
  (_: unknown, context: ExecutionContext) => context.switchToHttp().getRequest().audit,
);

/** Names the action of a route's records, also of those that a guard refuses. */
export function AuditAction(
  action: NonNullable<Parameters<AuditContext["set"]>[0]["action"]>,
): MethodDecorator {
  return SetMetadata(ACTION, action);
}

/**
 * Runs a handler, or each of a controller's, only once its execution is durably anchored. It comes after all guards.
 *
 * @example
 * \@Post() \@UseGuards(AuthGuard) \@AuditGate({ operation: "payout.create" })
 */
export function AuditGate(options?: AuditGateOptions): MethodDecorator & ClassDecorator {
  const gate = new HttpGate(options);
  hookNest(hooks);
  return UseInterceptors({
    async intercept(context: ExecutionContext, next: CallHandler) {
      // A resolver's or a message handler's first argument is the caller's data, and the gate refuses those.
      const [request, response] = context.getType() === "http" ? context.getArgs() : [];
      const { refusal, admitted } = await gate.admit(request, request?.audit);
      if (admitted) holdResponse(rawResponse(response), admitted);
      if (refusal) throw new GateRefusal(refusal);
      return next.handle();
    },
  });
}

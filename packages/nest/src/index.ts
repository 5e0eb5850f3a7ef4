import {
  type CallHandler,
  createParamDecorator,
  type ExecutionContext,
  HttpException,
  SetMetadata,
  UseInterceptors,
} from "@nestjs/common";
import { type AuditContext, type GateOptions, HttpGate, holdResponse } from "@sealtrail/core/adapter";
import { ACTION, type NestRequest, rawResponse } from "./requests.ts";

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
  return UseInterceptors({
    async intercept(context: ExecutionContext, next: CallHandler) {
      const isHttp = context.getType() === "http";
      // A resolver's or a message handler's first argument is the caller's data, and the gate refuses those.
      const [request, response] = isHttp ? context.getArgs() : [];
      const { refusal, admitted } = await gate.admit(request, request?.audit);
      if (admitted) holdResponse(rawResponse(response), admitted);
      if (!refusal) return next.handle();
      if (isHttp && !rawResponse(response).headersSent)
        for (const [name, value] of Object.entries(refusal.headers)) response.header(name, value);
      throw new HttpException(JSON.parse(refusal.body), refusal.status);
    },
  });
}

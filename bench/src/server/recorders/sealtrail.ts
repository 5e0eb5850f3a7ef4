import type { RouteShorthandOptions } from "fastify";
import type { AuditContext } from "sealtrail";
import { load } from "../../builds.ts";
import { openService } from "../../stores/service.ts";
import type { ServerConfig } from "../protocol.ts";
import type { Recorder } from "../recorder.ts";

function logEvents(audit: AuditContext, action: string, count: number): void {
  for (let line = 0; line < count; line++) {
    audit.log({
      action,
      target: { type: "order", id: String(Math.floor(Math.random() * 1e9)) },
      details: { line, reason: "customer request", amount: 12950, currency: "EUR" },
    });
  }
}

export async function createRecorder({ place, variant, shape }: ServerConfig): Promise<Recorder> {
  const { service, close } = await openService(place, variant, {
    ...(shape.unsampled && { samplingRate: 0 }),
    ...(shape.bodyBytes && { recordRequestBody: true }),
  });
  const { logCalls } = shape;

  /** The gate, the handler's `log()` calls, or nothing at all. */
  function perRoute<T>(
    gate: (options: { operation: string }) => T,
    logging: (operation: string, count: number) => T,
  ): ((operation: string) => T) | undefined {
    if (variant.gated) return (operation) => gate({ operation });
    return logCalls ? (operation) => logging(operation, logCalls) : undefined;
  }

  return {
    service,
    recordsOperations: !variant.httpOnly,
    async hono() {
      const { auditHono, auditGate } = await load(variant, "/hono");
      return {
        first: auditHono({ service }),
        perRoute: perRoute(auditGate, (operation, count) => (c, next) => {
          logEvents(c.get("audit"), operation, count);
          return next();
        }),
      };
    },
    async fastify() {
      const { auditPlugin, auditGate } = await load(variant, "/fastify");
      return {
        first: (app) => app.register(auditPlugin, { service }),
        perRoute: perRoute<RouteShorthandOptions>(
          (options) => ({ preHandler: auditGate(options) }),
          (operation, count) => ({
            preHandler(request, _reply, done) {
              logEvents(request.audit, operation, count);
              done();
            },
          }),
        ),
      };
    },
    async express() {
      const { auditExpress, auditGate } = await load(variant, "/express");
      return {
        first: auditExpress({ service }),
        perRoute: perRoute(auditGate, (operation, count) => (req, _res, next) => {
          logEvents(req.audit, operation, count);
          next();
        }),
      };
    },
    flush: () => service.flush(),
    close,
    dropped: () => service.health().dropped,
  };
}

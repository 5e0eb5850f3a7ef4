import { join } from "node:path";
import { type AuditableLogger, auditEnricher, auditOnly, type DrainContext, initLogger, signed } from "evlog";
import { createFsDrain } from "evlog/fs";
import { createDrainPipeline } from "evlog/pipeline";
import type { Identity } from "../../api.ts";
import type { ServerConfig } from "../protocol.ts";
import type { Recorder } from "../recorder.ts";

function audit(log: unknown, action: string, user: Identity["user"]): void {
  (log as AuditableLogger).audit({ action, actor: { type: "user", id: user.id } });
}

export function createRecorder({ place }: ServerConfig): Recorder {
  let dropped = 0;
  const batched = createDrainPipeline<DrainContext>({
    batch: { size: 500, intervalMs: 1000 },
    maxBufferSize: 1_000_000,
    onDropped: (events) => {
      dropped += events.length;
    },
  })(createFsDrain({ dir: join(place.dir, String(process.pid)) }));
  const chain = signed(batched, { strategy: "hash-chain" });

  // The chain hashes events one after another and has no flush, so its last promise marks its end.
  let lastLink: unknown;
  const drain = auditOnly((context) => {
    lastLink = chain(context);
  });
  const flush = async (): Promise<void> => {
    await lastLink;
    await batched.flush();
  };
  initLogger({ env: { service: "shop" }, silent: true, drain });
  const options = { enrich: auditEnricher() };

  return {
    async fastify() {
      const { evlog } = await import("evlog/fastify");
      return {
        first: (app) => app.register(evlog, options),
        perRoute: (operation) => ({
          preHandler(request, _reply, done) {
            audit(request.log, operation, request.user);
            done();
          },
        }),
      };
    },
    async hono() {
      const { evlog } = await import("evlog/hono");
      return {
        first: evlog(options),
        perRoute: (operation) => (c, next) => {
          audit(c.get("log"), operation, c.get("user"));
          return next();
        },
      };
    },
    async express() {
      // Imported without its types, whose `req.log` contradicts pino-http's.
      const { evlog } = await import("evlog/express" as string);
      return {
        first: evlog(options),
        perRoute: (operation) => (req, _res, next) => {
          audit(req.log, operation, req.user);
          next();
        },
      };
    },
    flush,
    close: flush,
    dropped: () => dropped,
  };
}

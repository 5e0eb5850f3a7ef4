import type { IncomingMessage } from "node:http";
import type { FastifyRequest } from "fastify";
import type { Identity } from "../../api.ts";
import { openPeerTable, type Row } from "../../stores/peer-table.ts";
import type { ServerConfig } from "../protocol.ts";
import type { Recorder } from "../recorder.ts";

type Finish = (status: number) => unknown;

/** Goes on at once after SQLite's synchronous calls, so that they pay for no promise. */
function after<T>(result: T | Promise<T>, next: (value: T) => void, fail: (error: Error) => void): void {
  if (result instanceof Promise) result.then(next, fail);
  else next(result);
}

/** The audit table that a team writes by hand. The response waits for its last statement. */
export async function createRecorder({ place, variant }: ServerConfig): Promise<Recorder> {
  const table = await openPeerTable(place, variant);

  function begin(request: IncomingMessage, action: string, who: Identity): Finish | Promise<Finish> {
    const start = performance.now();
    const row = (status: number | null): Row => [
      new Date().toISOString(),
      who.user.id,
      who.tenant.id,
      action,
      request.method ?? null,
      request.url ?? null,
      request.socket.remoteAddress ?? null,
      request.headers["user-agent"] ?? null,
      (request.headers["x-request-id"] as string | undefined) ?? null,
      status,
      performance.now() - start,
    ];
    if (!variant.gated) return (status) => table.insert(row(status));
    const finishing = (id: number): Finish => {
      return (status) => table.update(id, status, performance.now() - start);
    };
    const id = table.insert(row(null));
    return id instanceof Promise ? id.then(finishing) : finishing(id);
  }

  return {
    hono: async () => ({
      perRoute: (operation) => async (c, next) => {
        const finish = await begin(c.env.incoming, operation, {
          user: c.get("user"),
          tenant: c.get("tenant"),
        });
        await next();
        await finish(c.res.status);
      },
    }),
    fastify: async () => ({
      first: (app) => app.decorateRequest("finishAudit"),
      perRoute: (operation) => ({
        preHandler(request: FastifyRequest, _reply, done) {
          const proceed = (finish: Finish): void => {
            request.setDecorator("finishAudit", finish);
            done();
          };
          after(begin(request.raw, operation, request), proceed, done);
        },
        onSend(request, reply, _payload, done) {
          after(request.getDecorator<Finish>("finishAudit")(reply.statusCode), () => done(), done);
        },
      }),
    }),
    express: async () => ({
      perRoute: (operation) => (req, res, next) => {
        const proceed = (finish: Finish): void => {
          const json = res.json;
          res.json = (body) => {
            after(finish(res.statusCode), () => json.call(res, body), next);
            return res;
          };
          next();
        };
        after(begin(req, operation, req), proceed, next);
      },
    }),
    close: table.close,
  };
}

import "reflect-metadata";
import { EventEmitter, once } from "node:events";
import {
  Controller,
  Get,
  Module,
  Post,
  RequestTimeoutException,
  UnauthorizedException,
  UseGuards,
  UseInterceptors,
} from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { ExpressAdapter } from "@nestjs/platform-express";
import { FastifyAdapter } from "@nestjs/platform-fastify";
import { NEVER, of, throwError, timeout } from "rxjs";
import { memorySink } from "sealtrail";
import { AUDIT_SERVICE, Audit, AuditAction, AuditGate, AuditModule } from "sealtrail/nest";
import { describe, expect, it, onTestFinished } from "vitest";
import { memoryTrail } from "../support/http.ts";

const guard = {
  canActivate(context) {
    const request = context.switchToHttp().getRequest();
    request.user = request.headers["x-user"] && { id: request.headers["x-user"] };
    return request.user !== undefined;
  },
};
const timedOut = () => throwError(() => new RequestTimeoutException());
const timesOut = {
  intercept: (_context, next) => next.handle().pipe(timeout({ first: 1000, with: timedOut })),
};

const slowHandler = new EventEmitter();

class Things {
  pay(audit) {
    audit.set({ target: { type: "payout", id: 7 } });
    return { paid: true };
  }
  emit() {
    return of("value");
  }
  slow() {
    return once(slowHandler, "end");
  }
  never() {
    return NEVER;
  }
}

// Applied by hand, so that the tests need no decorator syntax.
const decorate = (name, ...decorators) =>
  Reflect.decorate(
    decorators,
    Things.prototype,
    name,
    Object.getOwnPropertyDescriptor(Things.prototype, name),
  );
decorate("pay", Post("payouts/:token"), AuditAction("payout.create"));
decorate("slow", Get("slow"));
decorate("emit", Get("emit"));
decorate("never", Get("never"), UseInterceptors(timesOut));
Audit()(Things.prototype, "pay", 0);
Reflect.decorate([Controller(), UseGuards(guard), AuditGate()], Things);

describe.each([
  { name: "Express", Platform: ExpressAdapter },
  { name: "Fastify", Platform: FastifyAdapter },
])("on $name", ({ Platform }) => {
  async function start(audit) {
    class App {
      configure(consumer) {
        const refuse = () => {
          throw new UnauthorizedException();
        };
        consumer.apply(refuse).forRoutes("locked");
        const timer = (_request, response, next) => {
          const answer = () =>
            slowHandler.listenerCount("end") > 0
              ? Object.assign(response, { statusCode: 500 }).end()
              : setTimeout(answer, 5);
          setTimeout(answer, 5);
          next();
        };
        consumer.apply(timer).forRoutes("slow");
      }
    }
    Module({ imports: [audit], controllers: [Things] })(App);
    const app = await NestFactory.create(App, new Platform(), { logger: false, forceCloseConnections: true });
    app.use("/api/board", (request, response) => {
      request.user = { id: "u_a" };
      response.end();
    });
    await app.setGlobalPrefix("api").listen(0, "127.0.0.1");
    const origin = await app.getUrl();
    const send = (path, init) => fetch(`${origin}/api/${path}`, { headers: { "x-user": "u_a" }, ...init });
    return { app, send };
  }

  async function audited() {
    const trail = memoryTrail();
    const { app, send } = await start(AuditModule.forRoot({ service: trail.service }));
    onTestFinished(() => app.close());
    return { ...trail, send };
  }

  it("gates after guards, and names the action of a request that a guard refuses", async () => {
    const { send, records } = await audited();
    const paid = await send("payouts/k9", { method: "POST" });
    expect([await paid.json(), paid.headers.get("audit-status")]).toEqual([{ paid: true }, "complete"]);
    await send("payouts/k9", { method: "POST", headers: {} });
    const named = { action: "payout.create", route: "/api/payouts/:token", path: "/api/payouts/[REDACTED]" };
    expect(await records(2)).toMatchObject([
      { ...named, status: 201, principal_id: "u_a", target: { id: "7" } },
      { ...named, outcome: "denied", error: { type: "ForbiddenException" } },
    ]);
    await records(2, "execution");
  });

  it("has the error of a middleware and of the body parser", async () => {
    const { send, records } = await audited();
    await send("locked");
    await send("payouts/k9", { method: "POST", body: "{", headers: { "content-type": "application/json" } });
    expect(await records(2)).toMatchObject([
      { status: 401, error: { type: "UnauthorizedException" } },
      {
        status: 400,
        path: "/api/payouts/[REDACTED]",
        error: { type: expect.stringMatching(/^(BadRequestException|FastifyError|SyntaxError)$/) },
      },
    ]);
  });

  it("observes a handler's Observable, and never the timeout that cuts it off", async () => {
    const { send, finalOf } = await audited();
    const [emitted, cutOff] = [await send("emit"), await send("never")];
    expect([await emitted.text(), cutOff.status]).toEqual(["value", 408]);
    expect(await finalOf(emitted.headers.get("audit-ref"))).toMatchObject({ outcome: "success" });
    expect(await finalOf(cutOff.headers.get("audit-ref"))).toMatchObject({ outcome: "unknown" });
  });

  it("never observes the 500 of a middleware's timer", async () => {
    const { send, finalOf } = await audited();
    const { status, headers } = await send("slow");
    slowHandler.emit("end");
    expect([status, headers.get("audit-status")]).toEqual([500, "incomplete"]);
    expect(await finalOf(headers.get("audit-ref"))).toMatchObject({ outcome: "unknown" });
  });

  it("names the caller of a request that app.use() middleware answers", async () => {
    const { send, records } = await audited();
    await send("board");
    expect(await records(1)).toMatchObject([{ status: 200, principal_id: "u_a" }]);
  });

  it("makes a service from a factory's options, provides it, and closes it with the app", async () => {
    const sink = memorySink();
    const { app, send } = await start(AuditModule.forRootAsync({ useFactory: async () => ({ sink }) }));
    const service = app.get(AUDIT_SERVICE);
    await (await send("missing")).text();
    await app.close();
    expect(sink.records.filter(({ kind }) => kind === "request")).toMatchObject([{ status: 404 }]);
    await expect(service.log({ action: "too.late" })).rejects.toThrow(/closed/);
  });
});

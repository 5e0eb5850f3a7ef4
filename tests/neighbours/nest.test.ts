import "reflect-metadata";
import { ConflictException, Controller, Get, Module, Post, Req, UseGuards } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { ExpressAdapter } from "@nestjs/platform-express";
import { FastifyAdapter } from "@nestjs/platform-fastify";
import { auditExpress, auditGate as expressGate } from "sealtrail/express";
import { auditPlugin, auditGate as fastifyGate } from "sealtrail/fastify";
import { expect, it, onTestFinished } from "vitest";
import { memoryTrail, signedIn } from "../support/http.ts";

class Guard {
  canActivate(context) {
    context.switchToHttp().getRequest().user ??= { id: "guarded" };
    return true;
  }
}

class Things {
  read(request) {
    request.audit.set({ action: "thing.read" });
    return "thing";
  }
  clash() {
    throw new ConflictException();
  }
  pay() {
    return { paid: true };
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
decorate("read", Get("things/:id"), UseGuards(new Guard()));
decorate("clash", Get("clash"));
decorate("pay", Post("payouts"));
Req()(Things.prototype, "read", 0);
Controller()(Things);

const platforms = {
  async express(service) {
    class App {
      configure(consumer) {
        consumer.apply(signedIn.express, expressGate()).forRoutes({ path: "payouts", method: 1 });
      }
    }
    Module({ controllers: [Things] })(App);
    const app = await NestFactory.create(App, new ExpressAdapter(), {
      logger: false,
      forceCloseConnections: true,
    });
    return app.use(auditExpress({ service }));
  },
  async fastify(service) {
    class App {}
    Module({ controllers: [Things] })(App);
    const app = await NestFactory.create(App, new FastifyAdapter({ forceCloseConnections: true }), {
      logger: false,
    });
    await app.register(auditPlugin, { service });
    app
      .getHttpAdapter()
      .getInstance()
      .addHook("onRoute", (route) => {
        if (route.url === "/payouts") route.preHandler = [signedIn.fastify, fastifyGate()];
      });
    return app;
  },
};

it.each(Object.keys(platforms))("NestJS on %s, in observe and gate", async (name) => {
  const { service, records } = memoryTrail();
  const app = await platforms[name](service);
  onTestFinished(() => app.close());
  await app.listen(0, "127.0.0.1");
  const origin = await app.getUrl();
  for (const path of ["/things/7", "/clash", "/missing"]) await fetch(origin + path);
  const paid = await fetch(`${origin}/payouts`, { method: "POST" });
  expect([await paid.json(), paid.headers.get("audit-status")]).toEqual([{ paid: true }, "complete"]);
  expect((await records(4)).map((r) => [r.action, r.route, r.status, r.principal_id])).toEqual([
    ["thing.read", "/things/:id", 200, "guarded"],
    ["GET /clash", "/clash", 409, undefined],
    ["GET", undefined, 404, undefined],
    ["POST /payouts", "/payouts", 201, "u_a"],
  ]);
});

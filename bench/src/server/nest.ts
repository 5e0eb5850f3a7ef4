import "reflect-metadata";
import type { Server } from "node:http";
import { Controller, Module, Req, RequestMapping, RequestMethod, Res, type Type } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { ROUTES, type Route } from "../api.ts";
import { handlerOf, signIn } from "./express.ts";
import type { Recorder } from "./recorder.ts";

/** Decorators are applied as calls, since the routes are data. */
function controllerOf(route: Route): Type {
  class Routed {}
  const { prototype } = Routed;
  const descriptor = { value: handlerOf(route) };
  Object.defineProperty(prototype, "handle", descriptor);
  RequestMapping({ method: RequestMethod[route.method], path: route.path })(prototype, "handle", descriptor);
  Req()(prototype, "handle", 0);
  Res()(prototype, "handle", 1);
  Controller()(Routed);
  return Routed;
}

export async function createServer({ service }: Recorder): Promise<Server> {
  class App {}
  Module({
    imports: service ? [(await import("sealtrail/nest")).AuditModule.forRoot({ service })] : [],
    controllers: Object.values<Route>(ROUTES).map(controllerOf),
  })(App);
  const app = await NestFactory.create(App, { logger: ["error"] });
  await app.use(signIn).init();
  return app.getHttpServer();
}

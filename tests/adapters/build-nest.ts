import "reflect-metadata";
import { pipeline, Readable } from "node:stream";
import {
  Catch,
  Controller,
  HttpException,
  Module,
  Req,
  RequestMapping,
  RequestMethod,
  Res,
  UseGuards,
  UseInterceptors,
} from "@nestjs/common";
import { BaseExceptionFilter, NestFactory } from "@nestjs/core";
import { timeout } from "rxjs";
import { AuditGate, AuditModule } from "sealtrail/nest";

const callOf = (request) => ({
  audit: request.audit,
  header: (name) => request.headers[name],
  set: (name, value) => Object.assign(request, { [name]: value }),
  json: async () => request.body,
  stream: () => request.raw ?? request,
});

function respond(response, { status = 200, headers = {}, body }) {
  if ((response.raw ?? response).headersSent) return;
  response.status(status);
  for (const [name, value] of Object.entries(headers)) response.header(name, value);
  if (typeof body !== "object") response.send(body);
  else if (response.raw) response.send(Readable.from(body));
  else pipeline(body, response, () => {});
}

/** Decorators are applied by hand, since the suite's routes are data. */
function controllerOf({ method, mount, path, timeoutMs, before, gates = [], handle }) {
  class Route {
    async handle(request, response) {
      respond(response, await handle(callOf(request)));
    }
  }
  const runBefore = async (context) => before?.(callOf(context.switchToHttp().getRequest()));
  // Nest's usual timeout is an interceptor, so what it is to cover cannot be a guard.
  const first = timeoutMs
    ? UseInterceptors(
        { intercept: (_context, next) => next.handle().pipe(timeout(timeoutMs)) },
        { intercept: (context, next) => runBefore(context).then(() => next.handle()) },
      )
    : UseGuards({ canActivate: (context) => runBefore(context).then(() => true) });
  const descriptor = Object.getOwnPropertyDescriptor(Route.prototype, "handle");
  const mapping = RequestMapping({ method: RequestMethod[method], path });
  for (const decorate of [mapping, first, ...gates.map(AuditGate)])
    decorate(Route.prototype, "handle", descriptor);
  Req()(Route.prototype, "handle", 0);
  Res()(Route.prototype, "handle", 1);
  Controller(mount ?? "")(Route);
  return Route;
}

export function nestBuilder(Platform) {
  return async ({ options, authenticate, routes, onError }) => {
    class App {}
    Module({ imports: options ? [AuditModule.forRoot(options)] : [], controllers: routes.map(controllerOf) })(
      App,
    );
    const platform = new Platform();
    const app = await NestFactory.create(App, platform, { logger: false });
    const isFastify = platform.getType() === "fastify";
    if (isFastify) platform.getInstance().addContentTypeParser("*", (_request, _payload, done) => done(null));
    else app.useBodyParser("json", { strict: false });
    app.useGlobalGuards({
      canActivate(context) {
        const answer = authenticate(callOf(context.switchToHttp().getRequest()));
        if (answer) throw new HttpException(answer.body, answer.status);
        return true;
      },
    });
    class Handled extends BaseExceptionFilter {
      catch(error, host) {
        if (error instanceof HttpException) return super.catch(error, host);
        onError(error);
        respond(host.switchToHttp().getResponse(), { status: 503, body: "handled" });
      }
    }
    Catch()(Handled);
    await app.useGlobalFilters(new Handled(platform)).init();
    if (isFastify) await platform.getInstance().ready();
    return { server: app.getHttpServer(), close: () => app.close() };
  };
}

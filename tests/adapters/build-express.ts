import { createServer } from "node:http";
import { pipeline } from "node:stream";
import timeout from "connect-timeout";
import { auditExpress, auditGate } from "sealtrail/express";

const callOf = (req) => ({
  audit: req.audit,
  header: (name) => req.get(name),
  set: (name, value) => Object.assign(req, { [name]: value }),
  json: async () => req.body,
  stream: () => req,
});

function respond(res, { status = 200, headers = {}, body }) {
  if (res.headersSent) return;
  res.status(status).set(headers);
  if (typeof body === "object") pipeline(body, res, () => {});
  else res.send(body);
}

export function expressBuilder(express) {
  return ({ options, authenticate, routes, onError }) => {
    const app = express();
    if (options) app.use(auditExpress(options));
    app.use((req, res, next) => {
      const answer = authenticate(callOf(req));
      if (answer) respond(res, answer);
      else next();
    });
    app.use(express.json({ strict: false }));
    for (const { method, mount, path, timeoutMs, before, gates = [], handle } of routes) {
      const router = mount ? express.Router() : app;
      const middleware = [
        timeoutMs && timeout(timeoutMs),
        before && ((req, _res, next) => void before(callOf(req)).then(() => next())),
        ...gates.map(auditGate),
      ].filter(Boolean);
      router[method.toLowerCase()](path, ...middleware, (req, res, next) => {
        return Promise.resolve(handle(callOf(req))).then(
          (answer) => respond(res, answer),
          // As Express 5 does with a handler's promise.
          (error) => next(error || new Error("Rejected promise")),
        );
      });
      if (mount) app.use(mount, router);
    }
    app.use((error, _req, res, _next) => {
      onError(error);
      if (!res.headersSent) res.status(503).send("handled");
    });
    return { server: createServer(app) };
  };
}

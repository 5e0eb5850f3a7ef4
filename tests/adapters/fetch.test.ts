import { setTimeout as sleep } from "node:timers/promises";
import { createAdaptorServer } from "@hono/node-server";
import { auditFetch, auditGate, auditOf } from "sealtrail/fetch";
import { adapterSuite } from "sealtrail/testing";
import { describe, it } from "vitest";

const callOf = (request) => ({
  get audit() {
    return auditOf(request);
  },
  header: (name) => request.headers.get(name) ?? undefined,
  set: (name, value) => Object.assign(request, { [name]: value }),
  json: () => request.json(),
  stream: () => request.body,
});

function respond({ status, headers, body }) {
  const isStream = typeof body === "object";
  return new Response(isStream ? ReadableStream.from(body).pipeThrough(new TextEncoderStream()) : body, {
    status,
    headers,
  });
}

// A router, authentication and a timeout, each as the wrapper that an app with no framework would write.
adapterSuite({ describe, it }, ({ options, authenticate, routes, onError }) => {
  const audited = options ? auditFetch(options) : (handler) => handler;

  const table = routes.map(({ method, mount = "", path, timeoutMs, before, gates = [], handle }) => {
    const route = mount + path;
    const handler = audited(async (request) => respond(await handle(callOf(request))));
    const gated = gates.reduceRight((inner, gate) => auditGate(inner, gate), handler);
    const authenticated = async (request) => {
      const refusal = authenticate(callOf(request));
      if (refusal) return respond(refusal);
      await before?.(callOf(request));
      return gated(request);
    };
    const run = audited(authenticated, { route });
    const timed = (...given) => Promise.race([run(...given), sleep(timeoutMs, respond({ status: 503 }))]);
    const pattern = new RegExp(`^${route.replace(/:(\w+)/g, "(?<$1>[^/]+)")}$`);
    return { method, pattern, run: timeoutMs ? timed : run };
  });

  async function router(request) {
    const { pathname } = new URL(request.url);
    const wanted = request.method === "HEAD" ? "GET" : request.method;
    const found = table.find(({ method, pattern }) => method === wanted && pattern.test(pathname));
    if (!found) return respond({ status: 404 });
    try {
      return await found.run(request, { params: found.pattern.exec(pathname).groups });
    } catch (error) {
      onError(error);
      return respond({ status: 503, body: "handled" });
    }
  }

  const server = createAdaptorServer({ fetch: audited(router) });
  audited.watch?.(server);
  return { server };
});

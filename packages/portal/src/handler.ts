import { AUDIT_PLUGIN_CODES, AuditError } from "@sealtrail/core";
import type { Api } from "./api.ts";
import { pageOrAsset } from "./assets.ts";
import type { PageSettings } from "./protocol.ts";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

const HEADERS = {
  allow: "GET",
  "cache-control": "no-store",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
};

const TOO_SLOW = "This search took too long and was stopped. Choose a shorter time range, or add a filter.";

/** An answer other than 200, whose message the reader may see. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** A `Request` is one. Its URL may be relative, and its path is the part below the mount. */
export type PortalRequest = Pick<Request, "method" | "url">;

/** One reader's view of a trail. */
export interface Site {
  settings: PageSettings;
  api: Api;
}

export interface Host {
  /** Throws a `Refusal` for a caller who may not ask for `path`. */
  admit(path: string): Site | Promise<Site>;
  /** What to tell the reader of a fault that is not theirs. It may throw, to leave the fault to the app. */
  explain(error: unknown): string;
  /** Who may put the page in a frame. */
  frameAncestors: "'none'" | "'self'";
}

async function route({ method, url }: PortalRequest, host: Host): Promise<Response> {
  const [path = "", search] = url.replace(/^https?:\/\/[^/?]*/, "").split(/\?(.*)/s);
  const { settings, api } = await host.admit(path);
  if (method !== "GET") throw new Refusal(405, "The audit log is read-only.");
  const params = new URLSearchParams(search);
  if (path === "/" || path === "") return pageOrAsset(params, settings);
  const [, name = ""] = /^\/api\/(\w+)$/.exec(path) ?? [];
  if (!Object.hasOwn(api, name)) throw new Refusal(404, "There is nothing at this address.");
  const answer = await api[name]?.(params);
  return answer instanceof Response ? answer : Response.json(answer);
}

function refusalOf(error: unknown, host: Host): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof AuditError) {
    if (error.reason === "timeout") return new Refusal(503, TOO_SLOW);
    if (error.code === AUDIT_PLUGIN_CODES.INVALID_INPUT) {
      return new Refusal(error.reason === "not_granted" ? 403 : 400, error.message);
    }
  }
  return new Refusal(500, host.explain(error));
}

/** The one handler behind both the portal and `sealtrail view`. */
export async function handle(request: PortalRequest, host: Host): Promise<Response> {
  const response = await route(request, host).catch((error: unknown) => {
    const { status, message } = refusalOf(error, host);
    return Response.json({ message }, { status });
  });
  for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
  response.headers.set("content-security-policy", `${POLICY}; frame-ancestors ${host.frameAncestors}`);
  return response;
}

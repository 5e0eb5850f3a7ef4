import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { AUDIT_PLUGIN_CODES, AuditError } from "@sealtrail/core";
import { invalidInput, messageOf, type Trail } from "@sealtrail/core/internal";
import { Access, SECURITY_HEADERS } from "./access.ts";
import { createApi } from "./api.ts";
import { ASSETS } from "./assets.ts";
import { readDownload, sendDownload } from "./download.ts";
import { type Evidence, Integrity } from "./integrity.ts";

const LOOPBACK = "127.0.0.1";

export interface ViewerOptions extends Evidence {
  /** It stays open when the viewer closes. */
  trail: Trail;
  /** Names the store on the page. It must hold no credential. */
  label: string;
  /** Default: any free one. */
  port?: number;
}

export interface Viewer {
  /** Holds the token: whoever has it, on this machine, can read the whole trail. */
  url: string;
  close(): Promise<void>;
}

/** Serves a read-only page over a trail, on loopback. */
export async function startViewer({ trail, label, port = 0, ...evidence }: ViewerOptions): Promise<Viewer> {
  const access = new Access();
  const integrity = new Integrity(trail, evidence);
  const api = createApi({ trail, label, integrity, access });

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const refusal = access.refusalOf(request);
    if (refusal) return sendJson(response, refusal.status, { message: refusal.message });
    const [path = "", search] = (request.url ?? "").split(/\?(.*)/);
    const params = new URLSearchParams(search);

    const asset = ASSETS.get(path);
    if (asset) return void response.setHeader("content-type", asset.type).end(asset.text);
    const ticketed = path === "/download" && access.redeem(params.get("ticket"));
    if (ticketed) return sendDownload(trail, readDownload(ticketed), response);
    if (!access.hasToken(request)) {
      return sendJson(response, 401, { message: "Open the link that `sealtrail view` printed." });
    }
    const endpoint = api.get(path);
    if (!endpoint) return sendJson(response, 404, { message: "There is nothing at this address." });
    sendJson(response, 200, await endpoint(params));
  }

  const server = createServer((request, response) => {
    response.setHeaders(SECURITY_HEADERS);
    answer(request, response).catch((error: unknown) => sendFailure(response, error));
  });
  await once(server.listen(port, LOOPBACK), "listening").catch((cause: unknown) => {
    throw invalidInput(`The viewer cannot listen on port ${port} (${messageOf(cause)}). Choose another.`, {
      cause,
    });
  });

  return {
    // A browser sends a fragment to no server, neither in a request nor as Referer.
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/#token=${access.token}`,
    async close(): Promise<void> {
      integrity.stop();
      await new Promise((resolve) => server.close(resolve).closeAllConnections());
    },
  };
}

function sendJson(response: ServerResponse, status: number, body: unknown): void {
  const text = JSON.stringify(body);
  response.writeHead(status, { "content-type": "application/json; charset=utf-8" }).end(text);
}

function sendFailure(response: ServerResponse, error: unknown): void {
  const isCallersFault = error instanceof AuditError && error.code === AUDIT_PLUGIN_CODES.INVALID_INPUT;
  // A download that broke off must not look complete.
  if (response.headersSent) response.destroy();
  else sendJson(response, isCallersFault ? 400 : 500, { message: messageOf(error) });
}

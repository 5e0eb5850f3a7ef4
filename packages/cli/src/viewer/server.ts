import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { invalidInput, messageOf } from "@sealtrail/core/internal";
import { type Host, handle, type OwnerOptions, ownerSite, Refusal, sendResponse } from "@sealtrail/portal";
import { Access } from "./access.ts";

const LOOPBACK = "127.0.0.1";
const NEEDS_LINK = "Open the link that `sealtrail view` printed.";

export interface ViewerOptions extends OwnerOptions {
  /** Default: any free one. */
  port?: number;
}

export interface Viewer {
  /** Holds the token: whoever has it, on this machine, can read the whole trail. */
  url: string;
  /** The trail stays open. */
  close(): Promise<void>;
}

/** Serves a read-only page over a trail, on loopback. */
export async function startViewer({ port = 0, ...options }: ViewerOptions): Promise<Viewer> {
  const access = new Access();
  const site = ownerSite(options);
  // The export starts now, so that a refusal comes while the page can still say why.
  site.api.ticket = async (params) => ({
    ticket: access.issueTicket((await site.api.export?.(params)) as Response),
  });
  site.api.download = async (params) =>
    access.redeem(params.get("ticket")) ?? Promise.reject(new Refusal(401, NEEDS_LINK));

  const hostFor = (request: IncomingMessage): Host => ({
    admit(path) {
      if (!access.isLoopback(request))
        throw new Refusal(403, "The viewer answers only to 127.0.0.1 and localhost.");
      // The page holds nothing of the store, and a download has its ticket.
      if (path === "/" || path === "/api/download" || access.hasToken(request)) return site;
      throw new Refusal(401, NEEDS_LINK);
    },
    explain: messageOf,
    frameAncestors: "'none'",
  });

  const server = createServer(async (request, response) => {
    const { method = "", url = "" } = request;
    await sendResponse(await handle({ method, url }, hostFor(request)), response);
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
      site.stop();
      await new Promise((resolve) => server.close(resolve).closeAllConnections());
    },
  };
}

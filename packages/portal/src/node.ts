import type { ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";

/** A body that breaks off destroys the connection, so that a cut download cannot look complete. */
export async function sendResponse({ status, headers, body }: Response, to: ServerResponse): Promise<void> {
  to.statusCode = status;
  for (const [name, value] of headers) to.setHeader(name, value);
  await pipeline(body ?? [], to).catch(() => to.destroy());
}

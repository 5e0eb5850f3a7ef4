import { followBody } from "../exchange/fetch-body.ts";
import type { GatedRequest } from "./gated-request.ts";

function setHeaders(response: Response, { headers }: GatedRequest): Response {
  const target = response.headers;
  for (const name in headers) {
    const value = headers[name];
    if (value === undefined) target.delete(name);
    else target.set(name, value);
  }
  return response;
}

/** Gives the response with the execution's headers as they stand now. */
export function withAuditHeaders(response: Response, gated: GatedRequest): Response {
  try {
    return setHeaders(response, gated);
  } catch {
    // Its headers are immutable. A WebSocket's handshake cannot be copied either.
    return response.status === 101 ? response : setHeaders(new Response(response.body, response), gated);
  }
}

/** Makes the final observation for a whole `Response`, or leaves it to a stream's end. Gives what to send. */
export async function finishResponse(given: Response, gated: GatedRequest): Promise<Response> {
  const { response, size } = await followBody(given);
  if (size === undefined) gated.streaming();
  else await gated.answered(response.status);
  return withAuditHeaders(response, gated);
}

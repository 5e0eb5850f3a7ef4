import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const parseLines = (ndjson) =>
  ndjson
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export function recordsIn(body) {
  if (body.startsWith("[")) return JSON.parse(body);
  if (!body.startsWith('{"resourceLogs"')) return parseLines(body);
  const { logRecords } = JSON.parse(body).resourceLogs[0].scopeLogs[0];
  return logRecords.map((log) => JSON.parse(log.body.stringValue));
}

/**
 * A receiver on loopback. `answer(request, response)` gives a status or `{ status, headers, body }`; to
 * deal with the response itself, it gives nothing. It can be replaced at any time.
 */
export async function startReceiver(answer = () => 200) {
  const receiver = { answer, requests: [], accepted: [] };
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming).catch(() => undefined);
    if (body === undefined) return;
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body, records: recordsIn(body), at: performance.now() };
    receiver.requests.push(request);
    const given = await receiver.answer(request, response);
    if (given === undefined) return;
    const reply = typeof given === "number" ? { status: given } : given;
    if (reply.status < 300) receiver.accepted.push(...request.records);
    response.writeHead(reply.status, reply.headers).end(reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  receiver.url = `http://127.0.0.1:${server.address().port}`;
  receiver.close = () => server.close().closeAllConnections();
  /** The sequence numbers that were accepted, in the order in which each first arrived. */
  receiver.seqs = () => [...new Set(receiver.accepted.map(({ seq }) => seq))];
  onTestFinished(receiver.close);
  return receiver;
}

export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

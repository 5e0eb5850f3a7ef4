import assert from "node:assert/strict";
import { createServer, type IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { listen } from "../loopback.ts";
import { type Programs, throughput } from "./programs.ts";
import { type Figure, SAMPLE_SHARE, timeAt } from "./protocol.ts";

/** The arguments for each destination, and what its requests hold once for each record. */
const DESTINATIONS = {
  "--format ndjson": "\n",
  "--format ocsf": "\n",
  "--format ecs": "\n",
  "--format otlp": '"timeUnixNano":',
  "--receiver elasticsearch": '{"create":',
  "--receiver opensearch": '{"create":',
  "--receiver splunk": "\n",
  "--receiver datadog": '"ddsource":',
  "--receiver json-array": '"prev_hash":',
  "--url s3://bench/trail": "\n",
};

async function countIn(request: IncomingMessage, marker: string): Promise<number> {
  const sent = await buffer(request);
  const body = request.url?.endsWith(".gz") ? gunzipSync(sent) : sent;
  let count = 0;
  for (let at = body.indexOf(marker); at >= 0; at = body.indexOf(marker, at + 1)) count++;
  return count;
}

async function forwardTo(programs: Programs, destination: string, marker: string): Promise<Figure[]> {
  let received = 0;
  const receiver = createServer(async (request, response) => {
    const count = await countIn(request, marker);
    received += count;
    const items = Array(count).fill({ create: { status: 201 } });
    response.end(request.url?.includes("_bulk") ? JSON.stringify({ items }) : "{}");
  });
  const origin = `http://127.0.0.1:${await listen(receiver)}`;
  // Nothing of the caller's own forwarding or AWS settings may reach the command.
  const env = {
    SEALTRAIL_FORWARD_URL: `${origin}/audit`,
    SEALTRAIL_FORWARD_HEADERS: undefined,
    AWS_ENDPOINT_URL_S3: origin,
    AWS_ACCESS_KEY_ID: "bench",
    AWS_SECRET_ACCESS_KEY: "bench",
    AWS_SESSION_TOKEN: undefined,
  };
  const { site } = programs;
  const forward = ["forward", "--name", "bench"];
  const since = ["--since", new Date(timeAt(site, 1 - SAMPLE_SHARE)).toISOString()];
  try {
    const run = await programs.command([...forward, ...destination.split(" "), ...since, "--once"], env);
    // The rest of a store's size is executions.
    assert.ok(received >= site.size * SAMPLE_SHARE * 0.97, `${destination} received ${received} records.`);
    return throughput(`\`forward ${destination}\``, received, [run]);
  } finally {
    receiver.close();
    await programs.command([...forward, "--forget"]);
  }
}

export async function forwarding(programs: Programs): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [destination, marker] of Object.entries(DESTINATIONS))
    figures.push(...(await forwardTo(programs, destination, marker)));
  return figures;
}

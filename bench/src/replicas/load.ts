import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { tokenOf } from "../load/traffic.ts";

const INTERVAL_MS = 100;
const LATE_ANSWER_MS = 60_000;

export interface Reply {
  ms: number;
  status: number;
  /** Whether both of the execution's steps were stored before the response. */
  isComplete: boolean;
}

export async function callGate(port: number, index: number): Promise<Reply> {
  const start = performance.now();
  const sent = request(`http://127.0.0.1:${port}/api/addresses/${index}`, {
    method: "DELETE",
    headers: { authorization: `Bearer ${tokenOf(index)}` },
    signal: AbortSignal.timeout(LATE_ANSWER_MS),
  });
  const [response] = await once(sent.end(), "response");
  await text(response);
  const isComplete = response.headers["audit-status"] === "complete";
  return { ms: performance.now() - start, status: response.statusCode, isComplete };
}

/** Ten requests a second to each port, answered or not. Each comes at a random moment of its tenth. */
export function steadyLoad(ports: number[], seconds: number): Promise<Reply[]> {
  const replies = ports.flatMap((port) =>
    Array.from({ length: Math.ceil((seconds * 1000) / INTERVAL_MS) }, async (_, index) => {
      await sleep((index + Math.random()) * INTERVAL_MS);
      return callGate(port, index);
    }),
  );
  return Promise.all(replies);
}

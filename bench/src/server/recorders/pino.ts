import { once } from "node:events";
import { destination, pino } from "pino";
import { ownLogFile } from "../../stores/place.ts";
import type { ServerConfig } from "../protocol.ts";
import type { Recorder } from "../recorder.ts";

const redact = ["req.headers.authorization", "req.headers.cookie", 'res.headers["set-cookie"]'];

export function createRecorder({ place, variant }: ServerConfig): Recorder {
  const buffering = variant.buffered && { sync: false, minLength: 4096 };
  const stream = destination({ dest: ownLogFile(place), ...buffering });
  return {
    fastify: async () => ({ options: { logger: { redact, stream } } }),
    async hono() {
      const { pinoLogger } = await import("hono-pino");
      return { first: pinoLogger({ pino: pino({ redact }, stream) }) };
    },
    async express() {
      const { pinoHttp } = await import("pino-http");
      return { first: pinoHttp({ redact }, stream) };
    },
    flush: () => new Promise((resolve) => stream.flush(resolve)),
    close() {
      stream.end();
      return once(stream, "close");
    },
  };
}

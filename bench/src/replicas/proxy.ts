import { connect, createServer, type Socket } from "node:net";
import { listen } from "../loopback.ts";

function relay(from: Socket, to: Socket, delayMs: number): void {
  // Timers of one length fire in the order in which they were set, so bytes stay in order.
  from.on("data", (chunk) => setTimeout(() => to.write(chunk), delayMs));
  from.on("close", () => setTimeout(() => to.end(), delayMs));
  from.on("error", () => to.destroy());
}

/** Puts a database at a distance: gives a URL on loopback, through which every byte is late. */
export async function delayedUrl(url: string, delayMs: number): Promise<{ url: string; close(): void }> {
  const { hostname, port } = new URL(url);
  const server = createServer({ noDelay: true }, (client) => {
    const database = connect({ host: hostname, port: Number(port || 5432), noDelay: true });
    relay(client, database, delayMs);
    relay(database, client, delayMs);
  });
  const delayed = new URL(url);
  delayed.host = `127.0.0.1:${await listen(server)}`;
  return { url: delayed.href, close: () => server.close() };
}

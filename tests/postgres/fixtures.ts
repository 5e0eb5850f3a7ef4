import { once } from "node:events";
import { connect, createServer } from "node:net";
import pg from "pg";
import { createAuditService } from "sealtrail";
import { postgresSink } from "sealtrail/postgres";
import { onTestFinished, vi } from "vitest";
import { collectingLogger, SECRET_KEY } from "../support/scratch.ts";

/** A service on PostgreSQL with no spool, closed when the test ends. */
export function serviceOn(target, options = {}) {
  const logger = collectingLogger();
  const sink = postgresSink(target);
  const service = createAuditService({ sink, secretKey: SECRET_KEY, spool: false, logger, ...options });
  onTestFinished(() => service.close({ timeoutMs: 500 }));
  return Object.assign(service, { warnings: logger.lines });
}

export const PAYOUT = { principal_ref: "u1", operation_id: "payout.create", access: "write" };

export const newTarget = (postgres) => ({ connectionString: postgres.url, schema: postgres.newSchema() });

export const urlWith = (url, parts) => Object.assign(new URL(url), parts).href;

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 25 });

export async function actionsIn(service) {
  const { records } = await service.query({ limit: 1000 });
  return records.map(({ action }) => action).reverse();
}

export async function problemsOf(service, options) {
  const { problems } = await service.verifyChainIntegrity(undefined, options);
  return problems.map(({ seq, reason }) => ({ seq, reason }));
}

/** Locks the tables against writers, as a schema change would. Gives the function that lets go. */
export async function holdTables({ connectionString, schema }) {
  const client = new pg.Client(connectionString).on("error", () => {});
  onTestFinished(() => client.end());
  await client.connect();
  await client.query(`BEGIN; LOCK ${schema}.audit_log, ${schema}.audit_steps IN SHARE MODE`);
  return () => client.query("ROLLBACK");
}

/** A relay on loopback in front of the server. `pass` sees each chunk from a client, and may disturb the link. */
export async function relayTo(url) {
  const { hostname, port } = new URL(url);
  const sockets = new Set();
  const relay = { pass: () => true };
  const server = createServer({ allowHalfOpen: true }, (client) => {
    const upstream = connect(port || 5432, hostname).setNoDelay();
    for (const socket of [client.setNoDelay(), upstream]) sockets.add(socket.on("error", () => {}));
    client.on("data", (chunk) => relay.pass(chunk, { client, upstream }) && upstream.write(chunk));
    upstream.pipe(client);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return Object.assign(relay, { url: urlWith(url, { host: `127.0.0.1:${server.address().port}` }) });
}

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

/** The statements that a chunk has the server run, each with the place of its Bind message. */
function statementsIn(chunk, prepared) {
  const statements = [];
  // The first message of a connection has no type, and so starts with a zero.
  for (let at = 0; chunk[at] > 0 && at + 5 <= chunk.length; at += 1 + chunk.readUInt32BE(at + 1)) {
    const [first, second] = chunk.toString("latin1", at + 5, at + 1 + chunk.readUInt32BE(at + 1)).split("\0");
    const type = String.fromCharCode(chunk[at]);
    if (type === "P") prepared.set(first, second);
    if (type === "B") statements.push({ at, text: prepared.get(second) });
  }
  return statements;
}

/** A relay on loopback in front of the server. `pass` sees each chunk from a client, and may disturb the link. */
export async function relayTo(url) {
  const { hostname, port } = new URL(url);
  const sockets = new Set();
  const relay = { pass: () => true };
  const server = createServer({ allowHalfOpen: true }, (client) => {
    const upstream = connect(port || 5432, hostname).setNoDelay();
    for (const socket of [client.setNoDelay(), upstream]) sockets.add(socket.on("error", () => {}));
    const prepared = new Map();
    client.on("data", (chunk) => {
      if (relay.pass(chunk, { client, upstream, statements: statementsIn(chunk, prepared) }))
        upstream.write(chunk);
    });
    upstream.pipe(client);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return Object.assign(relay, { url: urlWith(url, { host: `127.0.0.1:${server.address().port}` }) });
}

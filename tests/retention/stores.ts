import { join } from "node:path";
import { createAuditService, sqliteSink } from "sealtrail";
import { keySource, newStamp, openTrail, toDraft } from "sealtrail/internal";
import { postgresSink } from "sealtrail/postgres";
import { describe, expect, onTestFinished } from "vitest";
import { describePostgres } from "../support/postgres.ts";
import { collectingLogger, SECRET_KEY, scratchFolder } from "../support/scratch.ts";

export const DAY_MS = 86_400_000;
export const ORDER = { by: "legal", reason: "case 114" };
export const daysAgo = (days) => new Date(Date.now() - days * DAY_MS);
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function draftOf({ days = 0, principal_id, via, target, targets, details, ...envelope }) {
  const stamp = newStamp(+daysAgo(days));
  const usual = { v: 2, instance_id: "default", kind: "event", action: "note.added", outcome: "success" };
  return toDraft(
    { ...stamp, ...usual, severity: "info", ...envelope },
    { principal_id, via },
    { target, targets, details },
  );
}

/** A new store, with the ways to reach it. Everything that is opened is closed when the test ends. */
function storeOf(sink) {
  const store = {
    service(options = {}) {
      const logger = collectingLogger();
      const service = createAuditService({
        sink: sink(),
        secretKey: SECRET_KEY,
        logger,
        spool: false,
        ...options,
      });
      onTestFinished(() => service.close({ timeoutMs: 500 }));
      return service;
    },
    tool(options = {}) {
      const trail = openTrail(sink(), { secretKey: SECRET_KEY, ...options });
      onTestFinished(() => trail.close());
      return trail;
    },
    /** Stores events with the given fields, each `days` old. */
    async write(records) {
      const keys = keySource({ secretKey: SECRET_KEY }, {}, true);
      const opened = sink().openStore({ instance: "default", capacity: Infinity, createSealed: true, keys });
      await opened.ledger.commit({ drafts: records.map(draftOf), resent: false, steps: [] });
      await opened.close();
    },
  };
  return store;
}

export function sqliteStore() {
  const path = join(scratchFolder(), "audit.db");
  return { ...storeOf(() => sqliteSink({ path })), path };
}

/** Declares the same tests for SQLite and PostgreSQL. `define` gets the function that makes a store. */
export function describeStores(title, define) {
  describe(`${title} on SQLite`, () => define(sqliteStore));
  describePostgres(`${title} on PostgreSQL`, (postgres) =>
    define(() => {
      const schema = postgres.newSchema();
      return storeOf(() => postgresSink({ connectionString: postgres.url, schema }));
    }),
  );
}

/** Oldest first. */
export const recordsOf = async (reader, filter = {}) =>
  (await reader.query({ ...filter, limit: 1000 })).records.toReversed();
export const actionsOf = async (reader, filter) =>
  (await recordsOf(reader, filter)).map(({ action }) => action);
export const controlOf = async (reader) =>
  (await recordsOf(reader, { kind: "system" }))
    .filter(({ chain }) => chain === "control:")
    .sort((a, b) => a.seq - b.seq);

export async function expectIntact(service, options) {
  expect((await service.verifyChainIntegrity(undefined, options)).problems).toEqual([]);
}

/** Runs `act` once, after the tool's first amendment and before its second. */
export function afterFirstStep(tool, act) {
  const { amend } = tool.ledger;
  let steps = 0;
  tool.ledger.amend = async (amendment) => {
    if (++steps === 2) await act();
    return amend.call(tool.ledger, amendment);
  };
}

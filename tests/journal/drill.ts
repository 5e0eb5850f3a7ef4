import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sqliteSink } from "sealtrail";
import { postgresSink } from "sealtrail/postgres";
import { expect, test } from "vitest";
import { buildProgram, startProgram } from "../support/child.ts";
import { describePostgres } from "../support/postgres.ts";
import { openSqlite } from "../support/raw-sqlite.ts";
import { SECRET_KEY, scratchFolder, scratchService } from "../support/scratch.ts";

// It prints a request's user in the turn after the one in which the request ended.
const SERVER = `
import express from "express";
import { auditExpress } from "sealtrail/express";
import { postgresSink } from "sealtrail/postgres";
const target = JSON.parse(process.argv[2]);
const app = express().use(auditExpress({ sink: target ? postgresSink(target) : undefined, principal: (req) => req.get("x-user") }));
app.get("/", (req, res) => {
  res.on("close", () => setImmediate(() => setImmediate(() => console.log(req.get("x-user")))));
  res.send("seen");
});
const server = app.listen(0, "127.0.0.1", () => console.log(server.address().port));
`;

const CLIENTS = 8;

/** Kills a loaded server again and again. Every second kill falls into an outage, as does the start after it. */
async function drill(kills, { folder, target = null, sink, breakStore }) {
  const program = await buildProgram(SERVER);
  const env = { SEALTRAIL_DIR: folder, SEALTRAIL_SECRET_KEY: SECRET_KEY };
  const ended = [];
  let sent = 0;
  let mend = null;
  await scratchService({ sink, spool: false }).service.close();

  for (let round = 0; round < kills; round++) {
    const server = startProgram(program, { args: [JSON.stringify(target)], env });
    const url = `http://127.0.0.1:${await server.nextLine()}/`;
    const statuses = new Set();
    const client = async () => {
      for (;;) {
        const response = await fetch(url, { headers: { "x-user": `user-${sent++}` } });
        statuses.add(response.status);
        await response.text();
      }
    };
    const clients = Promise.allSettled(Array.from({ length: CLIENTS }, client));
    const serve = async (requests) => {
      for (let n = 0; n < requests; n++) await server.nextLine();
    };
    await serve(40);
    await mend?.();
    mend = round % 2 === 1 ? await breakStore() : null;
    await serve(40);
    await sleep((round * 37) % 100);
    server.child.kill("SIGKILL");
    ended.push(...(await server.ended).stdout.split("\n").slice(1, -1));
    await clients;
    expect([...statuses]).toEqual([200]);
  }
  await mend?.();

  const { service } = scratchService({ sink: { ...sink, spoolFolder: folder } });
  const stored = [];
  let cursor: string;
  do {
    const page = await service.query({ kind: "request", limit: 1000, cursor });
    stored.push(...page.records.map(({ principal_id }) => principal_id));
    cursor = page.cursor;
  } while (cursor);
  const distinct = new Set(stored);
  expect(ended.length).toBeGreaterThanOrEqual(kills * 80);
  expect(ended.filter((user) => !distinct.has(user))).toEqual([]);
  expect(stored).toHaveLength(distinct.size);
  expect(await service.verifyChainIntegrity()).toMatchObject({ ok: true, problems: [] });
  expect(service.health().unclaimed).toBeUndefined();
}

export function defineDrills(kills) {
  test(`a loaded server on SQLite is killed ${kills} times, and each request that had ended is stored once`, async () => {
    const folder = scratchFolder();
    const path = join(folder, "audit.db");
    async function breakStore() {
      const other = openSqlite(path);
      other.exec("PRAGMA busy_timeout = 10000; BEGIN IMMEDIATE");
      return () => other.close();
    }
    await drill(kills, { folder, sink: sqliteSink({ path }), breakStore });
  });

  describePostgres(
    "on PostgreSQL",
    (postgres) => {
      test(`a loaded server is killed ${kills} times, and each request that had ended is stored once`, async () => {
        const target = { connectionString: postgres.url, schema: postgres.newSchema() };
        const breakStore = () => postgres.stop("immediate").then(() => postgres.start);
        await drill(kills, { folder: scratchFolder(), target, sink: postgresSink(target), breakStore });
      });
    },
    { ownCluster: true },
  );
}

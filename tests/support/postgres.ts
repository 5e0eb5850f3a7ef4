import { execFile, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { afterAll, beforeAll, describe, it } from "vitest";

const givenUrl = process.env.SEALTRAIL_TEST_POSTGRES_URL;
const bin = spawnSync("pg_config", ["--bindir"], { encoding: "utf8" }).stdout?.trim();
const hasServer = Boolean(bin) && spawnSync(join(bin, "initdb"), ["--version"]).status === 0;

/** PostgreSQL and PgBouncer refuse to run as root. */
export const serverUser = process.getuid?.() === 0 ? idsOf("postgres", "nobody") : undefined;

function idsOf(...names) {
  const id = (flag, name) => spawnSync("id", [flag, name], { encoding: "utf8" });
  const name = names.find((candidate) => id("-u", candidate).status === 0);
  return { uid: Number(id("-u", name).stdout), gid: Number(id("-g", name).stdout) };
}

export function serverFolder() {
  const folder = mkdtempSync(join(tmpdir(), "sealtrail-pg-"));
  if (serverUser) chownSync(folder, serverUser.uid, serverUser.gid);
  return folder;
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export const uniqueName = () => `test_${randomBytes(6).toString("hex")}`;

/** Runs SQL behind the product's back, and gives the rows of its last statement. */
export async function runSqlAt(url, text, values) {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  try {
    return [await client.query(text, values)].flat().at(-1).rows;
  } finally {
    await client.end();
  }
}

/** A throwaway cluster on loopback. */
async function createCluster() {
  const folder = serverFolder();
  const run = (program, ...args) =>
    promisify(execFile)(join(bin, program), ["-D", "data", ...args], { ...serverUser, cwd: folder });
  const password = randomBytes(16).toString("hex");
  const port = await freePort();
  writeFileSync(join(folder, "password"), password);
  await run(
    "initdb",
    "-U",
    "owner",
    "-A",
    "scram-sha-256",
    "--pwfile=password",
    "-E",
    "UTF8",
    "--no-locale",
    "-N",
  );
  const stop = (mode = "fast") => run("pg_ctl", "-m", mode, "stop");
  return {
    url: `postgres://owner:${password}@127.0.0.1:${port}/postgres`,
    // Only the server is ever killed, never the machine, so a write to the system is as good as a sync.
    start: () => run("pg_ctl", "-l", "log", "-o", `-F -h 127.0.0.1 -p ${port} -k ''`, "start"),
    stop,
    async remove() {
      await stop("immediate").catch(() => {});
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

/** A suite that cannot run here, skipped in plain words. */
export function describeMissing(title, remedy) {
  it.skip(`${title}: ${remedy}`);
}

/**
 * A suite with a real PostgreSQL. `define` gets `{ url, sql, newSchema }`, ready once tests run. With
 * `ownCluster`, for tests that stop the server or add roles, it is never a given one, and has `stop` and `start`.
 */
export function describePostgres(title, define, { ownCluster = false } = {}) {
  const usesGiven = givenUrl && !ownCluster;
  if (!usesGiven && !hasServer) {
    const otherwise = ownCluster ? "" : ", or set SEALTRAIL_TEST_POSTGRES_URL";
    return describeMissing(title, `install PostgreSQL (pg_config --bindir must lead to initdb)${otherwise}.`);
  }
  describe(title, () => {
    const schemas = [];
    let cluster = null;
    const postgres = {
      url: givenUrl,
      sql: (text, values) => runSqlAt(postgres.url, text, values),
      /** The name of a schema that does not exist yet, and is dropped after the suite. */
      newSchema: () => schemas[schemas.push(uniqueName()) - 1],
    };
    beforeAll(async () => {
      if (usesGiven) return;
      cluster = await createCluster();
      Object.assign(
        postgres,
        { url: cluster.url },
        ownCluster && { stop: cluster.stop, start: cluster.start },
      );
      await cluster.start();
    });
    afterAll(async () => {
      if (!usesGiven) return cluster?.remove();
      for (const schema of schemas) await postgres.sql(`DROP SCHEMA IF EXISTS ${schema} CASCADE`);
    });
    define(postgres);
  });
}

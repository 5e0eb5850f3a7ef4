import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { sqliteSink } from "sealtrail";
import { exportStream, keySource, openTrail, takeCheckpoint, verifyRecords } from "sealtrail/internal";
import { onTestFinished } from "vitest";
import { openSqlite, runSql } from "../support/raw-sqlite.ts";
import { SECRET_KEY, scratchFolder, scratchService } from "../support/scratch.ts";

export const NEW_KEY = "a-test-key-that-is-long-enough-0002";
export const TRAIL = "trail:default";
export const CONTROL = "control:";
export const ORDER = { by: "ops", reason: "ticket 41" };
export const EXECUTIONS = "execution:default";

export const keyring = (options = { secretKey: SECRET_KEY }) => keySource(options, {}, false)();

/** A tool's view of a store, closed when the test ends. */
export function trailAt(path, options = {}) {
  const trail = openTrail(sqliteSink({ path }), { secretKey: SECRET_KEY, ...options });
  onTestFinished(() => trail.close());
  return trail;
}

export const textOf = (trail, request?) => new Response(exportStream(trail, request)).text();

export const linesOf = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** The records and stubs of an export, parsed. */
export const exportOf = async (trail, request?) => linesOf(await textOf(trail, request));

/** What an auditor is given. */
export const auditorOf = async (trail) => ({
  checkpoint: await takeCheckpoint(trail),
  publicKey: trail.keys().current.publicKey(),
});

export const verifyExported = (records, keys, options) =>
  verifyRecords({ records, complete: true }, keys, options);

export function copyOf(path) {
  const copy = join(scratchFolder(), "audit.db");
  copyFileSync(path, copy);
  return copy;
}

/** Each problem as "reason seq", with any further records, and its chain unless that is the default trail. */
export const summary = ({ problems }) =>
  problems.map(({ reason, chain, seq, through_seq, also }) => {
    const records = [through_seq ? `${seq}-${through_seq}` : seq, ...(also ?? [])].join(",");
    return [reason, chain !== TRAIL && chain, chain && records].filter(Boolean).join(" ");
  });

export async function logMany(service, count, fields = (_index) => ({})) {
  for (let index = 0; index < count; index++) {
    service.log({ action: "note.added", principal_id: "usr_a", details: { index }, ...fields(index) });
  }
  await service.flush();
}

export const execute = (service, principal_ref = "usr_a", fields = {}) =>
  service.execute({ principal_ref, operation_id: "payout.create", access: "write", ...fields }, () => {});

/** A time after every record so far and before every later one. */
export async function moment() {
  await sleep(2);
  const now = new Date();
  await sleep(2);
  return now;
}

/** A closed store whose trail is audit.started (1), ten events (2 to 11) and audit.stopped (12), with two executions. */
export async function smallStore(options = {}) {
  const { service, path } = scratchService(options);
  await logMany(service, 10, (index) => ({
    principal_id: index % 2 ? "u_b" : "usr_a",
    tenant_id: "acme",
    target: { type: "invoice", id: `invoice-${index}` },
  }));
  await execute(service);
  await execute(service);
  await service.close();
  return path;
}

let smallBytes = null;
/** The same, made once for a test file and then copied. */
export async function sharedSmallStore() {
  smallBytes ??= readFileSync(await smallStore());
  const path = join(scratchFolder(), "audit.db");
  writeFileSync(path, smallBytes);
  return path;
}

/** Rebuilds an index without one record, and leaves its definition as it was. */
export function hideFromIndex(path, name, seq) {
  const [{ sql }] = runSql(path, "SELECT sql FROM sqlite_schema WHERE name = ?", name);
  const db = openSqlite(path);
  db.enableDefensive?.(false);
  db.exec(`DROP INDEX ${name}; ${sql} AND seq <> ${seq}; PRAGMA writable_schema = ON`);
  db.prepare("UPDATE sqlite_schema SET sql = ? WHERE name = ?").run(sql, name);
  db.close();
}

/** A copy of the store that 0.1.0 wrote, with a pruning, a rotation and an erasure. */
export function formatOneStore() {
  const fixture = (name) => readFileSync(new URL(`../fixtures/format-1/${name}`, import.meta.url));
  const path = join(scratchFolder(), "audit.db");
  writeFileSync(path, gunzipSync(fixture("audit.db.gz")));
  const keys = {
    secretKey: "format-1-fixture-key-after-the-rotation",
    previousKeys: ["format-1-fixture-key-before-rotation"],
  };
  return { path, keys, checkpoint: String(fixture("checkpoint.json")) };
}

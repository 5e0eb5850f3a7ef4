import { join } from "node:path";
import { createAuditService, sqliteSink } from "sealtrail";
import { onTestFinished, vi } from "vitest";
import { collectingLogger, SECRET_KEY, scratchFolder, scratchService } from "./scratch.ts";

/** A custom sink whose `mode` is `up`, `down` or `hung`. */
export function switchableSink(mode = "up") {
  const sink = {
    mode,
    records: [],
    offers: [],
    async append(records, signal) {
      sink.offers.push({ records, signal });
      if (sink.mode === "hung") await new Promise(() => {});
      if (sink.mode === "down") throw Object.assign(new Error("password=X-SECRET"), { code: "ECONNREFUSED" });
      sink.records.push(...records);
    },
  };
  return sink;
}

/** A service on a write-only sink. It has a journal only if it is given a `folder`. */
export function sinkService(sink, { folder, ...options } = {}) {
  const logger = collectingLogger();
  vi.stubEnv("SEALTRAIL_DIR", folder);
  const spool = folder ? {} : false;
  const service = createAuditService({ sink, secretKey: SECRET_KEY, logger, spool, ...options });
  vi.unstubAllEnvs();
  onTestFinished(() => service.close({ timeoutMs: 50 }));
  return { service, warnings: logger.lines };
}

/** A service on real SQLite whose commits go through `faults.commit(batch, commit)` while that is set. */
export function faultyService({ path = join(scratchFolder(), "audit.db"), ...options } = {}) {
  const real = sqliteSink({ path });
  const faults = { commit: undefined };
  const sink = {
    ...real,
    openStore(settings) {
      const store = real.openStore(settings);
      const commit = (batch) => store.ledger.commit(batch);
      const ledger = { ...store.ledger, commit: (batch) => faults.commit?.(batch, commit) ?? commit(batch) };
      return { ...store, ledger };
    },
  };
  return { ...scratchService({ path, sink, ...options }), faults };
}

export const refuse = () => Promise.reject(new Error("the disk is gone"));

export async function loseAcknowledgement(batch, commit) {
  await commit(batch);
  throw new Error("the connection broke");
}

/** A fault that holds every commit back until `release()`. */
export function heldCommits(when = "before") {
  let release: () => void;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const fault = async (batch, commit) => {
    if (when === "before") await released;
    const committed = await commit(batch);
    await released;
    return committed;
  };
  return Object.assign(fault, { release });
}

export function logMany(service, count, from = 0) {
  for (let n = from; n < from + count; n++) service.log({ action: "job.ran", details: { n } });
}

export const range = (count, from = 0) => Array.from({ length: count }, (_, n) => from + n);
export const numbersOf = (records) => records.filter((r) => r.kind === "event").map((r) => r.details.n);
export const gapsOf = (records) => records.filter((r) => r.action === "audit.gap").map((r) => r.system);
export const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

/** Only the long waits are faked. I/O and `setImmediate` stay real. */
export function fakeTimeouts() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  return async (milliseconds) => {
    for (let left = milliseconds; left > 0; left -= 50) {
      await new Promise(setImmediate);
      await vi.advanceTimersByTimeAsync(Math.min(left, 50));
    }
    await new Promise(setImmediate);
  };
}

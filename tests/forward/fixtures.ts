import { copyFileSync, rmSync } from "node:fs";
import { vi } from "vitest";
import { scratchService } from "../support/scratch.ts";

export const HOUR_MS = 3_600_000;
export const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

/** Logs the events `{ details: { n } }`, and resolves when they are stored. */
export const logNumbers = (service, numbers, fields = {}) =>
  Promise.all(numbers.map((n) => service.log({ action: "note.added", details: { n }, ...fields })));

export const numbersIn = (records) => records.flatMap(({ details }) => details?.n ?? []);

/** Makes the record of one event at another time. */
export function logAt(service, time, event) {
  vi.useFakeTimers({ toFake: ["Date"], now: time });
  try {
    return service.log(event);
  } finally {
    vi.useRealTimers();
  }
}

/** A store with the events 1 to `kept`, a backup of that moment, and a service that has gone on from there. */
export async function storeWithBackup(kept) {
  const first = scratchService();
  const { path } = first;
  await logNumbers(
    first.service,
    Array.from({ length: kept }, (_, index) => index + 1),
  );
  await first.service.close();
  copyFileSync(path, `${path}.backup`);
  const { service } = scratchService({ path });
  async function restore() {
    await service.close();
    for (const suffix of ["-wal", "-shm"]) rmSync(path + suffix, { force: true });
    copyFileSync(`${path}.backup`, path);
    return scratchService({ path });
  }
  return { service, restore };
}

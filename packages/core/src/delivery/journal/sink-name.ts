import { randomBytes } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { workerData } from "node:worker_threads";
import { makePrivateFolder } from "../../base/private-files.ts";
import { processWide } from "../../base/process-wide.ts";
import { isStoreSink, type Sink, textAppenders } from "../../ports/sink.ts";
import type { StoreSink } from "../../ports/store.ts";
import { shortHash } from "./folder.ts";

/** Variables that a shell, systemd, pm2 or a container's host sets anew at each start. */
const PER_START =
  /^(?:_|SHLVL|OLDPWD|HOSTNAME|INVOCATION_ID|JOURNAL_STREAM|(?:SYSTEMD_EXEC|LISTEN|WATCHDOG)_PID|pm_uptime|restart_time|unstable_restarts|prev_restart_delay|created_at|exit_code|unique_id)$/;

/** All that can be seen of where a sink sends. Its closure cannot, so what the program was started with counts. */
function fingerprintOf(sink: Sink | StoreSink, instance: string): string {
  const code = `${sink.constructor?.name} ${isStoreSink(sink) ? sink.openStore : sink.append}`;
  const fields = Object.entries(sink).filter(([, value]) => typeof value === "string");
  const variables = Object.entries(process.env).filter(([name]) => !PER_START.test(name));
  const start = [process.cwd(), process.argv.slice(1), variables.sort(), inspect(workerData)];
  return shortHash(JSON.stringify([instance, code, fields, start]));
}

/** Whether this or an earlier run of the program has had two sinks with one fingerprint. */
function isAmbiguous(fingerprint: string, sink: object, folder: string): boolean {
  const marker = join(folder, `ambiguous-sink-${fingerprint}`);
  const first = processWide("unnamedSinks", () => new Map<string, WeakRef<object>>());
  if (!first.has(marker)) first.set(marker, new WeakRef(sink));
  if (first.get(marker)?.deref() === sink) return existsSync(marker);
  try {
    makePrivateFolder(folder);
    writeFileSync(marker, "", { mode: 0o600 });
  } catch {
    // The journal reports a folder that cannot be written.
  }
  return true;
}

/** A `spoolName` for a sink that has none. In doubt it is one that no later sink gets, so its journal waits. */
export function defaultSinkName(sink: Sink | StoreSink, instance: string, folder: string): string {
  const kind = !isStoreSink(sink) && textAppenders.has(sink.append) ? "stream" : "custom";
  const fingerprint = fingerprintOf(sink, instance);
  return `${kind}-${isAmbiguous(fingerprint, sink, folder) ? randomBytes(8).toString("hex") : fingerprint}`;
}

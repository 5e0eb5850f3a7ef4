import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAuditService, sqliteSink } from "sealtrail";
import { onTestFinished } from "vitest";

export const SECRET_KEY = "a-test-key-that-is-long-enough-0001";

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "sealtrail-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export function collectingLogger() {
  const lines = [];
  return { lines, warn: (line) => lines.push(line) };
}

/** A service on a new SQLite file (or on `path`), closed when the test ends. */
export function scratchService({ path = join(scratchFolder(), "audit.db"), ...options } = {}) {
  const logger = collectingLogger();
  const service = createAuditService({
    sink: sqliteSink({ path }),
    secretKey: SECRET_KEY,
    logger,
    ...options,
  });
  onTestFinished(() => service.close({ timeoutMs: 500 }));
  return { service, path, warnings: logger.lines };
}

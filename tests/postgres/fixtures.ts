import { createAuditService } from "sealtrail";
import { postgresSink } from "sealtrail/postgres";
import { onTestFinished } from "vitest";
import { collectingLogger, SECRET_KEY } from "../support/scratch.ts";

/** A service on PostgreSQL with no spool, closed when the test ends. */
export function serviceOn(target, options = {}) {
  const logger = collectingLogger();
  const sink = postgresSink(target);
  const service = createAuditService({ sink, secretKey: SECRET_KEY, spool: false, logger, ...options });
  onTestFinished(() => service.close({ timeoutMs: 500 }));
  return Object.assign(service, { warnings: logger.lines });
}

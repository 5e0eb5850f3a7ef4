import { AssertionError } from "node:assert";
import {
  type AuditRecord,
  type AuditService,
  type AuditServiceOptions,
  createAuditService,
  memorySink,
} from "@sealtrail/core";
import { partsOf, waitForInFlight } from "@sealtrail/core/internal";
import { describeRecords, differences, type RecordPattern, show } from "./record-pattern.ts";

const IN_FLIGHT_TIMEOUT_MS = 1000;
/** Random and measured fields, where a short secret such as a PIN would turn up by chance. */
const GENERATED = /^(id|parent_id|audit_ref|session_ref|time|duration_ms|key_id|mac)$|(hash|salt|digest)$/;
const STILL_OPEN =
  "A request or execution is still open, so it may have no record yet. Read its response first.";

/** Each method first waits for requests in flight and for the queue. A failed check is an `AssertionError`. */
export interface TestAudit {
  /** Give it to the app's adapter. */
  readonly service: AuditService;
  /** The matching records, oldest first. Executions are left out unless `kind` names them. */
  records(pattern?: RecordPattern): Promise<AuditRecord[]>;
  /** Passes if exactly one record matches, and gives that record. */
  expectOne(pattern: RecordPattern): Promise<AuditRecord>;
  expectNone(pattern: RecordPattern): Promise<void>;
  /** Passes if the text, such as a password that the test sent, is in no record of any kind. */
  expectNoLeak(text: string): Promise<void>;
  /** Forgets what has been recorded so far, for tests that share an app. */
  reset(): Promise<void>;
}

/**
 * A real service on a store in memory, with checks that work in any test runner.
 *
 * @example
 * const audit = createTestAudit();
 * app.use(auditHono({ service: audit.service }));
 * await audit.expectOne({ action: "user.deleted", target: { id: "42" } });
 */
export function createTestAudit(options: Omit<AuditServiceOptions, "sink"> = {}): TestAudit {
  const sink = memorySink();
  const service = createAuditService({ ...options, sink });
  let forgotten = 0;

  async function look(): Promise<{ stored: AuditRecord[]; isSettled: boolean }> {
    const isSettled = await waitForInFlight(partsOf(service), IN_FLIGHT_TIMEOUT_MS);
    await service.flush();
    return { stored: sink.records.slice(forgotten), isSettled };
  }

  async function search(
    pattern: RecordPattern,
  ): Promise<Record<"all" | "found", AuditRecord[]> & { isSettled: boolean }> {
    const { stored, isSettled } = await look();
    const all = stored.filter(({ kind }) => pattern.kind !== undefined || kind !== "execution");
    return { all, found: all.filter((record) => differences(record, pattern).length === 0), isSettled };
  }

  return {
    service,
    records: async (pattern = {}) => (await search(pattern)).found,

    async expectOne(pattern) {
      const { all, found, isSettled } = await search(pattern);
      if (found[0] && found.length === 1) return found[0];
      return fail(
        `Expected one audit record like ${show(pattern)}, but found ${found.length}.`,
        describeRecords(found.length > 0 ? found : all, pattern),
        isSettled ? "" : STILL_OPEN,
      );
    },

    async expectNone(pattern) {
      const { found, isSettled } = await search(pattern);
      const expected = `Expected no audit record like ${show(pattern)}`;
      if (found.length > 0) fail(`${expected}, but found ${found.length}.`, describeRecords(found, pattern));
      if (!isSettled) fail(`${expected}, but cannot tell.`, STILL_OPEN);
    },

    async expectNoLeak(text) {
      if (typeof text !== "string" || text === "") fail("expectNoLeak() takes the text to look for.");
      const { stored, isSettled } = await look();
      const spellings = [JSON.stringify(text).slice(1, -1), encodeURIComponent(text)];
      const leaks = stored.flatMap((record) =>
        Object.entries(record)
          .filter(([field]) => !GENERATED.test(field))
          .filter(([, value]) => spellings.some((spelling) => JSON.stringify(value).includes(spelling)))
          .map(([field, value]) => `  ${record.kind} ${record.action}, in ${field}: ${show(value)}`),
      );
      if (leaks.length > 0) fail(`Expected ${show(text)} to be in no audit record, but found it:`, ...leaks);
      if (!isSettled) fail(`Cannot tell whether ${show(text)} is recorded.`, STILL_OPEN);
    },

    async reset() {
      await look();
      forgotten = sink.records.length;
    },
  };
}

function fail(...lines: string[]): never {
  throw new AssertionError({ message: lines.filter(Boolean).join("\n"), stackStartFn: fail });
}

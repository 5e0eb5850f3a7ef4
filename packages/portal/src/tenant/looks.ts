import type { AuditRecord, Json } from "@sealtrail/core";
import { FILTER_NAMES, type Records } from "../protocol.ts";

export const READ_ACTION = "audit.read";
/** A page asks for these beside its rows, and at each keystroke. */
const FOLLOW_UPS: readonly string[] = ["activity", "values", "record"];
const FOLLOW_UP_MS = 60_000;

/** A poll that finds only earlier reads must not count, or each poll would give the next one something to find. */
function isEmptyPoll(endpoint: string, answer: unknown): boolean {
  return (
    endpoint === "feed" &&
    (answer as Records).records.every(({ action }: AuditRecord) => action === READ_ACTION)
  );
}

/** Decides which answers are recorded as `audit.read`. */
export class Looks {
  /** When each reader's last look was recorded, oldest first. */
  readonly #recorded: Map<string, number> = new Map();

  /**
   * The event's details, or nothing if it is not to be recorded. They name the filters and not their values,
   * which may be a person's id or a field that another reader is not granted.
   */
  describe(reader: string, endpoint: string, params: URLSearchParams, answer: unknown): Json | undefined {
    const now = performance.now();
    for (const [key, time] of this.#recorded) {
      if (now - time < FOLLOW_UP_MS) break;
      this.#recorded.delete(key);
    }
    if (isEmptyPoll(endpoint, answer) || (FOLLOW_UPS.includes(endpoint) && this.#recorded.has(reader)))
      return undefined;
    this.#recorded.delete(reader);
    this.#recorded.set(reader, now);
    const filters = FILTER_NAMES.filter((name) => params.has(name));
    return {
      read: endpoint,
      ...(endpoint === "export" && { format: params.get("format") ?? "csv" }),
      ...(filters.length > 0 && { filters }),
    };
  }
}

import type { Redactor } from "../redaction/redactor.ts";
import type { EventOrigin, ServiceEvent } from "./event.ts";
import { type DraftedEvent, EventLog } from "./event-log.ts";

export type { DraftedEvent };
export const NAMED_IN_EVENT: EventOrigin = Object.freeze({ actor: {} });

export function draftEvent(
  event: ServiceEvent,
  origin: EventOrigin,
  instance: string,
  redactor: Redactor,
): DraftedEvent {
  const log = new EventLog({
    instance,
    redactor,
    hashSession: () => undefined,
    store: async () => {},
    warn: () => {},
  });
  return log.draft(event, origin === NAMED_IN_EVENT ? undefined : origin);
}

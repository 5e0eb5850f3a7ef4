import { EventLog } from "../event/event-log.ts";
import type { Keyring } from "../format/keys.ts";
import type { Recorder } from "./recorder.ts";

export function setUpEvents(recorder: Recorder, keys: () => Keyring): EventLog {
  return new EventLog({
    instance: recorder.settings.instance,
    redactor: recorder.redactor,
    warn: recorder.warn,
    store: (draft) => recorder.store(draft),
    storeIn: (tx, draft) => recorder.storeIn(tx, draft),
    hashSession(sessionId) {
      try {
        return keys().current.sessionRef(sessionId);
      } catch {
        // Delivery reports a key that cannot be read. The record goes on without its session.
        return undefined;
      }
    },
  });
}

import type { EventLog } from "../event/event-log.ts";
import type { Gate } from "../gate/gate.ts";
import type { ClientFinder } from "../policy/client-address.ts";
import type { CallerReaders, Framework } from "./framework.ts";
import type { OpenRequests } from "./open-requests.ts";
import type { RecordSetup, SetFields } from "./request-record.ts";

/** What recording requests needs from an adapter and from a service. */
export interface AuditorSettings<Context>
  extends CallerReaders<Context>,
    Omit<RecordSetup, "missingPrincipal"> {
  framework: Framework<Context>;
  events: EventLog;
  requests: OpenRequests;
  gate: Pick<Gate, "admit">;
  gateTimeoutMs: number;
}

/** What all the requests of one mounted adapter share. */
export interface Setup<Context> extends AuditorSettings<Context>, RecordSetup {
  /** Absent without `trustProxy`. */
  findClient: ClientFinder | undefined;
  setFields: SetFields;
}

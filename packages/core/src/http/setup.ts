import type { Gate } from "../gate/gate.ts";
import type { ClientFinder } from "../policy/client-address.ts";
import type { Recorder } from "../service/recorder.ts";
import type { AuditService } from "../service/service.ts";
import type { Framework, IdReader } from "./framework.ts";

/** What all the requests of one mounted adapter share. */
export interface Setup<Context> {
  service: AuditService;
  recorder: Recorder;
  gate: Gate;
  framework: Framework<Context>;
  principal: IdReader<Context>;
  tenant: IdReader<Context>;
  /** Absent without `trustProxy`. */
  findClient: ClientFinder | undefined;
}

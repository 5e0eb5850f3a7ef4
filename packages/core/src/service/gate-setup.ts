import { type AuditError, notAvailable } from "../base/errors.ts";
import { closedError } from "../delivery/delivery.ts";
import { Gate } from "../gate/gate.ts";
import { ExecutionOwner } from "../gate/owner.ts";
import type { Store } from "../ports/store.ts";
import { errorFacts } from "../redaction/error-facts.ts";
import type { Recorder } from "./recorder.ts";

export function needsStore(what: string): AuditError {
  return notAvailable(`${what} needs a store, and this sink is write-only. Use sqliteSink or postgresSink.`, {
    reason: "unsupported_sink",
  });
}

export function setUpGate(
  recorder: Recorder,
  store: Store | undefined,
): { owner: ExecutionOwner; gate: Gate } {
  const { settings, delivery, redactor, warn } = recorder;
  const { capacity, allocateRef } = settings.gate;

  async function settledStore(): Promise<Store> {
    if (!store) throw needsStore("Reading executions");
    if (recorder.isClosed) throw closedError();
    await recorder.settle();
    return store;
  }

  const owner = new ExecutionOwner({
    instance: settings.instance,
    allocateRef,
    submit: (request) => (store ? delivery.submit(request) : Promise.resolve("unavailable")),
    readExecutions: async (refs) => (await settledStore()).reader.executions(settings.instance, refs),
    listIncomplete: async () => (await settledStore()).reader.incomplete(settings.instance),
  });
  const gate = new Gate({
    owner,
    capacity,
    warn,
    findObstacle: () => (recorder.isClosed ? closedError() : store ? undefined : needsStore("An execution")),
    failure: () => delivery.failure,
    codeOf(error) {
      const { type, code = type } = errorFacts(error, redactor);
      return code;
    },
  });
  return { owner, gate };
}

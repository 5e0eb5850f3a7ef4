import { randomUUID } from "node:crypto";
import type { AuditService, ExecutionRef } from "@sealtrail/core";
import { assert } from "../assert.ts";
import { type Cases, times } from "./fixture.ts";

export const PAYOUT = { principal_ref: "u1", operation_id: "payout.create", access: "write" } as const;

async function anchored({ executions }: AuditService): Promise<ExecutionRef> {
  const { decision, instance, audit_ref } = await executions.anchor(PAYOUT);
  assert.equal(decision, "allow");
  return { instance, audit_ref: audit_ref as string };
}

export const executions: Cases = {
  async "commits the anchor before dispatch, and the final observation after it"(store) {
    const service = store.service();
    const { audit_ref, audit_status, result } = await service.execute(PAYOUT, () =>
      store.trail.reader.incomplete(),
    );
    assert.equal(audit_status, "complete");
    assert.deepEqual(
      result.map((execution) => [execution.audit_ref, execution.state]),
      [[audit_ref, "Anchored"]],
    );
    assert.deepEqual(await store.trail.reader.incomplete(), []);
    const { records } = await service.query({ kind: "execution", audit_ref });
    assert.deepEqual(
      records.map(({ execution }) => execution?.step),
      ["final", "anchor"],
    );
    assert.deepEqual((await service.query()).records, []);
    await store.assertVerifies();
  },

  async "lets a later process find and finish what an earlier one left"(store) {
    const earlier = store.service();
    const refs = [await anchored(earlier), await anchored(earlier)] as const;
    await earlier.close();
    const { executions: later } = store.service();
    const listed = async (): Promise<string[]> =>
      (await later.listIncomplete()).map(({ audit_ref }) => audit_ref);
    assert.deepEqual(
      await listed(),
      refs.map(({ audit_ref }) => audit_ref),
    );
    await later.appendFinal(refs[0], { observation_id: randomUUID(), outcome: "unknown" });
    assert.deepEqual(await listed(), [refs[1].audit_ref]);
    const found = await later.resolve(refs[0]);
    assert.equal(found.answer === "found" && found.record.final?.outcome, "unknown");
  },

  async "takes one final observation, whichever process is first"(store) {
    const services = [store.service(), store.service()] as const;
    const ref = await anchored(services[0]);
    const observations = services.map(() => ({ observation_id: randomUUID(), outcome: "success" as const }));
    const answer = async (index: number): Promise<string> =>
      (
        await services[index as 0].executions.appendFinal(
          ref,
          observations[index] as (typeof observations)[0],
        )
      ).answer;
    assert.deepEqual((await Promise.all(times(2, answer))).sort(), ["FinalAppended", "FinalConflict"]);
    assert.deepEqual((await Promise.all(times(2, answer))).sort(), ["FinalConflict", "FinalRepeated"]);
    await store.assertVerifies();
  },

  async "gives every step its anchor's tenant, whichever process adds it"(store) {
    const [first, second] = [store.service(), store.service()];
    const { instance, audit_ref } = await first.executions.anchor({ ...PAYOUT, tenant_id: "t1" });
    const ref = { instance, audit_ref: audit_ref as string };
    await second.executions.linkAttempt(ref, { id: "attempt", instance });
    await first.executions.appendFinal(ref, { observation_id: randomUUID(), outcome: "success" });
    const { records } = await first.query({ kind: "execution", tenant_id: "t1" });
    assert.deepEqual(
      records.map(({ execution }) => execution?.step),
      ["final", "link", "anchor"],
    );
    assert.equal(
      (await second.executions.linkAttempt(ref, { id: "attempt", instance })).answer,
      "AuditStateConflict",
    );
    await store.assertVerifies();
  },

  async "links one attempt, once"(store) {
    const service = store.service();
    const ref = await anchored(service);
    const answers: string[] = [];
    for (const id of ["first", "first", "second"]) {
      answers.push((await service.executions.linkAttempt(ref, { id, instance: ref.instance })).answer);
    }
    assert.deepEqual(answers, ["AttemptLinked", "AttemptLinkRepeated", "AttemptLinkConflict"]);
  },

  async "keeps one ref apart in two instances, and refuses it twice in one"(store) {
    const serviceOf = (instance: string): AuditService =>
      store.service({ instance, gate: { allocateRef: () => "same" } });
    await serviceOf("a").execute(PAYOUT, () => {});
    await anchored(serviceOf("b"));
    assert.deepEqual(
      (await store.trail.reader.incomplete()).map(({ instance }) => instance),
      ["b"],
    );
    assert.notEqual((await serviceOf("a").executions.anchor(PAYOUT)).decision, "allow");
    assert.deepEqual(await store.service().executions.resolve({ instance: "default", audit_ref: "same" }), {
      answer: "absent",
    });
  },

  async "shares an instance's capacity among its processes, and across a restart"(store) {
    const gate = { capacity: 10 };
    let dispatched = 0;
    const refusals: unknown[] = [];
    await Promise.all(
      times(3, async () => {
        const service = store.service({ gate });
        for (let n = 0; n < 6; n++)
          await service.execute(PAYOUT, () => dispatched++).catch(({ reason }) => refusals.push(reason));
        await service.close();
      }),
    );
    assert.deepEqual({ dispatched, refusals }, { dispatched: 10, refusals: times(8, () => "capacity") });
    const restarted = store.service({ gate });
    assert.equal((await restarted.executions.anchor(PAYOUT)).decision, "capacity");
    assert.deepEqual(restarted.health().gate, { capacity: 10, used: 10 });
    await anchored(store.service({ gate, instance: "other" }));
    await store.assertVerifies();
  },
};

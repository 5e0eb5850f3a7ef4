import { eraseSubject, exportSubject, takeCheckpoint, verifyStore } from "@sealtrail/core/internal";
import { assert } from "../assert.ts";
import { PAYOUT } from "./executions.ts";
import { actionsOf, type Cases, draftOf, type Facts, times } from "./fixture.ts";

const SUBJECT = "the-subject";

const RECORDS: Facts[] = [
  {
    action: "own",
    principal_id: SUBJECT,
    request_id: `${SUBJECT}-request`,
    trace_id: "7ace",
    path: `/${SUBJECT}`,
  },
  { action: "about", principal_id: "admin", target: { type: "user", id: SUBJECT }, details: "a note" },
  { action: "other", principal_id: "admin", details: "unrelated" },
];

export const erasure: Cases = {
  async "exports the subject's records, without those who acted on them"(store) {
    await store.write(RECORDS);
    const { records } = await exportSubject(store.trail, SUBJECT);
    assert.deepEqual(
      records.map(({ action, principal_id }) => [action, principal_id]),
      [
        ["own", SUBJECT],
        ["about", undefined],
      ],
    );
  },

  async "erases the subject's parts, and the chain and a checkpoint still hold"(store) {
    await store.write(RECORDS);
    const checkpoint = await takeCheckpoint(store.trail);
    assert.deepEqual(await eraseSubject(store.trail, SUBJECT), {
      erased: 2,
      as_principal: 1,
      as_target: 1,
      executions_kept: 0,
    });
    const records = await store.records();
    assert.ok(!JSON.stringify(records).includes(SUBJECT));
    assert.deepEqual(
      records.map(({ principal_id, details, system, action }) => (system ? action : [principal_id, details])),
      ["audit.erased", [undefined, undefined], ["admin", undefined], ["admin", "unrelated"]],
    );
    for (const filter of [
      { principal_id: SUBJECT },
      { target: { id: SUBJECT } },
      { request_id: `${SUBJECT}-request` },
      { trace_id: "7ace" },
    ]) {
      assert.deepEqual((await store.trail.query(filter)).records, []);
    }
    assert.deepEqual((await verifyStore(store.trail, { checkpoint })).problems, []);
    assert.equal((await eraseSubject(store.trail, SUBJECT)).erased, 0);
  },

  async "erases many records in every instance, and keeps executions"(store) {
    await store.write(times(900, () => ({ principal_id: SUBJECT })));
    const service = store.service({ instance: "other" });
    await service.execute({ ...PAYOUT, principal_ref: SUBJECT }, () =>
      service.log({ action: "own", principal_id: SUBJECT }),
    );
    assert.deepEqual(await service.eraseGDPRData(SUBJECT), {
      erased: 901,
      as_principal: 901,
      as_target: 0,
      executions_kept: 1,
    });
    assert.equal(
      (await service.query({ principal_id: SUBJECT, kind: ["event", "execution"] })).records.length,
      1,
    );
    await store.assertVerifies();
  },

  async "erases in one tenant, and refuses to guess between two"(store) {
    await store.write(["t1", "t2"].map((tenant_id) => ({ tenant_id, principal_id: SUBJECT })));
    await assert.rejects(eraseSubject(store.trail, SUBJECT), { reason: "ambiguous_subject" });
    await eraseSubject(store.trail, { id: SUBJECT, tenant_id: "t1" });
    assert.deepEqual(
      (await store.trail.query({ principal_id: SUBJECT })).records.map(({ tenant_id }) => tenant_id),
      ["t2"],
    );
  },

  async "erases on arrival what was made before the erasure, and nothing newer"(store) {
    const late = RECORDS.map((facts) => draftOf({ ...facts, at: Date.now() - 1000 }));
    await store.commit([]);
    await eraseSubject(store.trail, SUBJECT);
    await store.commit(late, true);
    const records = await store.records();
    assert.deepEqual(
      records.filter(({ kind }) => kind === "event").map(({ action, erased }) => [action, erased]),
      [
        ["own", ["actor", "content"]],
        ["about", ["content"]],
        ["other", undefined],
      ],
    );
    assert.ok(!JSON.stringify(records).includes(SUBJECT));
    await store.write([{ action: "returned", principal_id: SUBJECT, at: Date.now() + 1000 }]);
    assert.deepEqual(actionsOf((await store.trail.query({ principal_id: SUBJECT })).records), ["returned"]);
    await store.assertVerifies();
  },
};

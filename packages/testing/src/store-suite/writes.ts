import { verifyStore } from "@sealtrail/core/internal";
import { assert } from "../assert.ts";
import { actionsOf, type Cases, draftOf, times } from "./fixture.ts";

const ODD_TEXTS = [
  "nul\0inside",
  "nul\0elsewhere",
  "half \ud83d",
  "half \ufffd",
  "whole 😀 é 漢",
  "tab\t, line\r\n\u2028 and \x1b[0m",
  String.raw`\u0000 \\ \N "quoted" 'quoted' {a,b} $1 ? %_`,
  "NULL",
  "Case",
  "case",
  "case ",
  "sha256:0",
  "x".repeat(1500),
];

export const writes: Cases = {
  async "gives back a logged event as it was given"(store) {
    const service = store.service();
    const event = {
      action: "invoice.sent",
      outcome: "failure",
      principal_id: "u1",
      tenant_id: "t1",
      target: { type: "invoice", id: "42" },
      details: { z: [1.5, null, true], a: { big: 2 ** 53 - 1 } },
    } as const;
    await service.log(event);
    const { records } = await store.trail.query();
    assert.deepEqual(records, [{ ...records[0], ...event, kind: "event", chain: "trail:default" }]);
    assert.ok(Object.values(records[0] ?? {}).every((value) => value !== null));
  },

  async "numbers a large batch without a hole"(store) {
    await store.write(times(1200, (n) => ({ details: n })));
    assert.deepEqual(
      (await store.records()).map(({ seq, details }) => [seq, details]),
      times(1200, (n) => [n + 1, n]),
    );
    await store.assertVerifies();
  },

  async "keeps odd text exactly, and finds each by itself"(store) {
    const fieldsOf = (text: string) => ({ principal_id: text, tenant_id: text, action: text, route: text });
    await store.write(
      ODD_TEXTS.map((text) => ({
        ...fieldsOf(text),
        target: { type: text, id: text },
        details: { [text]: text },
      })),
    );
    for (const text of ODD_TEXTS) {
      const filters = Object.entries(fieldsOf(text)).map((entry) => Object.fromEntries([entry]));
      // An identity of that length would have been shortened before it reached the store.
      for (const filter of text.length > 1000 ? [{ action: text }] : [...filters, { target: { id: text } }]) {
        const { records } = await store.trail.query(filter);
        assert.deepEqual(
          records.map(({ details }) => details),
          [{ [text]: text }],
          JSON.stringify(filter),
        );
      }
    }
    await store.assertVerifies();
  },

  async "takes the widest text in every indexed field at once"(store) {
    // Varied, so that no database can compress it under the size limit of an index entry.
    const wide = (seed: number): string =>
      String.fromCharCode(...times(256, (n) => 0x4e00 + (((n + seed) ** 2 * 7919) % 20_000)));
    const [action, route, tenant_id, principal_id, request_id, audit_ref, type = "", id = ""] = times(
      8,
      (n) => wide(n * 300),
    );
    await store.write([
      {
        action,
        route,
        tenant_id,
        principal_id,
        request_id,
        audit_ref,
        target: { type, id },
        details: "é".repeat(15_000),
      },
    ]);
    assert.equal(
      (await store.trail.query({ action, route, tenant_id, target: { type, id } })).records.length,
      1,
    );
    await store.assertVerifies();
  },

  async "stores a resent record once"(store) {
    const drafts = ["a", "b", "c"].map((action) => draftOf({ action }));
    await store.commit(drafts.slice(0, 2));
    await store.commit(drafts, true);
    await store.commit(drafts);
    assert.deepEqual(actionsOf(await store.records()), ["a", "b", "c"]);
  },

  async "keeps nothing of a batch that fails, and goes on"(store) {
    await store.write([{ action: "before" }]);
    await assert.rejects(store.commit([draftOf({ action: "undone" }), "no record"]));
    await store.write([{ action: "after" }]);
    assert.deepEqual(actionsOf(await store.records()), ["before", "after"]);
    await store.assertVerifies();
  },

  async "continues the chain after a restart"(store) {
    for (const action of ["first", "second"]) {
      const service = store.service();
      service.log({ action });
      assert.deepEqual(await service.close(), { spooled: 0, lost: 0 });
    }
    assert.deepEqual(actionsOf((await store.trail.query()).records), ["second", "first"]);
    assert.deepEqual((await verifyStore(store.trail)).unstopped_runs, []);
    await store.assertVerifies();
  },

  async "stores one event for each idempotency key and tenant"(store) {
    const event = { action: "paid", idempotency_key: "message-1" };
    await Promise.all(times(3, () => store.service().log(event)));
    await store.write([event, { ...event, tenant_id: "t1" }, { ...event, tenant_id: "t1" }]);
    assert.deepEqual(
      (await store.trail.query()).records.map(({ tenant_id }) => tenant_id),
      ["t1", undefined],
    );
    await store.assertVerifies();
  },

  async "adds no chains for processes that follow killed ones"(store) {
    // None of them is closed, so none says that it has stopped.
    for (let n = 0; n < 6; n++) await store.service().log({ action: "started" });
    assert.equal((await store.trail.reader.chains()).length, 1);
  },

  async "gives services that write together a chain each, at most"(store) {
    await Promise.all(
      times(3, async (index) => {
        const service = store.service();
        for (let n = 0; n < 10; n++) await service.log({ action: `from.${index}.${n}` });
      }),
    );
    assert.equal(new Set(actionsOf((await store.trail.query()).records)).size, 30);
    assert.ok((await store.trail.reader.chains()).length <= 3);
    await store.assertVerifies();
  },

  async "gives each instance a chain of its own, listed by their bytes"(store) {
    const instances = ["B", "a", "a'; ?", "a_b", "é"];
    for (const instance of instances.toReversed()) await store.service({ instance }).log({ action: "one" });
    assert.deepEqual(
      (await store.trail.reader.chains()).map(({ chain, first_seq }) => [chain, first_seq]),
      instances.map((instance) => [`trail:${instance}`, 1]),
    );
    await store.assertVerifies();
  },

  async "is not created by a tool"(store) {
    await assert.rejects(store.trail.query(), { reason: "no_store" });
    await assert.rejects(store.trail.ledger.saveState({ name: "value" }), { reason: "no_store" });
    await assert.rejects(verifyStore(store.trail), { reason: "no_store" });
  },
};

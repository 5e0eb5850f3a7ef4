import fc from "fast-check";
import { expect, it } from "vitest";
import { FILTER_NAMES } from "../../packages/portal/src/protocol.ts";
import { scratchService } from "../support/scratch.ts";
import { ADMIN, portalOver, request } from "./portal.ts";

const FIELDS =
  "kind outcome action method route status tenant_id principal_id via_id session_ref ip path target headers".split(
    " ",
  );
const SEAL = /"(chain|seq|prev_hash|hash|mac|key_id|\w+_salt|\w+_digest)"/;

/** Every text that `acme` must not learn holds `zz`. The ids `u_1` and `doc_1` are in both tenants. */
async function fill(service) {
  const target = (id, name) => ({ type: "doc", id, name });
  const hidden = { agent: "zz-header", note: "zz-body", ip: "198.51.100.7" };
  const principal = {
    ...ADMIN,
    session: "agent",
    via: { id: "zz-agent", type: "support", name: "zz Agent" },
  };
  await request(service, { tenant: "acme", principal, ...hidden }, (audit) => {
    audit.set({ action: "doc.shared", target: target("doc_1", "Plan") });
    audit.log({ action: "mail.sent", outcome: "failure" });
  });
  await request(service, { tenant: "acme", principal, path: "/things/zz-unnamed", ...hidden }, (audit) =>
    audit.log({ action: "doc.read", target: target("doc_2") }),
  );
  await service.execute(
    { principal_ref: "u_1", operation_id: "zz-pay", access: "write", tenant_id: "acme" },
    () => {},
  );
  for (const tenant of ["zz-globex", "ACME", "acme ", undefined]) {
    const other = {
      tenant,
      principal: { id: "u_1", name: "zz Dave", session: "s" },
      path: "/things/zz-1",
      ip: "198.51.100.1",
    };
    await request(service, other, (audit) => {
      audit.set({ action: "doc.shared", target: target("doc_1", "zz Plan") });
      audit.log({ action: "zz.done", outcome: "denied", targets: [target("zz-doc")] });
    });
  }
  await service.flush();
  return (await service.query({ kind: ["request", "event", "execution", "system"], limit: 1000 })).records;
}

it("never gives another tenant's record, count or suggestion, nor a hidden field", {
  timeout: 120_000,
}, async () => {
  const { service } = scratchService({ recordRequestBody: true });
  const all = await fill(service);
  const own = all.filter(({ tenant_id, action }) => tenant_id === "acme" && /^(doc|mail)\./.test(action));
  expect(own).toHaveLength(3);
  const { send } = await portalOver(service);
  const asOf = Date.now();

  const cursors = [
    (await service.feed({ limit: 1 })).cursor,
    (await service.forTenant("zz-globex").feed({ limit: 1 })).cursor,
  ];
  const stored = (name) => [
    ...new Set(
      all
        .map((record) => record[name])
        .filter(Boolean)
        .map(String),
    ),
  ];
  const known = {
    text: [
      "zz",
      "ZZ-",
      "zz-body",
      "zz-header",
      "zz agent",
      "198.51",
      "doc",
      "u_1",
      "%",
      ...stored("hash").slice(0, 3),
    ],
    via_id: ["zz-agent"],
    target_id: ["doc_1", "zz-doc"],
    target_type: ["doc"],
    action_prefix: ["zz", "doc", "POST", "audit."],
    kind: [...stored("kind"), "all", "event,execution"],
    since: ["1h"],
    until: ["2999-01-01"],
    cursor: stored("id"),
    after: cursors,
  };
  const parameter = fc
    .constantFrom(...FILTER_NAMES, "text", "text", "id")
    .chain((name) => fc.tuple(fc.constant(name), fc.constantFrom(...(known[name] ?? stored(name)), "acme")));
  const oneOf = (name, values) => fc.constantFrom(...values).map((value) => [[name, value]]);
  const nothing = fc.constant([]);
  const call = fc.oneof(
    fc.tuple(fc.constant("records"), fc.oneof(nothing, oneOf("cursor", known.cursor))),
    fc.tuple(fc.constant("feed"), fc.oneof(nothing, nothing, oneOf("after", cursors))),
    fc.tuple(fc.constant("record"), oneOf("id", stored("id"))),
    fc.tuple(fc.constant("activity"), nothing),
    fc.tuple(fc.constant("values"), oneOf("field", FIELDS)),
    fc.tuple(fc.constant("export"), oneOf("format", ["csv", "ndjson", "ocsf", "ecs", "proof"])),
  );
  const foreignIds = all.filter(
    (record) => !own.includes(record) && !own.some(({ parent_id }) => parent_id === record.id),
  );
  let answered = 0;

  await fc.assert(
    fc.asyncProperty(call, fc.array(parameter, { maxLength: 2 }), async ([endpoint, extra], filters) => {
      // The bound keeps the portal's own `audit.read` events out of the counts.
      const params = new URLSearchParams([...extra, ...filters, ["as_of", asOf]]);
      const { status, body } = await send(`/api/${endpoint}?${params}`);
      expect([200, 400, 403]).toContain(status);
      // A feed's cursor is random text.
      const text = body.replace(/"cursor":"[\w-]{60,}"/, "");
      expect(text).not.toMatch(/zz|198\.51\.100/i);
      expect(text).not.toMatch(SEAL);
      for (const { id } of foreignIds) expect(text).not.toContain(id);
      if (status !== 200 || endpoint === "export") return;
      answered++;

      const answer = JSON.parse(body);
      const counted =
        answer.total ?? answer.records?.length ?? answer.reduce((sum, { count }) => sum + count, 0);
      const asksForHidden =
        endpoint !== "record" && filters.some(([, value]) => /zz|198\.51|^[\da-f]{64}$/i.test(value));
      const isEitherOr = params.getAll("action").length > 1;
      expect(counted).toBeLessThanOrEqual(asksForHidden && !isEitherOr ? 0 : own.length);
    }),
    { seed: 17, numRuns: 600 },
  );
  expect(answered).toBeGreaterThan(200);
});

it("shows a support agent's address, session and headers only with via", async () => {
  const { service } = scratchService();
  const { ip, session_ref } = (await fill(service)).find(({ action }) => action === "mail.sent");
  const hiding = await portalOver(service, { grant: { fields: ["headers"] } });
  const showing = await portalOver(service, { grant: { fields: ["headers", "via"] } });
  const agent = new RegExp(`${ip}|${session_ref}|zz-header`);
  for (const path of [
    "records",
    `feed?ip=${ip}`,
    `records?session_ref=${session_ref}`,
    "values?field=ip",
    "values?field=session_ref",
    ...["csv", "ndjson", "ocsf", "ecs"].map((format) => `export?format=${format}`),
  ]) {
    expect((await showing.send(`/api/${path}`)).body, path).toMatch(agent);
    const { status, body } = await hiding.send(`/api/${path}`);
    expect(status).toBe(200);
    expect(body, path).not.toMatch(agent);
  }
  for (const filter of [`ip=${ip}`, `text=${ip}`, `session_ref=${session_ref}`])
    expect((await hiding.api(`records?${filter}`)).records).toEqual([]);
});

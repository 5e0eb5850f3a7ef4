import assert from "node:assert/strict";
import { test } from "node:test";
import { scratchFolder, sealtrail, start, waitFor } from "./processes.js";

const PERMISSIONS = ["--allow-env", "--allow-read", "--allow-write"];
const RUNTIMES = {
  Bun: { command: ["bun", "--port=0"], endsWith: [null, "SIGTERM"] },
  // `deno serve` handles the signal itself.
  Deno: {
    command: ["deno", "serve", "--no-lock", "--host=127.0.0.1", "--port=0", ...PERMISSIONS],
    endsWith: [0, null],
  },
};
const EACH = 50;

async function send(url, init) {
  const response = await fetch(url, init);
  return { status: response.status, text: await response.text(), ref: response.headers.get("audit-ref") };
}

function assertEach(records, count, expected) {
  const picked = records.map((record) => Object.keys(expected).map((name) => [name, record[name]]));
  assert.deepEqual(picked.map(Object.fromEntries), Array(count).fill(expected));
}

for (const [name, { command, endsWith }] of Object.entries(RUNTIMES)) {
  test(`${name} observes and gates on the default store`, async (t) => {
    const env = { SEALTRAIL_DIR: scratchFolder(t) };
    const server = start(t, [...command, "apps/server.js"], env);
    const [origin] = await waitFor(
      () => server.output.match(/http:\/\/127\.0\.0\.1:\d+/),
      () => server.output,
    );
    const many = (path, init) => Promise.all(Array.from({ length: EACH }, () => send(origin + path, init)));

    const payouts = await many("/payouts", { method: "POST" });
    assert.deepEqual([...new Set(payouts.map(({ status }) => status))], [201], server.output);
    assert.equal((await send(`${origin}/stream`)).text, "onetwo");
    assertEach(await many("/users/42?token=secret"), EACH, { status: 200, text: "é" });
    // With the last records still queued.
    server.child.kill("SIGTERM");
    assert.deepEqual(await server.ended, endsWith, server.output);
    assert.equal(server.output.match(/\[sealtrail\]/g).length, 1, server.output);

    const query = (...filter) => sealtrail(["query", "--all", ...filter], { env });
    const caller = { principal_id: "u_1", ip: "127.0.0.1", outcome: "success" };
    assertEach(query("--route", "/users/:id"), EACH, {
      ...caller,
      status: 200,
      response_size: 2,
      query: { token: "[REDACTED]" },
    });
    assertEach(query("--kind", "event"), EACH, { ...caller, action: "user.viewed" });
    assertEach(query("--route", "/stream"), 1, { ...caller, response_size: 6 });
    const refs = query("--route", "/payouts").map(({ audit_ref }) => audit_ref);
    assert.deepEqual(refs.sort(), payouts.map(({ ref }) => ref).sort());
    // An anchor and a final observation each.
    assert.equal(query("--kind", "execution").length, 2 * EACH);
    assert.deepEqual(
      query("--kind", "system").map(({ action }) => action),
      ["audit.stopped", "audit.started"],
    );
    assertEach(sealtrail(["verify"], { env }), 1, { ok: true, checked: 5 * EACH + 3 });
  });
}

import { assert } from "../assert.ts";
import type { Answer, Call } from "./app.ts";
import { assertFields, type Cases, route, X } from "./fixture.ts";

const MASK = "[REDACTED]";
const JSON_TYPE = { "content-type": "application/json" };

const reads = route("POST /in", async (call: Call): Promise<Answer> => {
  await call.json();
  return {};
});

export const leaks: Cases = {
  async "secret names are masked in any spelling, and look-alikes are kept"(fixture) {
    const options = { recordRequestBody: true, redactBodyFields: ["tax_id"] };
    const { client, trail } = await fixture.audited([reads], options);
    const names = [
      "accessToken",
      "ACCESS_TOKEN",
      "client-secret",
      "newPassword",
      "apiKey",
      "privateKey",
      "TaxId",
    ];
    const body = (value: string): object => ({
      ...Object.fromEntries(names.map((name) => [name, value])),
      author: "u_a",
      tokenCount: 3,
    });
    await client.send("POST /in", { json: body(X) });
    assertFields(await trail.record(), { body: body(MASK) });
    await trail.assertAbsent(X);
  },

  async "odd and deep bodies neither leak nor throw"(fixture) {
    const { client, trail } = await fixture.audited([reads], { recordRequestBody: true });
    const bodies = [
      `${'{"a":'.repeat(40)}{"password":"${X}"}${"}".repeat(40)}`,
      `${"[".repeat(5000)}{"token":"${X}"}${"]".repeat(5000)}`,
      `[{"password":"${X}"}]`,
      `"sk_live_${X}"`,
      "null",
      `{"note":"${X}`,
    ];
    for (const body of bodies) await client.send("POST /in", { body, headers: JSON_TYPE });
    const records = await trail.records(bodies.length);
    for (const record of records.slice(0, 2)) assert.match(JSON.stringify(record.body), /\[TRUNCATED\]/);
    assertFields(records[2], { body: [{ password: MASK }] });
    assertFields(records[5], { body: { type: "application/json", size: bodies[5]?.length } });
    await trail.assertAbsent(X);
  },

  async "text, multipart and binary bodies give only their type and size"(fixture) {
    const { client, trail } = await fixture.audited([route("POST /in")], { recordRequestBody: true });
    const types = ["text/plain", "multipart/form-data", "application/octet-stream"];
    for (const type of types)
      await client.send("POST /in", { body: X, headers: { "content-type": `${type}; boundary=b` } });
    assert.deepEqual(
      (await trail.records(3)).map(({ body }) => body),
      types.map((type) => ({ type, size: X.length })),
    );
    await trail.assertAbsent(X);
  },

  async "no body is recorded by default"(fixture) {
    const { client, trail } = await fixture.audited([reads]);
    await client.send("POST /in", { json: { note: X } });
    assertFields(await trail.record(), { body: undefined });
    await trail.assertAbsent(X);
  },

  async "secrets are masked by shape under harmless names, in linear time"(fixture) {
    const { client, trail } = await fixture.audited([reads], { recordRequestBody: true });
    const json = {
      a: `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.${X}`,
      b: `Bearer ${X}`,
      c: `sk_live_${X}`,
      d: `-----BEGIN PRIVATE KEY-----\n${X}\n-----END PRIVATE KEY-----`,
      e: "4242 4242 4242 4242",
      f: JSON.stringify({ password: X }),
      g: "eyJ".repeat(33_000),
    };
    await client.send("POST /in", { json, headers: { "x-request-id": json.c } });
    assert.deepEqual(Object.keys((await trail.record()).body as object), Object.keys(json));
    await trail.assertAbsent(X, json.e);
  },

  async "secret query parameters are masked, and no raw URL is stored"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /a")]);
    await client.send(`GET /a?t%6Fken=${X}&token=${X}&user[password]=${X}&X-Amz-Signature=${X}&page=2`);
    await client.send(`GET http://u_a:${X}@api.example/a#${X}`);
    const query = { token: [MASK, MASK], "user[password]": MASK, "X-Amz-Signature": MASK, page: "2" };
    assertFields((await trail.records(2))[0], { path: "/a", query });
    await trail.assertAbsent(X);
  },

  async "URLs in a Referer and in details lose their secrets"(fixture) {
    const handle = ({ audit }: Call): Answer => {
      audit.set({ details: { database: `postgres://app:${X}@db.example/main` } });
      return {};
    };
    const { client, trail } = await fixture.audited([route("GET /a", handle)]);
    await client.send("GET /a", { headers: { referer: `https://app.example/reset?token=${X}#${X}` } });
    assert.match(
      JSON.stringify(await trail.record()),
      /app\.example\/reset.*db\.example|db\.example.*app\.example\/reset/,
    );
    await trail.assertAbsent(X);
  },

  async "a secret route parameter is masked, also in a mount and when the handler fails"(fixture) {
    const { client, trail } = await fixture.audited([
      route("POST /invites/:token/accept"),
      route("POST /use", () => Promise.reject(new Error()), { mount: "/resets/:token" }),
    ]);
    for (const path of [`/invites/${X}/accept`, `/resets/${X}/use`]) await client.send(`POST ${path}`);
    assert.deepEqual(
      (await trail.records(2)).map(({ path }) => path),
      [`/invites/${MASK}/accept`, `/resets/${MASK}/use`],
    );
    await trail.assertAbsent(X);
  },

  async "a route's secret parameter is masked wherever its path appears"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /a"), route("POST /shared/:token")]);
    const path = `/shared/${X}`;
    // Not every framework can list a route before its first request.
    await client.send("POST /shared/first");
    await client.send(`GET /a?next=${encodeURIComponent(path)}`, {
      headers: { referer: `https://app.example${path}` },
    });
    await client.send(`DELETE ${path}`);
    await client.send(`POST ${path}/below`);
    const [, linked, otherMethod, below] = await trail.records(4);
    assertFields(linked, { query: { next: `/shared/${MASK}` } });
    assertFields(linked?.headers, { referer: `https://app.example/shared/${MASK}` });
    assertFields(otherMethod, { path: `/shared/${MASK}` });
    assertFields(below, { path: `/shared/${MASK}/below` });
    await trail.assertAbsent(X);
  },

  async "the credential in a reset, verification or invitation link is masked, whatever the route calls it"(
    fixture,
  ) {
    const { client, trail } = await fixture.audited([
      route("GET /verify-email/:code"),
      route("GET /invite/:key"),
    ]);
    const links = ["/verify-email", "/invite", "/api/auth/reset-password"];
    for (const link of links) await client.send(`GET ${link}/${X}`);
    assert.deepEqual(
      (await trail.records(3)).map(({ path }) => path),
      links.map((link) => `${link}/${MASK}`),
    );
  },

  async "keepFields and keepQueryParams exempt names, and not values that are secret by shape"(fixture) {
    const options = { recordRequestBody: true, keepFields: ["token"], keepQueryParams: ["state"] };
    const { client, trail } = await fixture.audited([reads], options);
    await client.send("POST /in?state=CA", { json: [{ token: "ETH" }, { token: `sk_live_${X}` }] });
    assertFields(await trail.record(), { query: { state: "CA" }, body: [{ token: "ETH" }, { token: MASK }] });
  },

  async "redactPaths covers a request that is refused before routing"(fixture) {
    const path = "/invites/:token/accept";
    const { client, trail } = await fixture.audited([route(`POST ${path}`)], { redactPaths: [path] });
    await client.send(`POST /invites/${X}/accept`, { headers: { "x-refuse": "429" } });
    await client.send(`GET /invites/${X}/accept`);
    for (const record of await trail.records(2)) assertFields(record, { path: `/invites/${MASK}/accept` });
    await trail.assertAbsent(X);
  },

  async "an error gives its class and code, and never its message or cause"(fixture) {
    const error = Object.assign(new TypeError(X, { cause: new Error(X) }), { code: "ECONNREFUSED" });
    const { client, trail } = await fixture.audited([
      route("GET /a", () => Promise.reject(error), { gates: [{}] }),
    ]);
    await client.send("GET /a", { user: "u_a" });
    assertFields(await trail.record(), { error: { type: "TypeError", code: "ECONNREFUSED" } });
    await trail.assertAbsent(X);
  },

  async "a header that is not known to be harmless keeps only its name"(fixture) {
    const { client, trail } = await fixture.audited([route("GET /a")]);
    const names = [
      "authorization",
      "cookie",
      "x-amz-security-token",
      "sec-websocket-protocol",
      "x-never-seen",
    ];
    await client.send("GET /a", { headers: Object.fromEntries(names.map((name) => [name, X])) });
    assertFields((await trail.record()).headers, Object.fromEntries(names.map((name) => [name, MASK])));
    await trail.assertAbsent(X);
  },
};

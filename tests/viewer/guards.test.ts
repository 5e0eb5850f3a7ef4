import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startViewer } from "../../packages/cli/src/viewer/server.ts";
import { scratchService } from "../support/scratch.ts";
import { viewerOver } from "./viewer.ts";

const ENDPOINTS = [
  "records",
  "record",
  "activity",
  "values",
  "status",
  "verify",
  "ticket",
  "feed",
  "export",
  "notices",
];

async function setUp() {
  const { service, path } = scratchService();
  await service.log({ action: "vault.opened", principal_id: "u_1042" });
  return viewerOver(path);
}

describe("the viewer's guards", () => {
  it("listens on loopback, with a new token each time", async () => {
    const [one, other] = [await setUp(), await setUp()];
    expect(one.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{43}$/);
    expect(other.token).not.toBe(one.token);
    const { libuv } = process.report.getReport();
    const bound = libuv.filter((handle) => handle.localEndpoint?.port === Number(one.port));
    expect(bound.map(({ localEndpoint }) => localEndpoint.ip4)).toEqual(["127.0.0.1"]);
  });

  it("gives no data without the token in its header", async () => {
    const { send, token } = await setUp();
    const attempts = [
      {},
      { authorization: "Bearer " },
      { authorization: `Bearer ${token.slice(0, -1)}` },
      { authorization: `Bearer ${token}x` },
      { authorization: `Bearer ${"é".repeat(token.length)}` },
      { cookie: `token=${token}` },
    ];
    for (const path of [...ENDPOINTS.map((name) => `/api/${name}`), "/api/download", "/other"]) {
      for (const headers of attempts) {
        const { status } = await send(`${path}?token=${token}&ticket=${token}`, { headers });
        expect(status, `${path} ${JSON.stringify(headers)}`).toBe(401);
      }
    }
    expect((await send("/api/records")).body).toContain("u_1042");
  });

  it("serves the page without a token, and nothing of the store in it", async () => {
    const { send, token } = await setUp();
    for (const path of ["/", "/?asset=page.js", "/?asset=page.css", "/?asset=icon.svg"]) {
      const { status, body } = await send(path, { headers: {} });
      expect(status).toBe(200);
      for (const secret of [token, "u_1042", "test store"]) expect(body).not.toContain(secret);
    }
  });

  it("refuses any Host but loopback, even with the token", async () => {
    const { send, token, port } = await setUp();
    const statusWith = async (host, path) =>
      (await send(path, { headers: { host, authorization: `Bearer ${token}` } })).status;
    for (const path of ["/", "/api/records"]) {
      for (const host of ["rebound.example", "127.0.0.1.example", "localhost.example", "a@localhost"]) {
        expect(await statusWith(`${host}:${port}`, path), host).toBe(403);
      }
      for (const host of [`localhost:${port}`, `127.0.0.1:${port}`, "localhost:9000"]) {
        expect(await statusWith(host, path), host).toBe(200);
      }
    }
  });

  it("takes GET alone, and allows no other origin", async () => {
    const { send } = await setUp();
    for (const method of ["POST", "PUT", "PATCH", "DELETE", "OPTIONS", "HEAD"]) {
      const { status, headers } = await send("/api/records", { method });
      expect([status, headers.allow, headers["access-control-allow-origin"]]).toEqual([
        405,
        "GET",
        undefined,
      ]);
    }
  });

  it("sends its policy with every answer", async () => {
    const { send, api } = await setUp();
    const { ticket } = await api("ticket?format=csv");
    for (const { headers } of [
      await send("/"),
      await send("/api/records"),
      await send("/api/records?status=x"),
      await send("/api/records", { headers: {} }),
      await send("/", { headers: { host: "rebound.example" } }),
      await send(`/api/download?ticket=${ticket}`),
    ]) {
      expect(headers).toMatchObject({
        "cache-control": "no-store",
        "referrer-policy": "no-referrer",
        "x-content-type-options": "nosniff",
      });
      expect(headers["content-security-policy"]).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
      expect(headers["content-security-policy"]).not.toMatch(/unsafe|\*|data:|https?:/);
      expect(headers["set-cookie"]).toBeUndefined();
    }
  });

  it("takes a download's ticket once, for a short time, and for nothing else", async () => {
    const { send, api } = await setUp();
    const statusOf = async (path) => (await send(path, { headers: {} })).status;
    const { ticket } = await api("ticket?format=ndjson");
    expect(await statusOf(`/api/records?ticket=${ticket}`)).toBe(401);
    expect(await statusOf(`/api/download?ticket=${ticket}`)).toBe(200);
    expect(await statusOf(`/api/download?ticket=${ticket}`)).toBe(401);

    vi.useFakeTimers({ toFake: ["setTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    const late = await api("ticket?format=ndjson");
    vi.advanceTimersByTime(30_000);
    expect(await statusOf(`/api/download?ticket=${late.ticket}`)).toBe(401);
  });

  it("has nothing at odd addresses, and lives on", async () => {
    const { send } = await setUp();
    for (const path of ["*", "//", "/%E0%A4", "/../package.json", "/api/constructor", "/api/"]) {
      expect((await send(path)).status, path).toBe(404);
    }

    expect((await send("/api/records")).status).toBe(200);
  });

  it("names a port that is taken, and frees its own on close", async () => {
    const { trail, port, close } = await setUp();
    const again = () => startViewer({ trail, label: "", port: Number(port) });
    await expect(again()).rejects.toThrow(`cannot listen on port ${port}`);
    await close();
    await (await again()).close();
  });
});

import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { Hono } from "hono";

export const KEYS = {
  secretKey: "format-1-fixture-key-after-the-rotation",
  previousKeys: ["format-1-fixture-key-before-rotation"],
};
const AWKWARD = { text: "\0\ud83d\u2028é😀'\"\\", numbers: [1e21, 1e-7, 12.5], "": null };

async function useApp(service, auditHono) {
  const app = new Hono().use(auditHono({ service, principal: () => "u_kept", tenant: () => "acme" }));
  app.get("/users/:id", (c) => c.json({ ok: true }));
  app.get("/broken", () => Promise.reject(new Error("broken")));
  app.onError((_, c) => c.text("", 500));
  for (const path of ["/users/7?page=2", "/broken"])
    await (await app.request(path, { headers: { "x-request-id": "req-1", "user-agent": "curl" } })).text();
}

async function forwardAll(service) {
  const server = createServer((request, response) => request.resume().on("end", () => response.end()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const forwarder = service.forward({ name: "siem", url: `http://127.0.0.1:${server.address().port}` });
  await sleep(1500);
  await forwarder.stop();
  server.close().closeAllConnections();
}

/**
 * Has a release of Sealtrail write a store with two instances, a pruning, a rotation, an erasure, a forwarder's
 * cursor and executions in every state. `prune` runs that release's command. It gives a checkpoint of the end.
 */
export async function writeHistory({ createAuditService, auditHono, sink, prune, ...options }) {
  const start = (more) => createAuditService({ sink: sink(), ...options, ...more });
  const note = (service, principal_id, tenant_id) =>
    service.log({
      action: "invoice.sent",
      principal_id,
      tenant_id,
      target: { type: "invoice", id: `invoice-of-${principal_id}` },
      details: { note: `note-of-${principal_id}`, ...AWKWARD },
    });
  const first = start({ secretKey: KEYS.previousKeys[0] });
  for (let count = 0; count < 3; count++) await note(first, "u_pruned", "acme");
  await sleep(5);
  const before = new Date();
  await sleep(5);
  for (const id of ["u_erased", "u_kept", "u_erased", "u_later", "u_later"]) await note(first, id, "acme");
  await first.execute({ principal_ref: "u_kept", operation_id: "payout.create", access: "write" }, () => {});
  await first.close();

  const service = start(KEYS);
  await useApp(service, auditHono);
  for (let count = 0; count < 3; count++) await note(service, "u_purged", "globex");
  await service.log({
    action: "user.invited",
    principal_id: "u_kept",
    target: { type: "user", id: "u_erased" },
  });
  await service.log({
    action: "text.sent",
    principal_id: "é\0".repeat(100),
    tenant_id: 't"é',
    details: "bare",
  });
  const anchor = (operation_id) =>
    service.executions.anchor({ principal_ref: "u_kept", operation_id, access: "write", tenant_id: "acme" });
  await anchor("report.anchored");
  const { instance, audit_ref } = await anchor("report.linked");
  await service.executions.linkAttempt({ instance, audit_ref }, { id: "attempt-1", instance });
  await service.eraseGDPRData("u_erased");
  await prune(before);
  await forwardAll(service);
  const other = start({ ...KEYS, instance: "jobs" });
  await note(other, "u_later", "acme");
  await other.close();
  await note(service, "u_kept", "acme");
  const checkpoint = options.enableChainIntegrity === false ? undefined : await service.checkpoint();
  await service.close();
  return checkpoint;
}

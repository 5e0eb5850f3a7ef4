import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { listen } from "../support/http.ts";
import { scratchService } from "../support/scratch.ts";
import { actionsOf, twoTenants } from "./portal.ts";

const ORDER = { by: "counsel", reason: "a dispute" };

async function setUp() {
  const { service } = scratchService({ recordRequestBody: true });
  await twoTenants(service);
  return {
    service,
    acme: service.forTenant("acme"),
    customer: service.forTenant("acme", { restricted: true }),
  };
}

describe("forTenant", () => {
  it("needs a tenant", async () => {
    const { service } = scratchService();
    for (const id of [undefined, null, "", {}]) expect(() => service.forTenant(id)).toThrow(/Invalid tenant/);
  });

  it("reads the tenant's whole records, or only what a customer may see", async () => {
    const { service, acme, customer } = await setUp();
    service.log({ action: "just.now", tenant_id: "acme" });
    const whole = await text(acme.export());
    expect(whole).toMatch(/agent_77.*just\.now/s);
    expect(whole).toContain("audit.anchor");
    expect(whole).not.toContain("globex");
    expect(actionsOf(await acme.query())).toEqual([
      "just.now",
      "member.added",
      "invoice.sent",
      "POST /things/:id",
    ]);
    expect(actionsOf(await customer.feed())).toEqual(["invoice.sent", "member.added", "just.now"]);
    expect(await text(customer.export())).not.toMatch(/agent_77|body-note|audit\.anchor|"seq"|globex/);
  });

  it("is widened by nothing that it is given", async () => {
    const { service, acme } = await setUp();
    const { cursor } = await service.forTenant("globex").feed();
    const url = "http://127.0.0.1:9/";
    for (const tenant_id of ["globex", undefined]) {
      for (const attempt of [
        () => acme.query({ tenant_id }),
        () => acme.feed({ tenant_id }),
        () => text(acme.export({ tenant_id })),
        () => acme.forward({ name: "siem", url, filter: { tenant_id } }),
      ]) {
        await expect((async () => attempt())(), String(attempt)).rejects.toThrow(/tenant_id/);
      }
    }
    await expect(acme.feed({ after: cursor })).rejects.toThrow(/after/);
    await expect(acme.hold({ ...ORDER, tenant_id: "globex" })).rejects.toThrow(/tenant_id/);
    await expect(acme.hold({ ...ORDER, principal_id: "u_9" })).rejects.toThrow(/principal_id/);
    await expect(acme.purge({ ...ORDER, tenant_id: "globex" })).rejects.toThrow(/tenant_id/);
    expect((await acme.query({ tenant_id: "acme" })).records).toHaveLength(3);
    expect(actionsOf(await service.query({ tenant_id: "globex" }))).toEqual(["plan.changed"]);
  });

  it("forwards each tenant's records apart, to one address", async () => {
    const { service, customer } = await setUp();
    const lines = [];
    const server = createServer(async (request, response) => {
      lines.push(...(await text(request)).trim().split("\n"));
      response.end();
    });
    const options = { name: "siem", url: await listen(server), format: "ndjson" };
    const actions = () => lines.map((line) => JSON.parse(line).action);

    customer.forward(options);
    await expect.poll(actions, { timeout: 10_000 }).toEqual(["invoice.sent", "member.added"]);
    expect(lines.join()).not.toMatch(/agent_77|body-note|"seq"/);
    service.forTenant("globex").forward(options);
    await expect.poll(actions, { timeout: 10_000 }).toEqual(["invoice.sent", "member.added", "plan.changed"]);
  });

  it("holds, releases and purges its own tenant alone", async () => {
    const { service, acme } = await setUp();
    await acme.hold(ORDER);
    await expect(service.forTenant("globex").release(ORDER)).rejects.toThrow(/hold/i);
    await expect(acme.purge(ORDER)).rejects.toThrow(/hold/i);
    await acme.release(ORDER);
    expect(await acme.purge(ORDER)).toMatchObject({ purged: 5 });
    expect(actionsOf(await service.query())).toEqual(["plan.changed"]);
    expect((await service.verifyChainIntegrity()).ok).toBe(true);
  });
});

import { createServer } from "node:http";
import type { AuditService } from "sealtrail";
import { listen } from "../loopback.ts";
import { type Figure, inRounds, type Site, TARGETS } from "./protocol.ts";
import { timeFirstScreen } from "./screen.ts";

const TENANTS = { "the busiest tenant": "tenant-1", "a tenant that was busy only long ago": "tenant-gone" };
const GRANTS = { "the default grant": "", "all requests": "yes" };

export async function portal(service: AuditService, _site: Site, rounds: number): Promise<Figure[]> {
  const { default: express } = await import("express");
  const { auditPortal } = await import("sealtrail/express");
  const app = express().use(
    "/audit",
    auditPortal({
      service,
      authorize: ({ headers }) => ({ tenant_id: String(headers.tenant), all_requests: Boolean(headers.all) }),
    }),
  );
  const server = createServer(app);
  const base = `http://127.0.0.1:${await listen(server)}/audit`;
  // Loads the code, on a tenant whose records are not timed.
  await timeFirstScreen(base, { tenant: "tenant-once", all: "yes" });
  const figures: Figure[] = [];
  for (const [grant, all] of Object.entries(GRANTS)) {
    for (const [name, tenant] of Object.entries(TENANTS)) {
      const values = await inRounds(rounds, () => timeFirstScreen(base, { tenant, all }));
      figures.push({ name: `${name}, with ${grant}`, unit: "ms", values, target: TARGETS.portalMs });
    }
  }
  server.close();
  return figures;
}

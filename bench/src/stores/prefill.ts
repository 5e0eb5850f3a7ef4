import { randomUUID } from "node:crypto";
import { identityOf } from "../api.ts";
import type { Options } from "../options.ts";
import type { Variant } from "../variants.ts";
import { openPeerTable, type Row } from "./peer-table.ts";
import type { Place } from "./place.ts";
import { openService } from "./service.ts";

export interface Entry {
  action: string;
  principal_id: string;
  tenant_id: string;
  target: { type: string; id: string };
  details: { url: string; ip: string; agent: string };
}

const BATCH = 5000;

export function entryOf(principal: number): Entry {
  const { user, tenant } = identityOf(principal);
  const id = randomUUID();
  return {
    action: "order.read",
    principal_id: user.id,
    tenant_id: tenant.id,
    target: { type: "order", id },
    details: { url: `/api/orders/${id}`, ip: "203.0.113.7", agent: "okhttp/5.1.0" },
  };
}

function* batches({ prefill, principals }: Options): Generator<Entry[]> {
  for (let done = 0; done < prefill; done += BATCH) {
    yield Array.from({ length: Math.min(BATCH, prefill - done) }, (_, n) => entryOf((done + n) % principals));
  }
}

export function rowOf({ action, principal_id, tenant_id, target, details: { url, ip, agent } }: Entry): Row {
  return [
    new Date().toISOString(),
    principal_id,
    tenant_id,
    action,
    "GET",
    url,
    ip,
    agent,
    target.id,
    200,
    1,
  ];
}

export async function prefill(place: Place, variant: Variant, options: Options): Promise<void> {
  if (variant.recorder === "sql") {
    const table = await openPeerTable(place, variant);
    for (const batch of batches(options)) await table.insertMany(batch.map(rowOf));
    return table.close();
  }
  const { service, close } = await openService(place, variant);
  for (const batch of batches(options)) {
    for (const entry of batch) service.log(entry);
    await service.flush();
  }
  return close();
}

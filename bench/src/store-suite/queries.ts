import assert from "node:assert/strict";
import type { AuditService, Query } from "sealtrail";
import {
  DAY_MS,
  type Figure,
  HISTORY_DAYS,
  inRounds,
  millisecondsOf,
  type Site,
  TARGETS,
} from "./protocol.ts";
import { addressOf, sessionRefOf } from "./records.ts";

const UNMATCHED = "unmatched";
const VALUES = {
  "very frequent": "1",
  frequent: "10",
  middling: "100",
  "once, long ago": "once",
  "frequent, long ago": "gone",
  [UNMATCHED]: "none",
};

const BY_KEY: Record<string, (value: string) => Query> = {
  principal: (value) => ({ principal_id: `user-${value}` }),
  tenant: (value) => ({ tenant_id: `tenant-${value}` }),
  via: (value) => ({ via_id: `agent-${value}` }),
  session: (value) => ({ session_ref: sessionRefOf(`session-${value}`) }),
  address: (value) => ({ ip: addressOf(`client-${value}`) }),
  "further target": (value) => ({ target: { type: "invoice", id: `invoice-${value}` } }),
  "request id": (value) => ({ request_id: `request-${value}` }),
  target: (value) => ({ target: { type: "order", id: `order-${value}` } }),
};

type Queries = Record<string, Query>;

function withTarget({ start }: Site): Queries {
  const day = (index: number): Query => ({
    since: start + index * DAY_MS,
    until: start + (index + 1) * DAY_MS,
  });
  const byKey = Object.entries(BY_KEY).flatMap(([field, queryOf]) =>
    Object.entries(VALUES).map(([name, value]) => [`${field}: ${name}`, queryOf(value)]),
  );
  return {
    ...Object.fromEntries(byKey),
    "target: once, long ago": { target: { type: "quote", id: "order-once" } },
    "time: the first day": day(0),
    "time: the last day": day(HISTORY_DAYS - 1),
    [`time: ${UNMATCHED}`]: day(-1),
    "tenant and time": { tenant_id: "tenant-1", ...day(0) },
    "tenant and principal": { tenant_id: "tenant-1", principal_id: "user-10" },
  };
}

async function others(service: AuditService, { start }: Site): Promise<Queries> {
  const until = start + DAY_MS;
  const [event] = (await service.query({ kind: "event", until, limit: 1 })).records;
  const [step] = (await service.query({ kind: "execution", limit: 1 })).records;
  return {
    "no filter": {},
    "1,000 records": { limit: 1000 },
    "a late page of a frequent principal": { principal_id: "user-1", cursor: event?.id },
    id: { id: event?.id },
    "parent id": { parent_id: event?.parent_id },
    "audit ref": { audit_ref: step?.audit_ref, kind: "execution" },
    "kind: execution": { kind: "execution" },
    "kind: system": { kind: "system" },
    "outcome: denied": { outcome: "denied" },
    [`outcome: ${UNMATCHED}`]: { outcome: "aborted" },
    action: { action: "order.changed" },
    [`action: ${UNMATCHED}`]: { action: "order.burnt" },
    "action prefix": { action_prefix: "order." },
    [`action prefix: ${UNMATCHED}`]: { action_prefix: "invoice." },
    method: { method: "PUT" },
    path: { path: "/api/carts/order-1" },
    [`path: ${UNMATCHED}`]: { path: "/api/none" },
    "trace id": { trace_id: event?.trace_id },
    "text: frequent": { text: "customer request" },
    "target id alone": { target: { id: "order-100" } },
    route: { route: "/api/carts/:id" },
    [`route: ${UNMATCHED}`]: { route: "/api/none" },
    status: { status: 403 },
    [`status: ${UNMATCHED}`]: { status: 418 },
    "target type: frequent": { target: { type: "order" } },
    "target type: once, long ago": { target: { type: "quote" } },
    "tenant and outcome": { tenant_id: "tenant-1", outcome: "denied" },
    [`tenant and status: ${UNMATCHED}`]: { tenant_id: "tenant-1", status: 418 },
  };
}

export async function queries(service: AuditService, site: Site, rounds: number): Promise<Figure[]> {
  const figures: Figure[] = [];
  const time = async (all: Queries, target?: Figure["target"]): Promise<void> => {
    for (const [name, query] of Object.entries(all)) {
      const ask = async (): Promise<void> => {
        const { records } = await service.query(query);
        assert.equal(
          records.length === 0,
          name.endsWith(UNMATCHED),
          `${name} gave ${records.length} records`,
        );
      };
      figures.push({ name, unit: "ms", values: await inRounds(rounds, () => millisecondsOf(ask)), target });
    }
  };
  const rest = await others(service, site);
  await time(withTarget(site), TARGETS.firstPageMs);
  await time(rest);
  const scans = await inRounds(rounds, () =>
    millisecondsOf(async () =>
      assert.deepEqual((await service.query({ text: "no such words" })).records, []),
    ),
  );
  const values = scans.map((ms) => (site.size * 1000) / ms);
  return [
    ...figures,
    { name: `text: ${UNMATCHED}`, unit: "records a second", values, target: TARGETS.textRate },
  ];
}

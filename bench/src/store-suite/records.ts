import { hash, randomUUID } from "node:crypto";
import type { Draft } from "sealtrail/internal";
import { AGENTS } from "../load/traffic.ts";

const ROUTES = [
  ["GET", "/api/orders/:id"],
  ["GET", "/api/orders"],
  ["POST", "/api/orders"],
  ["PUT", "/api/carts/:id"],
  ["DELETE", "/api/addresses/:id"],
] as const;
const EVENT_EVERY = 10;
const ONCE_AT = 12;

/** Gives the same numbers on every run. */
let seed = 1;
function random(): number {
  seed = (seed * 48_271) % 0x7fffffff;
  return seed / 0x7fffffff;
}

/** From 1 to below `count`. Rank 1 of 10,000 comes 7.5% of the time, rank 10 1%, and rank 100 0.1%. */
const rank = (count: number): number => Math.floor(count ** random());

/** `-once` is in one record, among the oldest. `-gone` is frequent in the first fifth, and then never seen. */
function planted(prefix: string, index: number, progress: number): string | undefined {
  if (index === ONCE_AT) return `${prefix}-once`;
  return progress < 0.2 && random() < 0.2 ? `${prefix}-gone` : undefined;
}

export const sessionRefOf = (name: string): string => hash("sha256", name).slice(0, 32);
export const addressOf = (name: string): string =>
  `2001:db8::${hash("sha256", name).slice(0, 8).replace(/^.{4}/, "$&:")}`;

function headersOf(index: number): Record<string, string> {
  return {
    accept: "application/json",
    "accept-encoding": "gzip, deflate, br",
    "accept-language": "en-GB,en;q=0.9",
    authorization: "[REDACTED]",
    cookie: "[REDACTED]",
    host: "shop.example.com",
    traceparent: "[REDACTED]",
    "user-agent": AGENTS[index % AGENTS.length] as string,
    "x-forwarded-for": "[REDACTED]",
    "x-request-id": "[REDACTED]",
  };
}

export type Internals = typeof import("sealtrail/internal");

let lastRequest: string | undefined;

/** A request's record, or an event of the request before. `progress` is its place in the history, from 0 to 1. */
export function draftAt(
  { FORMAT_VERSION, newStamp, toDraft }: Internals,
  time: number,
  index: number,
  progress: number,
): Draft {
  const skewed = (prefix: string, count: number): string =>
    planted(prefix, index, progress) ?? `${prefix}-${rank(count)}`;
  const [method, route] = ROUTES[index % ROUTES.length] as (typeof ROUTES)[number];
  const shared = { ...newStamp(time), v: FORMAT_VERSION, instance_id: "default" } as const;
  const tenant_id = skewed("tenant", 1000);
  const hasNewFields = FORMAT_VERSION >= 2;
  const isSpecial = hasNewFields && (index === ONCE_AT || random() < 0.2);
  const targets = isSpecial ? [{ id: skewed("invoice", 1000), type: "invoice" }] : undefined;
  const actor = {
    ip: addressOf(skewed("client", 10_000)),
    session_ref: hasNewFields ? sessionRefOf(skewed("session", 10_000)) : undefined,
    via: isSpecial ? { id: skewed("agent", 1000), type: "support" } : undefined,
    principal_id: skewed("user", 10_000),
    // Some clients send the same id every time.
    request_id: index === ONCE_AT || random() < 0.2 ? skewed("request", 1000) : randomUUID(),
    trace_id: randomUUID().replaceAll("-", ""),
  };
  const target = { id: skewed("order", 10_000), type: index === ONCE_AT ? "quote" : "order" };
  if (index % EVENT_EVERY === EVENT_EVERY - 1) {
    const facts = { kind: "event", action: "order.changed", outcome: "success", severity: "info" } as const;
    const details = { amount: index % 20_000, currency: "EUR", reason: "customer request" };
    return toDraft({ ...shared, ...facts, tenant_id, parent_id: lastRequest }, actor, {
      details,
      target,
      targets,
    });
  }
  lastRequest = shared.id;
  const isDenied = random() < 0.02;
  return toDraft(
    {
      ...shared,
      kind: "request",
      action: `${method} ${route}`,
      outcome: isDenied ? "denied" : "success",
      severity: isDenied ? "warning" : "info",
      tenant_id,
      method,
      route,
      status: isDenied ? 403 : 200,
      duration_ms: Math.round(random() * 40_000) / 1000,
      response_size: 200 + (index % 3000),
    },
    { headers: headersOf(index), ...actor },
    {
      path: route.replace(":id", target.id),
      query: route === "/api/orders" ? { limit: "20", sort: "-created" } : undefined,
      target: route === "/api/orders" && index !== ONCE_AT ? undefined : target,
      targets,
    },
  );
}

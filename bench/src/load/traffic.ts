import { hash } from "node:crypto";
import { EXPORT, findOrder, HEALTH, identityOf, ROUTES, type Route } from "../api.ts";
import type { Shape } from "../suites.ts";

export interface Exchange {
  /** The request's bytes. Large parts are shared between requests. */
  parts: Buffer[];
  /** A view into `parts`, to be overwritten before each send so that no id repeats. */
  requestId: Buffer;
  label: string;
  status: number;
  bodyBytes: number;
}

const MIN_EXCHANGES = 10_000;
const SHARED_VARIETIES = 7;
const USUAL_HEADERS = 10;
const USUAL_BODY_BYTES = 250;
const JOIN_BELOW_BYTES = 4096;
const UUID_LENGTH = 36;

const { listOrders, readOrder, createOrder, updateCart, deleteAddress } = ROUTES;
const MIX: Route[] = [
  ...Array(4).fill(readOrder),
  ...Array(3).fill(listOrders),
  ...Array(2).fill(createOrder),
  updateCart,
  deleteAddress,
];

export const AGENTS = [
  "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36",
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 Mobile/15E148 Safari/604.1",
  "Mozilla/5.0 (X11; Linux x86_64; rv:142.0) Gecko/20100101 Firefox/142.0",
  "okhttp/5.1.0",
];
const WORDS = ["walnut", "desk", "lamp", "linen", "blue", "shelf", "large", "gift", "oak", "travel", "set"];

/** Repeatable noise, so that every run sends the same requests. */
const noise = (seed: string, length: number): string => hash("sha256", seed).slice(0, length);
const pick = <T>(items: T[], seed: string): T =>
  items[Number.parseInt(noise(seed, 8), 16) % items.length] as T;
const base64url = (claims: object): string => Buffer.from(JSON.stringify(claims)).toString("base64url");

function fill(bytes: number, piece: (index: number) => string): string[] {
  const pieces: string[] = [];
  for (let size = 0; size < bytes; ) {
    const next = piece(pieces.length);
    pieces.push(next);
    size += next.length;
  }
  return pieces;
}

function orderBody(bytes: number, seed: number): { json: { items: unknown[] }; bytes: Buffer } {
  const payment = { holder: `customer${seed}@example.com`, token: `tok_${noise(`token${seed}`, 24)}` };
  const items = fill(bytes - JSON.stringify(payment).length, (index) =>
    JSON.stringify({
      sku: `SKU-${noise(`sku${seed}.${index}`, 8)}`,
      title: `${pick(WORDS, `a${seed}.${index}`)} ${pick(WORDS, `b${seed}.${index}`)}`,
      quantity: 1 + (index % 4),
      price: 995 + index,
    }),
  );
  const json = { payment, items: items.map((item) => JSON.parse(item)) };
  return { json, bytes: Buffer.from(JSON.stringify(json)) };
}

interface Bulk {
  query: Buffer;
  headers: Buffer;
  body: ReturnType<typeof orderBody>;
}

function bulkOf({ queryBytes = 0, headerCount = USUAL_HEADERS, bodyBytes }: Shape, seed: number): Bulk {
  const query = fill(
    queryBytes,
    (n) => `&filter_${n}=${pick(WORDS, `q${seed}.${n}`)}%20${noise(`q${n}`, 12)}`,
  );
  const headers = Array.from(
    { length: headerCount - USUAL_HEADERS },
    (_, n) => `X-Edge-${n}: ${noise(`header${seed}.${n}`, 16)}\r\n`,
  );
  return {
    query: Buffer.from(query.join("")),
    headers: Buffer.from(`${headers.join("")}\r\n`),
    body: orderBody(bodyBytes ?? USUAL_BODY_BYTES, seed),
  };
}

function routeOf(shape: Shape, index: number): Route {
  if (shape.bodyBytes) return createOrder;
  if (shape.protocol || shape.queryBytes || shape.excluded || shape.chunks) return listOrders;
  return pick(MIX, `route${index}`);
}

export function tokenOf(principal: number): string {
  const { user, tenant } = identityOf(principal);
  const claims = base64url({ sub: user.id, org: tenant.id, iat: 1_790_000_000, exp: 1_790_003_600 });
  return `${base64url({ alg: "HS256", typ: "JWT" })}.${claims}.${hash("sha256", claims, "base64url")}`;
}

/** The first header is `X-Request-Id`, with room for its value. */
function usualHeaders(principal: number, index: number): string {
  return [
    `X-Request-Id: ${"0".repeat(UUID_LENGTH)}`,
    "Host: shop.example.com",
    `User-Agent: ${AGENTS[principal % AGENTS.length]}`,
    "Accept: application/json",
    "Accept-Language: en-GB,en;q=0.9",
    "Accept-Encoding: gzip, deflate, br",
    `Authorization: Bearer ${tokenOf(principal)}`,
    `Cookie: sid=${noise(identityOf(principal).user.id, 32)}; theme=dark`,
    `X-Forwarded-For: 203.0.113.${principal % 255}`,
    `Traceparent: 00-${noise(`trace${index}`, 32)}-${noise(`span${index}`, 16)}-01\r\n`,
  ].join("\r\n");
}

/** The request's target, and the length of its answer. */
function operationOf(protocol: "trpc" | "graphql", id: string, owner: string): [string, number] {
  const order = findOrder(id, owner);
  const input = JSON.stringify({ id });
  if (protocol === "trpc")
    return [
      `/trpc/order?${new URLSearchParams({ input })}`,
      JSON.stringify({ result: { data: order } }).length,
    ];
  const query = "query Order($id: ID!) { order(id: $id) { id owner total } }";
  return [
    `/graphql?${new URLSearchParams({ query, variables: input })}`,
    JSON.stringify({ data: { order } }).length,
  ];
}

function exchangeOf(shape: Shape, bulk: Bulk, principal: number, index: number): Exchange {
  const route = routeOf(shape, index);
  const id = noise(`id${index}`, 12);
  const limit = String(5 + (index % 96));
  const body = route.hasBody && bulk.body;
  const answer = route.answer({ userId: identityOf(principal).user.id, id, limit, body: body?.json });

  let target = route.path.replace(":id", id);
  if (route === listOrders) target += `?limit=${limit}&sort=-created&q=${pick(WORDS, `search${index}`)}`;
  let bodyBytes = Buffer.byteLength(JSON.stringify(answer.json));
  if (shape.excluded) [target, bodyBytes] = [HEALTH.path, JSON.stringify(HEALTH.json).length];
  if (shape.chunks) [target, bodyBytes] = [EXPORT.path, shape.chunks * EXPORT.chunk.length];

  if (shape.protocol) [target, bodyBytes] = operationOf(shape.protocol, id, identityOf(principal).user.id);

  const label = `${route.method} ${target}`;
  const content = body ? `Content-Type: application/json\r\nContent-Length: ${body.bytes.length}\r\n` : "";
  const head = Buffer.from(` HTTP/1.1\r\n${usualHeaders(principal, index)}${content}`);
  let parts = [Buffer.from(label), bulk.query, head, bulk.headers, ...(body ? [body.bytes] : [])];
  let holder = head;
  if (parts.reduce((size, part) => size + part.length, 0) < JOIN_BELOW_BYTES) {
    holder = Buffer.concat(parts);
    parts = [holder];
  }
  const idAt = holder.indexOf("0".repeat(UUID_LENGTH));
  const requestId = holder.subarray(idAt, idAt + UUID_LENGTH);
  return { parts, requestId, label, status: answer.status, bodyBytes };
}

export function buildTraffic(shape: Shape, principals: number): Exchange[] {
  const bulks = Array.from({ length: SHARED_VARIETIES }, (_, seed) => bulkOf(shape, seed));
  return Array.from({ length: Math.max(principals, MIN_EXCHANGES) }, (_, index) =>
    exchangeOf(shape, bulks[index % SHARED_VARIETIES] as Bulk, index % principals, index),
  );
}

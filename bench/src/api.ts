/** The app that every variant serves. The load generator runs it too, to know each right answer. */

export interface Call {
  userId: string;
  id?: string;
  limit?: string;
  body?: { items: unknown[] };
}

export interface Answer {
  status: 200 | 201 | 404;
  json: object;
}

export interface Route {
  method: "GET" | "POST" | "PUT" | "DELETE";
  path: string;
  operation: string;
  hasBody?: true;
  answer(call: Call): Answer;
}

export const ROUTES = {
  listOrders: {
    method: "GET",
    path: "/api/orders",
    operation: "order.list",
    answer: ({ userId, limit }) => ({ status: 200, json: { owner: userId, limit, orders: [4711, 4712] } }),
  },
  readOrder: {
    method: "GET",
    path: "/api/orders/:id",
    operation: "order.read",
    answer: ({ userId, id }) =>
      id?.endsWith("0")
        ? { status: 404, json: { error: "No such order" } }
        : { status: 200, json: { id, owner: userId, state: "shipped", total: 12950, currency: "EUR" } },
  },
  createOrder: {
    method: "POST",
    path: "/api/orders",
    operation: "order.create",
    hasBody: true,
    answer: ({ userId, body }) => ({ status: 201, json: { owner: userId, items: body?.items.length } }),
  },
  updateCart: {
    method: "PUT",
    path: "/api/carts/:id",
    operation: "cart.update",
    hasBody: true,
    answer: ({ id, body }) => ({ status: 200, json: { id, items: body?.items.length } }),
  },
  deleteAddress: {
    method: "DELETE",
    path: "/api/addresses/:id",
    operation: "address.delete",
    answer: ({ id }) => ({ status: 200, json: { id, deleted: true } }),
  },
} satisfies Record<string, Route>;

/** The one operation of the tRPC and GraphQL apps. */
export function findOrder(id: string, owner: string): object {
  return { id, owner, total: 12950 };
}

export const HEALTH = { path: "/health", json: { ok: true } };
export const EXPORT = { path: "/api/export", chunk: Buffer.from(`${"order,".repeat(170)}end\n`) };

export function* exportChunks(count: number): Generator<Buffer> {
  for (let sent = 0; sent < count; sent++) yield EXPORT.chunk;
}

export interface Identity {
  user: { id: string };
  tenant: { id: string };
}

export function identityOf(index: number): Identity {
  // Scattered, as real ids are: ids in order would flatter every index.
  const scattered = (Math.imul(index + 1, 0x9e3779b1) >>> 0).toString(16).padStart(8, "0");
  return { user: { id: `usr_${scattered}` }, tenant: { id: `org_${index % 50}` } };
}

/** Reads the claims without checking the signature, which would only hide the differences under test. */
export function authenticate(authorization = ""): Identity {
  const claims = JSON.parse(Buffer.from(authorization.split(".")[1] ?? "", "base64url").toString());
  return { user: { id: claims.sub }, tenant: { id: claims.org } };
}

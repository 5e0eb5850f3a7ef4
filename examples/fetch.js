// node examples/fetch.js
import { serve } from "@hono/node-server";
import { auditFetch, auditGate, auditOf } from "sealtrail/fetch";
import { findUser } from "./users.js";

const audited = auditFetch();
const pay = auditGate(() => Response.json({ paid: true }, { status: 201 }));
const payouts = audited(pay, { route: "/payouts" });

// Bun.serve and Deno.serve take the same function.
const fetch = audited((request) => {
  auditOf(request).identify(findUser(request.headers.get("authorization")));
  const isPayout = request.method === "POST" && new URL(request.url).pathname === "/payouts";
  return isPayout ? payouts(request) : new Response("Not found", { status: 404 });
});

serve({ fetch, port: Number(process.env.PORT ?? 3000), hostname: "127.0.0.1" }, ({ port }) => {
  console.log(`http://127.0.0.1:${port}`);
});

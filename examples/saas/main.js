// node examples/saas/main.js
import { serve } from "@hono/node-server";
import { createAuditService, sqliteSink } from "sealtrail";
import { createApp } from "./app.js";
import { recordSampleMonth } from "./sample.js";

// A store of its own, so that samples never reach a real trail that the shell names.
const sink = sqliteSink({ path: ".audit/saas/audit.db" });
const service = createAuditService({ sink });
if ((await service.query({ limit: 1 })).records.length === 0) await recordSampleMonth(service);

const port = Number(process.env.PORT ?? 3000);
serve({ fetch: createApp(service).fetch, hostname: "127.0.0.1", port }, (address) => {
  console.log(`http://127.0.0.1:${address.port}`);
  console.log("Sign in as Alice or Dave, and open the audit log.");
});

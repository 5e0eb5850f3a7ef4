import { Hono } from "hono";
import { auditHono } from "sealtrail/hono";

export default new Hono().use(auditHono());

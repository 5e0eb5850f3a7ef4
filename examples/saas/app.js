import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { csrf } from "hono/csrf";
import { auditHono, auditPortal } from "sealtrail/hono";
import { ROLES, users } from "./data.js";
import { homePage, signInPage } from "./pages.js";

/** Each holds the `user`, and the support `agent` while one acts as that user. */
const sessions = new Map();
const sessionOf = (c) => sessions.get(getCookie(c, "session"));

function principalOf({ id, user, agent }) {
  const via = agent && { id: agent.id, type: "support", name: agent.name };
  return { id: user.id, type: "user", name: user.name, session: id, via };
}

function startSession(c, facts) {
  const session = { id: randomUUID(), ...facts };
  sessions.set(session.id, session);
  setCookie(c, "session", session.id, { httpOnly: true, sameSite: "Lax" });
  c.set("session", session);
}

const asTarget = ({ id, name }) => ({ type: "user", id, name });

export function createApp(service) {
  const app = new Hono();
  app.use(
    auditHono({
      service,
      principal: (c) => c.get("session") && principalOf(c.get("session")),
      tenant: (c) => c.get("session")?.user.team,
    }),
  );
  app.use(csrf());

  // A real app would ask for a password here.
  app.post("/sign-in/:id", (c) => {
    const user = users.get(c.req.param("id"));
    if (!user) return c.notFound();
    startSession(c, { user });
    c.get("audit").set({ action: "user.signed_in" });
    return c.redirect("/", 303);
  });

  app.post("/act-as/:id", (c) => {
    const [agent, user] = [sessionOf(c)?.user, users.get(c.req.param("id"))];
    if (agent?.role !== "support" || !user?.team) return c.text("Only support can act as a customer.", 403);
    startSession(c, { user, agent });
    c.get("audit").set({ action: "support.session_started", target: asTarget(user) });
    return c.redirect("/", 303);
  });

  app.use(async (c, next) => {
    if (!sessionOf(c)) return c.html(signInPage(), 401);
    c.set("session", sessionOf(c));
    await next();
  });

  app.get("/", (c) => c.html(homePage(c.get("session"))));

  app.post("/sign-out", (c) => {
    sessions.delete(c.get("session").id);
    c.get("audit").set({ action: "user.signed_out" });
    return c.redirect("/", 303);
  });

  app.post("/members/:id/role", async (c) => {
    const { user } = c.get("session");
    const member = users.get(c.req.param("id"));
    const { role } = await c.req.parseBody();
    if (!member?.team || member.team !== user.team || !ROLES.includes(role)) return c.notFound();
    const event = { action: "member.role_changed", target: asTarget(member) };
    if (user.role !== "admin") {
      c.get("audit").log({ ...event, outcome: "denied" });
      return c.text("Only an admin can change roles.", 403);
    }
    c.get("audit").log({ ...event, before: { role: member.role }, after: { role } });
    member.role = role;
    return c.redirect("/", 303);
  });

  app.route(
    "/settings/audit",
    auditPortal({
      authorize(c) {
        const { user } = c.get("session");
        return user.role === "admin" && { tenant_id: user.team, proof: true };
      },
      accent: "#0f766e",
      labels: {
        "user.signed_in": "Sign-in",
        "user.signed_out": "Sign-out",
        "support.session_started": "Started a support session",
        "member.role_changed": "Changed a role",
        "invoice.sent": "Sent an invoice",
        "invoice.updated": "Edited an invoice",
        "project.shared": "Shared a project",
      },
    }),
  );
  return app;
}

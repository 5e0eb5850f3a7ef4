// Fills a new store with a month of sample activity. It is no part of what an app needs.
import { Hono } from "hono";
import { auditHono } from "sealtrail/hono";
import { membersOf, teams, users } from "./data.js";

const HOUR = 3_600_000;
const PROJECTS = ["Website", "Mobile app", "Annual report"];

let seed = 7;
function random(below) {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % below;
}
const pick = (list) => list[random(list.length)];

const person = ({ id, name }) => ({ type: "user", id, name });
const invoice = (number = 1040 + random(40)) => ({
  type: "invoice",
  id: `inv_${number}`,
  name: `INV-${number}`,
});
const project = (index = random(3)) => ({ type: "project", id: `p_${index}`, name: PROJECTS[index] });

/** By route: what its handler logs. */
const EVENTS = {
  "/sign-in": () => ({ action: "user.signed_in", outcome: random(12) ? "success" : "denied" }),
  "/invoices/:id/send": () => ({
    action: "invoice.sent",
    target: invoice(),
    outcome: random(12) ? "success" : "failure",
  }),
  "/invoices/:id": () => ({
    action: "invoice.updated",
    target: invoice(),
    before: { amount: 100 * (1 + random(9)), terms: "net 30" },
    after: { amount: 100 * (10 + random(9)), terms: pick(["net 30", "net 60"]) },
  }),
  "/projects/:id/share": (_user, other) => ({
    action: "project.shared",
    target: project(),
    targets: [person(other)],
  }),
  "/members/:id/role": (user, other) => ({
    action: "member.role_changed",
    target: person(other),
    ...(user.role === "admin"
      ? { before: { role: "member" }, after: { role: "billing" } }
      : { outcome: "denied" }),
  }),
};

/** Sealtrail takes a record's time and address from nobody, so these are requests made under a clock that is set back. */
export async function recordSampleMonth(service) {
  let visit;
  const app = new Hono().use(
    auditHono({ service, principal: () => visit.principal, tenant: () => visit.team }),
  );
  for (const route of Object.keys(EVENTS)) {
    app.post(route, (c) => {
      c.get("audit").log(visit.event);
      return c.body(null, { denied: 403, failure: 502 }[visit.event.outcome] ?? 204);
    });
  }

  const { now } = Date;
  const end = now();
  for (let time = end - 30 * 24 * HOUR; time < end; time += random(HOUR)) {
    const isWeekend = [0, 6].includes(new Date(time).getDay());
    if (isWeekend && end - time > 24 * HOUR && random(4)) continue;
    const team = pick(Object.keys(teams));
    const user = pick(membersOf(team));
    const via = random(9) ? undefined : { ...person(users.get("s_1")), type: "support" };
    const route = pick(Object.keys(EVENTS));
    const event = EVENTS[route](user, pick(membersOf(team).filter((other) => other !== user)));
    if (event.outcome === "denied" && event.target && random(6)) continue;
    visit = { team, event, principal: { ...person(user), via } };
    const address = via ? "198.51.100.7" : `203.0.113.${user.id.slice(2)}${random(2)}`;
    Date.now = () => time;
    await app.request(
      route.replace(":id", event.target?.id),
      { method: "POST" },
      { remoteAddr: { hostname: address } },
    );
  }
  Date.now = now;
  await service.flush();
}

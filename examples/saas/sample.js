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

const EVENTS = [
  () => ({ action: "user.signed_in" }),
  () => ({ action: "user.signed_in", outcome: random(4) ? "success" : "denied" }),
  () => ({ action: "invoice.sent", target: invoice() }),
  () => ({ action: "invoice.sent", target: invoice(), outcome: random(6) ? "success" : "failure" }),
  () => ({
    action: "invoice.updated",
    target: invoice(),
    before: { amount: 100 * (1 + random(9)), terms: "net 30" },
    after: { amount: 100 * (10 + random(9)), terms: pick(["net 30", "net 60"]) },
  }),
  (team) => ({ action: "project.shared", target: project(), targets: [person(pick(membersOf(team)))] }),
  (team) => ({
    action: "member.role_changed",
    target: person(pick(membersOf(team).slice(1))),
    before: { role: "member" },
    after: { role: "billing" },
  }),
];

/** Sealtrail takes a record's time and address from nobody, so these are requests made under a clock that is set back. */
export async function recordSampleMonth(service) {
  let visit;
  const app = new Hono()
    .use(auditHono({ service, principal: () => visit.principal, tenant: () => visit.team }))
    .post("/sample", (c) => {
      c.get("audit").log(pick(EVENTS)(visit.team));
      return c.body(null, 204);
    });

  const { now } = Date;
  const end = now();
  for (let time = end - 30 * 24 * HOUR; time < end; time += random(HOUR)) {
    const isWeekend = [0, 6].includes(new Date(time).getDay());
    if (isWeekend && end - time > 24 * HOUR && random(4)) continue;
    const team = pick(Object.keys(teams));
    const user = pick(membersOf(team));
    const via = random(9) ? undefined : { ...person(users.get("s_1")), type: "support" };
    visit = { team, principal: { ...person(user), via } };
    const address = via ? "198.51.100.7" : `203.0.113.${user.id.slice(2)}${random(2)}`;
    Date.now = () => time;
    await app.request("/sample", { method: "POST" }, { remoteAddr: { hostname: address } });
  }
  Date.now = now;
  await service.flush();
}

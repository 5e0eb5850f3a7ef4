import { html } from "hono/html";
import { membersOf, ROLES, teams, users } from "./data.js";

const page = (title, content) => html`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>
  body { max-width: 32rem; margin: 3rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif }
  form { margin: 0.5rem 0 }
  button, select { padding: 0.3rem 0.7rem; font: inherit }
</style>
<main><h1>${title}</h1>${content}</main>
</html>`;

const button = (path, label) => html`<form method="post" action="${path}"><button>${label}</button></form>`;
const describe = ({ name, role, team }) => (team ? `${name}, ${role} at ${teams[team]}` : name);

const roleForm = ({ id, name, role }) => html`<form method="post" action="/members/${id}/role">
  <label>${name} <select name="role">
    ${ROLES.map((one) => html`<option ${one === role ? "selected" : ""}>${one}</option>`)}
  </select></label>
  <button>Change role</button>
</form>`;

export function signInPage() {
  return page(
    "Sign in",
    [...users.values()].map((user) => button(`/sign-in/${user.id}`, describe(user))),
  );
}

export function homePage({ user, agent }) {
  const customers = [...users.values()].filter(({ team }) => team);
  const content = user.team
    ? html`${membersOf(user.team).map(roleForm)}<p><a href="/settings/audit">Audit log</a> (for admins)</p>`
    : customers.map((one) => button(`/act-as/${one.id}`, `Act as ${describe(one)}`));
  const title = agent ? `${agent.name}, acting as ${user.name}` : describe(user);
  return page(title, html`${content}${button("/sign-out", "Sign out")}`);
}

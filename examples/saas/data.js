// Stands in for the app's database. The people and companies are sample data.
export const teams = { acme: "Acme", globex: "Globex" };

const user = (id, name, team, role) => [id, { id, name, team, role }];

export const users = new Map([
  user("u_1", "Alice", "acme", "admin"),
  user("u_2", "Bob", "acme", "member"),
  user("u_3", "Carol", "acme", "member"),
  user("u_4", "Dave", "globex", "admin"),
  user("u_5", "Erin", "globex", "member"),
  user("s_1", "Support agent", undefined, "support"),
]);

export const ROLES = ["member", "billing", "admin"];

export const membersOf = (team) => [...users.values()].filter((one) => one.team === team);

// Stands in for real authentication.
const USERS = new Map([
  ["Bearer demo-secret-1", { id: "u_1" }],
  ["Bearer demo-secret-2", { id: "u_2" }],
]);

export function findUser(authorization) {
  return USERS.get(authorization);
}

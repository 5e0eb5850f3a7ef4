import type { Dialect, Transaction, Upgrade } from "@sealtrail/core/store";
import pg from "pg";
import { newTables, view } from "./schema.ts";

/** Each role keeps, on the new tables, what it could do on the old one. */
async function copyGrants({ all }: Transaction, { table }: Dialect): Promise<void> {
  const grants = await all<{ role: string | null; privilege: string }>(
    `SELECT rolname AS role, privilege_type AS privilege FROM pg_class, aclexplode(relacl) LEFT JOIN pg_roles ON pg_roles.oid = grantee
     WHERE pg_class.oid = CAST(? AS regclass) AND privilege_type IN ('SELECT', 'INSERT', 'UPDATE', 'DELETE')`,
    [table("entries")],
  );
  const tables = (["log", "steps", "shapes", "targets", "stubs", "state"] as const).map(table).join(", ");
  for (const { role, privilege } of grants) {
    const grantee = role === null ? "PUBLIC" : pg.escapeIdentifier(role);
    await all(`GRANT ${privilege} ON ${tables} TO ${grantee}`);
    if (privilege === "INSERT") await all(`GRANT UPDATE, DELETE ON ${table("state")} TO ${grantee}`);
  }
}

export function upgradeOf(
  dialect: Dialect,
  lockSchema: (transaction: Transaction) => Promise<unknown>,
): Upgrade {
  const { table } = dialect;
  return {
    async lock(transaction: Transaction, writers: boolean): Promise<void> {
      await lockSchema(transaction);
      const exists = await transaction.all("SELECT 1 WHERE to_regclass(?) IS NOT NULL", [table("entries")]);
      // In the order in which 0.1.0 takes them. Its writers then fail, and their records wait in their spools.
      if (writers && exists.length > 0)
        await transaction.all(`LOCK TABLE ${table("chains")}, ${table("entries")} IN EXCLUSIVE MODE`);
    },
    async begin(transaction: Transaction): Promise<void> {
      for (const statement of newTables(dialect)) await transaction.all(statement);
      await copyGrants(transaction, dialect);
    },
    async finish({ all }: Transaction): Promise<void> {
      await all(view(dialect));
      await all(`DROP TABLE ${table("entries")}, ${table("chains")}, ${table("cursors")}`);
    },
    cleanUp: async () => {},
  };
}

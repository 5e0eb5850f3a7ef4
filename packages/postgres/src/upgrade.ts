import { BEING_MIGRATED } from "@sealtrail/core/internal";
import {
  type Dialect,
  initFailed,
  NEW_TABLES,
  type Sql,
  type Transaction,
  type Upgrade,
} from "@sealtrail/core/store";
import pg from "pg";
import { newTables, view } from "./schema.ts";

function oldTables({ table }: Dialect): string[] {
  // In the order in which 0.1.0 locks them.
  return [table("chains"), table("entries"), table("cursors")];
}

/**
 * Said at the start, since the old tables could not be dropped at the end. A policy or a publication would go with
 * them unnoticed: its role would then read every tenant's records, and its subscriber get no more.
 */
async function refuseDependents({ all }: Transaction, dialect: Dialect): Promise<void> {
  const found = await all<{ name: string }>(
    `SELECT DISTINCT pg_describe_object(classid, objid, 0) AS name FROM pg_depend AS d
     WHERE refclassid = 'pg_class'::regclass AND refobjid IN (?::regclass, ?::regclass, ?::regclass)
       AND (classid IN ('pg_policy'::regclass, 'pg_publication_rel'::regclass)
         OR classid = 'pg_trigger'::regclass AND objid IN (SELECT oid FROM pg_trigger WHERE NOT tgisinternal AND tgname <> 'audit_no_change')
         OR deptype = 'n' AND classid = 'pg_rewrite'::regclass AND objid NOT IN (SELECT oid FROM pg_rewrite WHERE ev_class = to_regclass(?))
         OR deptype = 'n' AND classid = 'pg_constraint'::regclass AND objid IN (SELECT oid FROM pg_constraint WHERE conrelid <> d.refobjid))`,
    [...oldTables(dialect), dialect.table("records")],
  );
  if (found.length === 0) return;
  const names = found.map(({ name }) => name.replace("rule _RETURN on ", "")).join(", ");
  throw initFailed(
    `The audit store cannot be migrated to format 2, which has no audit_entries, while these depend on its tables: ${names}. Base views on audit_records. Drop the others, and make them anew on the new tables.`,
  );
}

/** The statements that give new tables the owner of `model`, and each role the `rights` that follow from one there. */
async function rightsAfter(
  { all }: Sql,
  model: string,
  tables: string[],
  rights: (privilege: string, table: string) => string | undefined,
): Promise<string[]> {
  const [owner] = await all<{ name: string }>(
    "SELECT relowner::regrole AS name FROM pg_class WHERE oid = ?::regclass",
    [model],
  );
  const grants = await all<{ role: string | null; privilege: string }>(
    `SELECT rolname AS role, privilege_type AS privilege FROM pg_class, aclexplode(relacl) LEFT JOIN pg_roles ON pg_roles.oid = grantee
     WHERE pg_class.oid = ?::regclass AND privilege_type IN ('SELECT', 'INSERT', 'UPDATE', 'DELETE')`,
    [model],
  );
  return tables.flatMap((table) => [
    `ALTER TABLE ${table} OWNER TO ${owner?.name}`,
    ...grants.flatMap(({ role, privilege }) => {
      const granted = rights(privilege, table);
      return granted
        ? `GRANT ${granted} ON ${table} TO ${role === null ? "PUBLIC" : pg.escapeIdentifier(role)}`
        : [];
    }),
  ]);
}

/** Whoever migrates, each role keeps on the new tables what it could do on the old one. */
function storeRights(sql: Sql, { table }: Dialect): Promise<string[]> {
  const tables = Object.keys(NEW_TABLES).map((name) => table(name as keyof typeof NEW_TABLES));
  return rightsAfter(sql, table("entries"), tables, (privilege, name) =>
    privilege === "INSERT" && name === table("state") ? "INSERT, UPDATE, DELETE" : privilege,
  );
}

/** A role that records also relays a new outbox, and one that erases must reach its rows. */
export function outboxRights(sql: Sql, { table }: Dialect, outbox: string): Promise<string[]> {
  return rightsAfter(sql, table("log"), [outbox], (privilege) =>
    privilege === "SELECT" ? undefined : `SELECT, UPDATE, DELETE, ${privilege}`,
  );
}

export function upgradeOf(
  dialect: Dialect,
  lockSchema: (transaction: Transaction) => Promise<unknown>,
): Upgrade {
  const { table } = dialect;
  const refuse = `${table("entries")}_refuse()`;
  return {
    async lock(transaction: Transaction, writers: boolean): Promise<void> {
      await lockSchema(transaction);
      // Writers of 0.1.0 wait and then fail, and their records go to their spools.
      if (writers) await transaction.all(`LOCK TABLE ${oldTables(dialect).join(", ")} IN EXCLUSIVE MODE`);
    },
    async begin(transaction: Transaction): Promise<void> {
      const { all } = transaction;
      await refuseDependents(transaction, dialect);
      for (const statement of newTables(dialect)) await all(statement);
      for (const statement of await storeRights(transaction, dialect)) await all(statement);
      await all(
        `CREATE FUNCTION ${refuse} RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE '${BEING_MIGRATED}'; END $$`,
      );
      await all(
        `CREATE TRIGGER audit_no_change BEFORE UPDATE OR DELETE ON ${table("entries")} EXECUTE FUNCTION ${refuse}`,
      );
    },
    async finish(transaction: Transaction): Promise<void> {
      const { all } = transaction;
      await refuseDependents(transaction, dialect);
      await all(view(dialect));
      await all(`DROP TABLE ${oldTables(dialect).join(", ")}`);
      await all(`DROP FUNCTION ${refuse}`);
    },
    cleanUp: async () => {},
  };
}

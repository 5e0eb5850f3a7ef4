import { initFailed } from "../../base/errors.ts";
import type { StoreMeta } from "../../ports/reader.ts";
import { FORMAT_VERSION } from "../../record/record.ts";
import type { Dialect, Sql } from "./driver.ts";

export interface MetaRow extends StoreMeta {
  /** For the numbers of shapes. It never leaves the store. */
  salt: string;
  /** Where records are still being copied from, or that only the old table is left to clear away. */
  migrating: "format 1" | "cleaning up" | "another store" | null;
}

export async function readMeta({ all }: Sql, dialect: Dialect, name: string): Promise<MetaRow> {
  const [row] = await all<Partial<MetaRow> & StoreMeta & { true_format?: number }>(
    `SELECT * FROM ${dialect.table("meta")}`,
  );
  if (!row)
    throw initFailed(`The audit store ${name} has lost its audit_meta row. Restore it from a backup.`);
  // While a SQLite store has an inbox, `format_version` may be the one that 0.1.0 needs to read.
  const format_version = row.true_format ?? row.format_version;
  const { store_id, sealed, salt = "", migrating = null } = row;
  if (format_version > FORMAT_VERSION) {
    throw initFailed(
      `The audit store ${name} has the newer format ${format_version}, and this Sealtrail knows format ` +
        `${FORMAT_VERSION}. It was left untouched. Upgrade Sealtrail.`,
      { reason: "newer_format" },
    );
  }
  return { format_version, store_id, sealed: Boolean(sealed), salt, migrating };
}

export function requireWhole(meta: MetaRow, name: string): MetaRow {
  if (meta.migrating !== "another store") return meta;
  throw initFailed(
    `The audit store ${name} is half migrated. Run \`sealtrail migrate --from\` again to finish it.`,
    {
      reason: "migrating",
    },
  );
}

/** Until a migration has finished, the old table is the whole store. */
export function isFormat1({ format_version }: MetaRow): boolean {
  return format_version < 2;
}

import { hash } from "node:crypto";
import { invalidInput } from "../../base/errors.ts";
import type { Tombstone } from "../../ports/database.ts";
import type { StoreMeta } from "../../ports/reader.ts";
import { copyChains, type OnProgress, PAGE_ROWS, type Target } from "./copy.ts";
import { insertMeta } from "./database.ts";
import { ALWAYS, condition, type Insert, type SqlDriver, type TableName } from "./driver.ts";
import { findStrays } from "./extents.ts";
import { Format2 } from "./format-2.ts";
import { stateInsert } from "./inserts.ts";
import { readMeta } from "./meta.ts";
import { SqlReader } from "./reader.ts";
import { LASTING_TABLES, NEW_TABLES } from "./schema.ts";
import { ShapeNumbers } from "./shapes.ts";

const BLOCKS_PER_STEP = 200;
/** In the target's state: the version of the source that it holds. */
const SOURCE = "migration/source";
const SKIP_REPEATS = "ON CONFLICT DO NOTHING";

/** Any write changes it, since erasures and removals are recorded too. */
async function versionOf(reader: SqlReader): Promise<string> {
  return hash("sha256", JSON.stringify(await reader.chains()));
}

/** Gives a query's rows a page at a time. */
async function* pagesOf<Result>(from: SqlDriver, query: string, size: number): AsyncIterable<Result[]> {
  for (let offset = 0; ; offset += size) {
    const rows = await from.read(({ all }) => all<Result>(`${query} LIMIT ? OFFSET ?`, [size, offset]));
    if (rows.length === 0) return;
    yield rows;
  }
}

/** What removed and erased records have left behind in format 2. */
async function copyRemains(from: SqlDriver, to: SqlDriver, insert: Target["insert"]): Promise<void> {
  const { table, hex } = from.dialect;
  const stubs = `SELECT chain, block, ${hex("hashes")} AS hashes FROM ${table("stubs")} ORDER BY chain, block`;
  for await (const rows of pagesOf<object>(from, stubs, BLOCKS_PER_STEP))
    await insert([{ table: "stubs", columns: NEW_TABLES.stubs.columns, rows, onConflict: SKIP_REPEATS }]);
  // An erased event's idempotency key is gone, and must still keep the event from being stored again.
  const keys = `SELECT chain, seq, ${hex("once")} AS once FROM ${table("log")} WHERE once IS NOT NULL AND content IS NULL ORDER BY once`;
  const update = `UPDATE ${to.dialect.table("log")} SET once = ${to.dialect.bytes("?")} WHERE chain = ? AND seq = ?`;
  for await (const rows of pagesOf<{ chain: string; seq: number; once: string }>(from, keys, PAGE_ROWS))
    await to.write(({ all }) =>
      Promise.all(rows.map(({ chain, seq, once }) => all(update, [once, chain, seq]))),
    );
}

/** A copy of an earlier version may hold what has been erased since. */
function startOver(to: SqlDriver, version: string): Promise<void> {
  const names = [...Object.keys(NEW_TABLES), "tombstones"] as TableName[];
  return to.write(async (transaction) => {
    await transaction.all(`TRUNCATE ${names.map(to.dialect.table).join(", ")}`);
    if (!(await readMeta(transaction, to.dialect, to.name)).migrating)
      throw invalidInput(`Another process has just finished a copy ${to.name}.`);
    await transaction.append({ guard: ALWAYS, inserts: [stateInsert([[SOURCE, version]])] });
  });
}

/**
 * Copies a store of either format into a new one, and leaves the source as it is. The target refuses readers and
 * writers until the copy is whole. Run again, it goes on from where it stopped.
 */
export async function transferStore(
  from: SqlDriver,
  to: SqlDriver,
  onProgress?: OnProgress,
): Promise<StoreMeta> {
  const { dialect } = to;
  const reader = new SqlReader(from);
  const meta = await reader.meta();
  const version = await versionOf(reader);
  const strays = await reader.view((layout, sql) => findStrays(sql, layout));
  const stray = strays.find(({ reason }) => reason === "unreadable");
  if (stray) throw invalidInput(`Nothing was copied, since the copy would hide a finding. ${stray.message}`);

  await to.connect((transaction) => insertMeta(transaction, dialect, meta, "another store"));
  const { store_id, migrating, salt, format_version } = await to.read((sql) =>
    readMeta(sql, dialect, to.name),
  );
  if (store_id !== meta.store_id)
    throw invalidInput(`There is another audit store ${to.name}. Name a new schema.`);
  const copied = (await to.read((sql) => new Format2(sql, dialect).state(SOURCE))).get(SOURCE);
  if (migrating !== "another store") {
    if (copied === version) return { ...meta, format_version };
    throw invalidInput(
      `The store ${from.name} has changed since it was copied. Stop its writers, and copy it into a new schema.`,
    );
  }
  if (copied !== version) await startOver(to, version);

  const guard = condition(
    `EXISTS (SELECT 1 FROM ${dialect.table("state")}, ${dialect.table("meta")} WHERE name = ? AND value = ? AND migrating IS NOT NULL)`,
    SOURCE,
    version,
  );
  const insert = (inserts: Insert[]): Promise<void> => to.append({ guard, inserts });
  const target: Target = { dialect, shapes: new ShapeNumbers(salt), read: (work) => to.read(work), insert };
  await copyChains((work) => reader.view(work), target, onProgress);
  if (meta.format_version > 1) await copyRemains(from, to, insert);
  const tombstones = `SELECT before_id, subject FROM ${from.dialect.table("tombstones")} ORDER BY 1, 2`;
  for await (const rows of pagesOf<Tombstone>(from, tombstones, PAGE_ROWS))
    await insert([
      { table: "tombstones", columns: LASTING_TABLES.tombstones.columns, rows, onConflict: SKIP_REPEATS },
    ]);
  await insert([stateInsert(await reader.state(""))]);

  if ((await versionOf(reader)) !== version)
    throw invalidInput(
      `The store ${from.name} is still being written to. Stop its writers, and run this again.`,
    );
  await to.write(({ all }) => all(`UPDATE ${dialect.table("meta")} SET migrating = NULL`));
  return { ...meta, format_version };
}

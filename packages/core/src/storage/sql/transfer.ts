import { invalidInput } from "../../base/errors.ts";
import { CONTROL_CHAIN } from "../../format/chains.ts";
import type { Tombstone } from "../../ports/database.ts";
import type { StoreMeta } from "../../ports/reader.ts";
import { insertMeta } from "./database.ts";
import { ALWAYS, type Insert, type SqlDriver } from "./driver.ts";
import { chainExtents, findStrays } from "./extents.ts";
import { Format2 } from "./format-2.ts";
import { stateInsert } from "./inserts.ts";
import { readMeta } from "./meta.ts";
import { copyChains, type OnProgress, type Source } from "./migration.ts";
import { SqlReader } from "./reader.ts";
import { LASTING_TABLES, NEW_TABLES } from "./schema.ts";
import { ShapeNumbers } from "./shapes.ts";

const BLOCKS_PER_STEP = 200;
const SOURCE_CONTROL = "migration/control";

/**
 * Copies a store of either format into a new one, and leaves the source as it is. The target refuses readers and
 * writers until the copy is whole. Run again, it goes on from where it stopped.
 */
export async function transferStore(
  from: SqlDriver,
  to: SqlDriver,
  onProgress?: OnProgress,
): Promise<StoreMeta> {
  const reader = new SqlReader(from);
  const source: Source = (work) => reader.view(work);
  const meta = await reader.meta();
  const { dialect } = to;
  const append = (insert: Insert): Promise<void> =>
    insert.rows.length > 0 ? to.append({ guard: ALWAYS, inserts: [insert] }) : Promise.resolve();
  const controlEnd = async (): Promise<string> =>
    String((await reader.chains()).find(({ chain }) => chain === CONTROL_CHAIN)?.last_seq ?? 0);

  const [stray] = (await source((layout, sql) => findStrays(sql, layout))).filter(
    ({ reason }) => reason === "unreadable",
  );
  if (stray) throw invalidInput(`Nothing was copied, since the copy would hide a finding. ${stray.message}`);
  await to.connect((transaction) => insertMeta(transaction, dialect, meta, "another store"));
  const target = await to.read((sql) => readMeta(sql, dialect, to.name));
  if (target.store_id !== meta.store_id)
    throw invalidInput(`There is another audit store ${to.name}. Name a new schema.`);
  if (target.migrating !== "another store") {
    const ends = await to.read((sql) => chainExtents(sql, new Format2(sql, dialect)));
    const isBehind = (await reader.chains()).some(
      ({ chain, last_seq }) => last_seq > (ends.find((end) => end.chain === chain)?.last_seq ?? 0),
    );
    if (!isBehind) return { ...meta, format_version: target.format_version };
    throw invalidInput(
      `The store ${from.name} has had records since it was copied. Stop its writers, and copy it into a new schema.`,
    );
  }

  const control =
    (await to.read((sql) => new Format2(sql, dialect).state(SOURCE_CONTROL))).get(SOURCE_CONTROL) ??
    (await controlEnd());
  await append(stateInsert([[SOURCE_CONTROL, control]]));
  const chains = {
    dialect,
    shapes: new ShapeNumbers(target.salt),
    read: to.read.bind(to),
    append: to.append.bind(to),
  };
  for (let last = Number.POSITIVE_INFINITY; last > 0; ) {
    const now = await copyChains(source, chains, onProgress);
    if (now >= last)
      throw invalidInput(
        `The store ${from.name} is still being written to. Stop its writers, and run this again.`,
      );
    last = now;
  }
  for (let offset = 0; meta.format_version > 1; offset += BLOCKS_PER_STEP) {
    const rows = await from.read(({ all }) =>
      all<object>(
        `SELECT chain, block, ${from.dialect.hex("hashes")} AS hashes FROM ${from.dialect.table("stubs")} ORDER BY chain, block LIMIT ? OFFSET ?`,
        [BLOCKS_PER_STEP, offset],
      ),
    );
    if (rows.length === 0) break;
    await append({
      table: "stubs",
      columns: NEW_TABLES.stubs.columns,
      rows,
      onConflict: "ON CONFLICT DO NOTHING",
    });
  }
  const tombstones = await from.read(({ all }) =>
    all<Tombstone>(`SELECT before_id, subject FROM ${from.dialect.table("tombstones")}`),
  );
  await append({
    table: "tombstones",
    columns: LASTING_TABLES.tombstones.columns,
    rows: tombstones,
    onConflict: "ON CONFLICT DO NOTHING",
  });
  await append(stateInsert(await reader.state("")));
  if ((await controlEnd()) !== control) {
    throw invalidInput(
      `Records of ${from.name} were erased or removed while it was copied. Drop the schema ${to.name}, and copy it again.`,
    );
  }
  await to.write(async ({ all }) => {
    await all(`DELETE FROM ${dialect.table("state")} WHERE name = ?`, [SOURCE_CONTROL]);
    await all(`UPDATE ${dialect.table("meta")} SET migrating = NULL`);
  });
  return { ...meta, format_version: target.format_version };
}

import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type AuditError, initFailed } from "../../base/errors.ts";
import { chainInstance, type Head } from "../../format/chains.ts";
import type { ChainEnd, Change, Database, Progress, Tombstone } from "../../ports/database.ts";
import type { StoreMeta } from "../../ports/reader.ts";
import { timeOfId } from "../../record/id.ts";
import { FORMAT_VERSION } from "../../record/record.ts";
import { idOf } from "./decode.ts";
import {
  type Append,
  allOf,
  CONFLICT,
  type Condition,
  condition,
  type Dialect,
  placeholders,
  type Transaction,
} from "./driver.ts";
import { chainExtents, IS_NUMBERED, withChainNames } from "./extents.ts";
import { RecordInserts, stateInsert } from "./inserts.ts";
import { KnownShapes } from "./known-shapes.ts";
import { type MetaRow, readMeta, requireWhole } from "./meta.ts";
import { migrateFormat1, type OnProgress } from "./migration.ts";
import { foldSteps, SqlReader } from "./reader.ts";
import { eraseParts, pruneStart, removeRecords } from "./removals.ts";
import { tableOf, toRow } from "./row.ts";
import { LASTING_TABLES } from "./schema.ts";
import { ShapeNumbers } from "./shapes.ts";

/** Less than a commit is given, so that a service hears how far a migration has got. */
const MIGRATION_WAIT_MS = 3000;

export function insertMeta(
  { all }: Transaction,
  dialect: Dialect,
  meta: StoreMeta,
  migrating: string = "",
): Promise<unknown> {
  const values = [
    FORMAT_VERSION,
    meta.store_id,
    Number(meta.sealed),
    randomBytes(16).toString("hex"),
    migrating,
  ];
  return all(`INSERT INTO ${dialect.table("meta")} VALUES (?, ?, ?, ?, nullif(?, ''))`, values);
}

function followsCondition({ table, hex }: Dialect, { chain, seq, hash }: Head): Condition {
  // A seal that is missing or cut says nothing here. Verification reports it.
  // With a bare `?` for the chain, SQLite would plan anew for each value, to see if a partial index fits.
  const last = `SELECT seq = ? AND (coalesce(length(seal), 0) < 64 OR ${hex("substr(seal, 33, 32)")} = ?)
    FROM ${table(tableOf(chain))} WHERE chain = (SELECT CAST(? AS text)) AND ${IS_NUMBERED} ORDER BY seq DESC LIMIT 1`;
  return condition(`coalesce((${last}), ${seq === 0 ? "TRUE" : "FALSE"})`, seq, hash, chain);
}

function anchorsCondition({ table, position }: Dialect, instance: string, count: number): Condition {
  const steps = table("steps");
  const last = `SELECT anchors FROM ${steps} WHERE chain = name ORDER BY seq DESC LIMIT 1`;
  const ofInstance = `substr(name, ${position("name", "':'")} + 1) = ?`;
  return condition(
    `(${withChainNames(steps)} SELECT coalesce(sum((${last})), 0) FROM names WHERE ${ofInstance}) <= ?`,
    instance,
    count,
  );
}

function guardOf(dialect: Dialect, { follows, tombstonesPast, anchorsAtMost, unless }: Change): Condition {
  const guards = follows.map((head) => followsCondition(dialect, head));
  if (tombstonesPast) {
    const { id, count } = tombstonesPast;
    guards.push(
      condition(`(SELECT count(*) FROM ${dialect.table("tombstones")} WHERE before_id > ?) = ?`, id, count),
    );
  }
  if (anchorsAtMost) guards.push(anchorsCondition(dialect, anchorsAtMost.instance, anchorsAtMost.count));
  if (unless)
    guards.push(
      condition(
        `NOT EXISTS (SELECT 1 FROM ${dialect.table("state")} WHERE name = ? AND value = ?)`,
        unless.name,
        unless.value,
      ),
    );
  return allOf(guards);
}

/** The database port over SQL, which SQLite and PostgreSQL share. */
export class SqlDatabase extends SqlReader implements Database {
  readonly #known: KnownShapes = new KnownShapes();
  #shapes: ShapeNumbers | undefined;
  #migration: { done: Promise<void>; percent: number } | undefined;

  async open(fresh: StoreMeta | undefined, onProgress?: OnProgress): Promise<StoreMeta> {
    const { dialect, name } = this.driver;
    if (!this.#migration)
      await this.driver.connect(fresh && ((transaction) => insertMeta(transaction, dialect, fresh)));
    const read = (): Promise<MetaRow> => this.driver.read((sql) => readMeta(sql, dialect, name));
    let meta = requireWhole(await read(), name);
    if (meta.format_version < FORMAT_VERSION || meta.migrating) {
      await this.#migrate(fresh !== undefined && !onProgress, onProgress);
      meta = await read();
    }
    this.#shapes = new ShapeNumbers(meta.salt);
    return { format_version: meta.format_version, store_id: meta.store_id, sealed: meta.sealed };
  }

  write(change: Change): Promise<boolean> {
    return this.writeAfter(undefined, change);
  }

  /** `first` runs in the same transaction. */
  protected async writeAfter(
    first: ((transaction: Transaction) => Promise<void>) | undefined,
    change: Change,
  ): Promise<boolean> {
    const { dialect } = this.driver;
    const { erase, remove, prune, state = {}, tombstones } = change;
    const known = this.#known.begin(change);
    const append = this.#appendOf(change, known);
    const deleted = Object.keys(state).filter((name) => state[name] === null);
    try {
      if (!first && !erase && !remove && !prune && deleted.length === 0) await this.driver.append(append);
      else {
        await this.driver.write(async (transaction) => {
          await first?.(transaction);
          await transaction.append(append);
          if (erase) await eraseParts(transaction, dialect, erase);
          if (remove) await removeRecords(transaction, dialect, remove);
          if (prune) await pruneStart(transaction, dialect, prune);
          for (const name of deleted)
            await transaction.all(`DELETE FROM ${dialect.table("state")} WHERE name = ?`, [name]);
        });
      }
    } catch (error) {
      if ((error as AuditError).reason === CONFLICT) return false;
      throw error;
    }
    this.#known.confirm(change, known);
    if (tombstones) await this.driver.awaitWriters();
    return true;
  }

  findTaken(ids: readonly string[], onceKeys: readonly string[]): Promise<Set<string>> {
    const { table, hex, bytes } = this.driver.dialect;
    const times = [...new Set(ids.map(timeOfId))].filter(Number.isSafeInteger);
    return this.driver.read(async ({ all }) => {
      const [rows, keys] = await Promise.all([
        times.length > 0
          ? all<{ time: number; tail: string }>(
              `SELECT time, ${hex("tail")} AS tail FROM ${table("log")} WHERE time IN (${times.join(", ")})`,
            )
          : [],
        onceKeys.length > 0
          ? all<{ key: string }>(
              `SELECT ${hex("once")} AS key FROM ${table("log")} WHERE once IN (${placeholders(onceKeys, bytes("?"))})`,
              onceKeys,
            )
          : [],
      ]);
      return new Set([
        ...rows.map(({ time, tail }) => idOf(time, tail ?? "")),
        ...keys.map(({ key }) => key),
      ]);
    });
  }

  progress(instance: string, refs: readonly string[]): Promise<Map<string, Progress>> {
    return this.view((layout) => foldSteps(layout, instance, refs));
  }

  tombstones(pastId: string): Promise<Tombstone[]> {
    const table = this.driver.dialect.table("tombstones");
    return this.driver.read(({ all }) =>
      all(`SELECT subject, before_id FROM ${table} WHERE before_id > ?`, [pastId]),
    );
  }

  chainEnds(instance: string): Promise<ChainEnd[]> {
    return this.view(async (layout, sql) => {
      const extents = (await chainExtents(sql, layout)).filter(
        ({ chain }) => chainInstance(chain) === instance,
      );
      const ends = extents.map(async ({ chain, last_seq }) => {
        const [entries, anchors] = await Promise.all([
          layout.range({ chain, after: last_seq - 1, through: last_seq, limit: 1 }),
          tableOf(chain) === "steps" ? layout.countedAnchors(chain) : 0,
        ]);
        return entries.map((entry) => ({ entry, anchors }));
      });
      return (await Promise.all(ends)).flat();
    });
  }

  scrub(): Promise<void> {
    return this.driver.scrub();
  }

  close(): Promise<void> {
    return this.driver.close();
  }

  #appendOf(change: Change, known: Map<string, Set<number>>): Append {
    const { records, state = {}, tombstones, anchorsAtMost } = change;
    const rows = new RecordInserts();
    for (const record of records) {
      const shape = (this.#shapes as ShapeNumbers).rowOf(record.indexed.envelope);
      const ids = known.get(record.entry.chain);
      rows.add(record, toRow(record, shape.id), ids?.has(shape.id) ? undefined : shape);
      ids?.add(shape.id);
    }
    const inserts = rows.list();
    const values = Object.entries(state).filter((value): value is [string, string] => value[1] !== null);
    if (values.length > 0) inserts.push(stateInsert(values));
    if (tombstones) {
      const { columns } = LASTING_TABLES.tombstones;
      inserts.push({
        table: "tombstones",
        columns,
        rows: tombstones.map(({ before_id, subject }) => ({ before_id, subject })),
        onConflict: "ON CONFLICT DO NOTHING",
      });
    }
    return { guard: guardOf(this.driver.dialect, change), inserts, lock: anchorsAtMost?.instance };
  }

  /** A service does not wait for the end. Its commits fail with the progress, and its records wait in the journal. */
  async #migrate(isService: boolean, onProgress: OnProgress | undefined): Promise<void> {
    if (!this.#migration) {
      const migration = { percent: 0, done: Promise.resolve() };
      const report: OnProgress = (copied, total) => {
        migration.percent = Math.min(Math.floor((copied / total) * 10) * 10, 90);
        onProgress?.(copied, total);
      };
      migration.done = migrateFormat1(this.driver, report).finally(() => {
        this.#migration = undefined;
      });
      this.#migration = migration;
    }
    const migration = this.#migration;
    if (!isService) return migration.done;
    if (
      await Promise.race([migration.done.then(() => true), sleep(MIGRATION_WAIT_MS, false, { ref: false })])
    )
      return;
    throw initFailed(
      `The audit store ${this.driver.name} is being migrated to format 2: ${migration.percent}% done.`,
      { reason: "migrating" },
    );
  }
}

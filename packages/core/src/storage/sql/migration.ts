import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type AuditError, initFailed } from "../../base/errors.ts";
import type { StoredEntry } from "../../format/entry.ts";
import type { ChainExtent } from "../../ports/reader.ts";
import { FORMAT_VERSION } from "../../record/record.ts";
import { copyInserts } from "./copy.ts";
import {
  ALWAYS,
  type Append,
  CONFLICT,
  type Dialect,
  type Sql,
  type SqlDriver,
  type Transaction,
} from "./driver.ts";
import { chainExtents } from "./extents.ts";
import { Format1 } from "./format-1.ts";
import { Format2 } from "./format-2.ts";
import { stateInsert } from "./inserts.ts";
import type { Layout } from "./layout.ts";
import { type MetaRow, readMeta } from "./meta.ts";
import { tableOf } from "./row.ts";
import { ShapeNumbers } from "./shapes.ts";

const PAGE_ROWS = 1000;
/** Lets other processes' writers have the database between two steps. */
const PAUSE_MS = 2;

export type OnProgress = (copied: number, total: number) => void;

/** One store's rows, each read on its own. */
export type Source = <Result>(work: (layout: Layout, sql: Sql) => Promise<Result>) => Promise<Result>;

export interface Target {
  dialect: Dialect;
  shapes: ShapeNumbers;
  read: SqlDriver["read"];
  append(append: Append): Promise<void>;
}

function isConflict(error: unknown): boolean {
  return (error as AuditError).reason === CONFLICT;
}

export function targetIn(transaction: Transaction, dialect: Dialect, shapes: ShapeNumbers): Target {
  return {
    dialect,
    shapes,
    read: (work) => work(transaction),
    append: (append) => transaction.append(append),
  };
}

function copiedThrough({ read, dialect }: Target): Promise<Map<string, number>> {
  return read(
    async (sql) =>
      new Map(
        (await chainExtents(sql, new Format2(sql, dialect))).map(({ chain, last_seq }) => [chain, last_seq]),
      ),
  );
}

async function copyPage(target: Target, entries: StoredEntry[], anchors: number): Promise<void> {
  const copy = (hasRepeats: boolean, page: StoredEntry[]): Promise<void> =>
    target.append({
      guard: ALWAYS,
      inserts: copyInserts(page, { shapes: target.shapes, anchors, hasRepeats }),
    });
  try {
    await copy(false, entries);
  } catch (error) {
    if (!isConflict(error)) throw error;
    // Another process has copied some of them, or one repeats what must be unique.
    const done = (await copiedThrough(target)).get(entries[0]?.chain ?? "") ?? Number.NEGATIVE_INFINITY;
    const rest = entries.filter(({ seq }) => seq > done);
    if (rest.length === 1 && entries.length === 1)
      return copy(true, rest).catch((again) => (isConflict(again) ? undefined : Promise.reject(again)));
    const half = Math.ceil(rest.length / 2);
    for (const part of [rest.slice(0, half), rest.slice(half)])
      if (part.length > 0) await copyPage(target, part, anchors);
  }
}

/** Copies what the target lacks of each chain, as far as it reaches now, and gives the number of rows. */
export async function copyChains(source: Source, target: Target, onProgress?: OnProgress): Promise<number> {
  const extents = await source((layout, sql) => chainExtents(sql, layout));
  const done = await copiedThrough(target);
  const startOf = ({ chain, first_seq }: ChainExtent): number =>
    Math.max(done.get(chain) ?? Number.NEGATIVE_INFINITY, first_seq - 1);
  const total = extents.reduce((sum, { first_seq, last_seq }) => sum + last_seq - first_seq + 1, 0);
  const before = extents.reduce((sum, extent) => sum + startOf(extent) - extent.first_seq + 1, 0);
  let copied = 0;
  for (const extent of extents.filter((one) => startOf(one) < one.last_seq)) {
    const { chain, last_seq: through } = extent;
    // The count and the last row that it covers, from one view.
    const { anchors, end } = await source(async (layout, sql) => ({
      anchors: tableOf(chain) === "steps" ? await layout.countedAnchors(chain) : 0,
      end: (await chainExtents(sql, layout)).find((one) => one.chain === chain)?.last_seq ?? through,
    }));
    for (let after = startOf(extent); after < end; ) {
      const entries = await source((layout) =>
        layout.range({ chain, after, through: end, check: true, limit: PAGE_ROWS }),
      );
      if (entries.length === 0) break;
      await copyPage(target, entries, anchors);
      after = (entries.at(-1) as StoredEntry).seq;
      copied += entries.length;
      onProgress?.(before + copied, Math.max(total, before + copied));
      await sleep(PAUSE_MS);
    }
  }
  return copied;
}

/** Rows with a chain or number that no walk comes to. They stay rows, so verification goes on reporting them. */
async function copyStrays({ all }: Transaction, { table }: Dialect): Promise<void> {
  const count = (name: string): string => `(SELECT count(*) FROM ${name})`;
  const [{ missing = 0 } = {}] = await all<{ missing?: number }>(
    `SELECT ${count(table("entries"))} - ${count(table("log"))} - ${count(table("steps"))} AS missing`,
  );
  if (missing <= 0) return;
  const isIn = (name: string): string =>
    `EXISTS (SELECT 1 FROM ${name} AS copy WHERE copy.chain = old.chain AND copy.seq = old.seq)`;
  await all(
    `INSERT INTO ${table("log")} (chain, seq, time, shape, rest, actor, content) SELECT chain, seq, 0, 0, envelope, actor, content
     FROM ${table("entries")} AS old WHERE NOT ${isIn(table("log"))} AND NOT ${isIn(table("steps"))}`,
  );
}

/**
 * Brings a format 1 store to format 2 in short transactions, beside any writers of 0.1.0 and other migrations.
 * It goes on from wherever an earlier one stopped. Until its last step, readers use the old table.
 */
export async function migrateFormat1(driver: SqlDriver, onProgress: OnProgress): Promise<void> {
  const { dialect, name, upgrade } = driver;
  const metaTable = dialect.table("meta");
  const locked = (
    writers: boolean,
    work: (transaction: Transaction, meta: MetaRow) => Promise<unknown>,
  ): Promise<unknown> =>
    driver.write(async (transaction) => {
      await upgrade.lock(transaction, writers);
      return work(transaction, await readMeta(transaction, dialect, name));
    });
  const read = (): Promise<MetaRow> => driver.read((sql) => readMeta(sql, dialect, name));

  if ((await read()).format_version < FORMAT_VERSION) {
    await locked(false, async (transaction, { format_version }) => {
      if (format_version === FORMAT_VERSION) return;
      for (const column of ["salt", "migrating"])
        await transaction.all(`ALTER TABLE ${metaTable} ADD COLUMN ${column} text`);
      await upgrade.begin(transaction);
      // From here on 0.1.0 refuses to read, and so to erase or prune, what is being copied.
      await transaction.all(`UPDATE ${metaTable} SET format_version = ?, salt = ?, migrating = 'format 1'`, [
        FORMAT_VERSION,
        randomBytes(16).toString("hex"),
      ]);
    }).catch((cause: AuditError) => {
      if (cause.reason !== "permission") throw cause;
      throw initFailed(
        `The audit store ${name} has format 1, and this role may not migrate it. Run \`sealtrail migrate\` as its owner.`,
        { cause, reason: "permission" },
      );
    });
  }

  const { salt, migrating } = await read();
  if (migrating === "format 1") {
    const shapes = new ShapeNumbers(salt);
    const source: Source = (work) => driver.read((sql) => work(new Format1(sql, dialect), sql));
    const target: Target = {
      dialect,
      shapes,
      read: (work) => driver.read(work),
      append: (append) => driver.append(append),
    };
    try {
      // Until so little comes in meanwhile that the last step is short.
      for (
        let last = Number.POSITIVE_INFINITY, copied = await copyChains(source, target, onProgress);
        copied > PAGE_ROWS && copied < last;
      ) {
        [last, copied] = [copied, await copyChains(source, target)];
      }
      await locked(true, async (transaction, meta) => {
        if (meta.migrating !== "format 1") return;
        const old = new Format1(transaction, dialect);
        await copyChains((work) => work(old, transaction), targetIn(transaction, dialect, shapes));
        await copyStrays(transaction, dialect);
        const state = await old.state("");
        if (state.size > 0) await transaction.append({ guard: ALWAYS, inserts: [stateInsert(state)] });
        await upgrade.finish(transaction);
        await transaction.all(`UPDATE ${metaTable} SET migrating = 'cleaning up'`);
      });
    } catch (error) {
      // Another process has finished first, and the old table is gone.
      if ((await read()).migrating === "format 1") throw error;
    }
  }
  await upgrade.cleanUp();
  await driver.write(({ all }) => all(`UPDATE ${metaTable} SET migrating = NULL`));
}

import { randomBytes } from "node:crypto";
import { type AuditError, initFailed } from "../../base/errors.ts";
import { FORMAT_VERSION } from "../../record/record.ts";
import {
  copiedThrough,
  copyChains,
  copyWithin,
  isConflict,
  type OnProgress,
  PAGE_ROWS,
  type Target,
} from "./copy.ts";
import { ALWAYS, condition, type Dialect, type Sql, type SqlDriver, type Transaction } from "./driver.ts";
import { chainExtents, IS_NUMBERED } from "./extents.ts";
import { Format1 } from "./format-1.ts";
import { stateInsert } from "./inserts.ts";
import { type MetaRow, readMeta } from "./meta.ts";
import { ShapeNumbers } from "./shapes.ts";

export type { OnProgress };

/** What 0.1.0 is told when it changes a row that may have been copied already. */
export const BEING_MIGRATED =
  "this store is being migrated to format 2. Finish with `sealtrail migrate`, then erase or prune with the new Sealtrail";

const MAX_TRIES = 3;

/** Whether some row is neither copied nor still to come: one that has the `seq` of another, or none that can be. */
async function hasStrays(sql: Sql, dialect: Dialect): Promise<boolean> {
  const { table } = dialect;
  const count = async (rows: string, ...values: (string | number)[]): Promise<number> =>
    (await sql.all<{ total: number }>(`SELECT count(*) AS total FROM ${rows}`, values))[0]?.total ?? 0;
  const done = await copiedThrough(sql, dialect);
  let placed = (await count(table("log"))) + (await count(table("steps")));
  for (const { chain, first_seq } of await chainExtents(sql, new Format1(sql, dialect))) {
    const after = done.get(chain) ?? first_seq - 1;
    placed += await count(`${table("entries")} WHERE chain = ? AND seq > ? AND ${IS_NUMBERED}`, chain, after);
  }
  return placed < (await count(table("entries")));
}

/** They get numbers that no walk along a chain comes to, so verification goes on reporting them. */
function copyStrays({ all }: Transaction, { table }: Dialect): Promise<unknown> {
  const isIn = (name: string): string =>
    `EXISTS (SELECT 1 FROM ${name} AS copy WHERE copy.chain = old.chain AND copy.seq = old.seq)`;
  return all(
    `INSERT INTO ${table("log")} (chain, seq, time, shape, rest, actor, content)
     SELECT chain, ${2 ** 53} + row_number() OVER (), 0, 0, envelope, actor, content FROM ${table("entries")} AS old
     WHERE (chain, seq) IN (SELECT chain, seq FROM ${table("entries")} GROUP BY chain, seq HAVING count(*) > 1)
       OR NOT (${isIn(table("log"))} OR ${isIn(table("steps"))})`,
  );
}

/** Until its last step the store keeps format 1 and the old table is the whole of it, so 0.1.0 can go on recording. */
class Migration {
  readonly #driver: SqlDriver;
  readonly #meta: string;

  constructor(driver: SqlDriver) {
    this.#driver = driver;
    this.#meta = driver.dialect.table("meta");
  }

  async run(onProgress: OnProgress): Promise<void> {
    for (let tries = 1; (await this.#state()).format_version < FORMAT_VERSION; tries++) {
      try {
        if (!(await this.#state()).migrating) await this.#begin();
        await this.#finish(await this.#copy(onProgress));
      } catch (error) {
        // Another process has finished first, and the old table is gone.
        if ((await this.#state()).format_version === FORMAT_VERSION) break;
        const mayPass = isConflict(error) || (error as AuditError).reason === "locked";
        if (!mayPass || tries === MAX_TRIES) throw error;
      }
    }
    await this.#driver.upgrade.cleanUp();
    await this.#driver.write(({ all }) => all(`UPDATE ${this.#meta} SET migrating = NULL`));
  }

  #state(): Promise<MetaRow> {
    return this.#driver.read((sql) => this.#stateIn(sql));
  }

  #stateIn(sql: Sql): Promise<MetaRow> {
    return readMeta(sql, this.#driver.dialect, this.#driver.name);
  }

  #begin(): Promise<void> {
    const { upgrade } = this.#driver;
    return this.#driver.write(async (transaction) => {
      await upgrade.lock(transaction, false);
      if ((await this.#stateIn(transaction)).salt) return;
      for (const column of ["salt", "migrating"])
        await transaction.all(`ALTER TABLE ${this.#meta} ADD COLUMN ${column} text`);
      await upgrade.begin(transaction);
      await transaction.all(`UPDATE ${this.#meta} SET salt = ?, migrating = 'format 1'`, [
        randomBytes(16).toString("hex"),
      ]);
    });
  }

  async #copy(onProgress: OnProgress): Promise<ShapeNumbers> {
    const driver = this.#driver;
    const { dialect } = driver;
    // A process that has fallen behind the one that finished must not bring back what was removed since.
    const guard = condition(`EXISTS (SELECT 1 FROM ${this.#meta} WHERE migrating = 'format 1')`);
    const read: Target["read"] = (work) =>
      driver.read(async (sql) => {
        if ((await this.#stateIn(sql)).migrating !== "format 1") throw initFailed("The migration has ended.");
        return work(sql);
      });
    const shapes = new ShapeNumbers((await this.#state()).salt);
    const target: Target = { dialect, shapes, read, insert: (inserts) => driver.append({ guard, inserts }) };
    const pass = (): Promise<number> =>
      copyChains((work) => read((sql) => work(new Format1(sql, dialect), sql)), target, onProgress);
    // Until so little comes in meanwhile that the last step is short.
    let [earlier, copied] = [Number.POSITIVE_INFINITY, await pass()];
    while (copied > PAGE_ROWS && copied < earlier) [earlier, copied] = [copied, await pass()];
    return shapes;
  }

  async #finish(shapes: ShapeNumbers): Promise<void> {
    const { dialect, upgrade } = this.#driver;
    // Counted first, since it takes too long to keep writers out for.
    const strays = await this.#driver.read((sql) => hasStrays(sql, dialect));
    await this.#driver.write(async (transaction) => {
      await upgrade.lock(transaction, true);
      if ((await this.#stateIn(transaction)).migrating !== "format 1") return;
      const old = new Format1(transaction, dialect);
      await copyWithin(transaction, old, dialect, shapes);
      if (strays) await copyStrays(transaction, dialect);
      await transaction.append({ guard: ALWAYS, inserts: [stateInsert(await old.state(""))] });
      await upgrade.finish(transaction);
      await transaction.all(`UPDATE ${this.#meta} SET format_version = ?, migrating = 'cleaning up'`, [
        FORMAT_VERSION,
      ]);
    });
  }
}

/**
 * Brings a format 1 store to format 2 in short transactions, beside any writers of 0.1.0 and other migrations.
 * It goes on from wherever an earlier one stopped.
 */
export async function migrateFormat1(driver: SqlDriver, onProgress: OnProgress): Promise<void> {
  try {
    await new Migration(driver).run(onProgress);
  } catch (cause) {
    if ((cause as AuditError).reason !== "permission") throw cause;
    throw initFailed(
      `The audit store ${driver.name} must be migrated to format 2, which this role may not do. Run \`sealtrail migrate\` as its owner.`,
      { cause, reason: "permission" },
    );
  }
}

import pg from "pg";
import type { AuditService } from "sealtrail";
import { expect, it, onTestFinished } from "vitest";
import { actionsIn, newTarget, serviceOn } from "../postgres/fixtures.ts";
import { scratchService } from "../support/scratch.ts";

export const UNDO = new Error("roll back");

const FIVE = Array(5).fill("kept");

export function poolOn(url, options = {}) {
  const pool = new pg.Pool({ connectionString: url, ...options }).on("error", () => {});
  onTestFinished(() => pool.ending || pool.end());
  return pool;
}

export async function inTransaction(pool, work) {
  const client = await pool.connect();
  try {
    await client.query("BEGIN");
    const result = await work(client);
    await client.query("COMMIT");
    return result;
  } catch (error) {
    await client.query("ROLLBACK");
    throw error;
  } finally {
    client.release();
  }
}

export async function inSavepoint(run, work) {
  await run("SAVEPOINT inner_work");
  await work().catch(async (error) => {
    await run("ROLLBACK TO inner_work");
    throw error;
  });
}

export const rowsIn = (postgres, { schema }) =>
  postgres.sql(`SELECT * FROM ${schema}.audit_outbox ORDER BY id`);

/** A service on a new PostgreSQL store, connected. */
export async function started(postgres, options, target = newTarget(postgres)) {
  const service = serviceOn(target, options);
  await service.flush();
  return { service, target };
}

/**
 * What must hold with every client. `connect(url)` gives `root`, which is no transaction, `transaction(work)`,
 * `savepoint(tx, work)`, and `run(tx, text)`.
 */
export function itKeepsTransactions(postgres, connect) {
  it("stores what commits, from the first call on a new database, and nothing that rolls back", async () => {
    const { transaction, savepoint } = await connect(postgres.url);
    const target = newTarget(postgres);
    const service = serviceOn(target);
    await transaction((tx) => service.log({ action: "first" }, { tx }));
    const undone = async (tx) => {
      await service.log({ action: "undone" }, { tx });
      throw UNDO;
    };
    await expect(transaction(undone)).rejects.toBe(UNDO);
    await transaction(async (tx) => {
      await service.log({ action: "before" }, { tx });
      await expect(savepoint(tx, undone)).rejects.toBe(UNDO);
      await savepoint(tx, (inner) => service.log({ action: "nested" }, { tx: inner }));
      expect(await actionsIn(service)).toEqual(["first"]);
    });
    expect(await actionsIn(service)).toEqual(["first", "before", "nested"]);
    expect(await rowsIn(postgres, target)).toEqual([]);
    expect(await service.verifyChainIntegrity()).toMatchObject({ problems: [] });
    expect(service.warnings).toEqual([]);
  });

  it.each([
    ["once connected", async (target) => (await started(postgres, {}, target)).service],
    ["on a new store", (target) => serviceOn(target)],
    ["while the outbox's code loads", (outbox) => scratchService({ outbox }).service],
  ])("keeps calls that are not awaited with their transaction and savepoint, %s", async (_, start) => {
    const { transaction, savepoint } = await connect(postgres.url);
    // Each begins inside its transaction, so that its first call comes before it has connected.
    const actionsAfter = async (work) => {
      const target = newTarget(postgres);
      let service: AuditService;
      await transaction(async (tx) => {
        const made = start(target);
        service = made.log ? made : await made;
        await work(tx, (action, inner = tx) => void service.log({ action }, { tx: inner }));
      }).catch((error) => expect(error).toBe(UNDO));
      await service.flush();
      return actionsIn(service);
    };
    const undo = (log) => async (tx) => {
      for (const _ of FIVE) log("undone", tx);
      throw UNDO;
    };
    expect(await actionsAfter((_tx, log) => FIVE.map((action) => log(action)))).toEqual(FIVE);
    expect(await actionsAfter((tx, log) => undo(log)(tx))).toEqual([]);
    const nested = async (tx, log) => {
      log("kept");
      await expect(savepoint(tx, undo(log))).rejects.toBe(UNDO);
    };
    expect(await actionsAfter(nested)).toEqual(["kept"]);
  });

  it("stores nothing of a transaction whose connection dies before the commit", async () => {
    const { transaction, run } = await connect(postgres.url);
    const { service } = await started(postgres);
    const dying = transaction(async (tx) => {
      await service.log({ action: "lost" }, { tx });
      await run(tx, "SELECT pg_terminate_backend(pg_backend_pid())");
    });
    await expect(dying).rejects.toThrow();
    expect(await actionsIn(service)).toEqual([]);
  });

  it("refuses what is no transaction, one that has ended, and a database with no outbox", async () => {
    const { root, transaction } = await connect(postgres.url);
    const { service } = await started(postgres);
    const [ended] = await transaction(async (tx) => [tx]);
    for (const tx of [root, ended])
      await expect(service.log({ action: "alone" }, { tx })).rejects.toMatchObject({
        reason: "no_transaction",
      });

    const other = await connect(Object.assign(new URL(postgres.url), { pathname: "/template1" }).href);
    await expect(other.transaction((tx) => service.log({ action: "astray" }, { tx }))).rejects.toMatchObject({
      reason: "no_outbox",
    });
    expect(await actionsIn(service)).toEqual([]);
  });
}

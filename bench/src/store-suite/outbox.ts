import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Pool, PoolClient } from "pg";
import type { AuditService } from "sealtrail";
import { openTrail } from "sealtrail/internal";
import { percentile } from "../report/figures.ts";
import { countRecords } from "../stores/count.ts";
import { openPool, tableName } from "../stores/database.ts";
import { createPeerTable, PEER_TABLE, postgresInsert } from "../stores/peer-table.ts";
import { newPlace, removePlace } from "../stores/places.ts";
import { type Entry, entryOf, rowOf } from "../stores/prefill.ts";
import { databaseSink } from "../stores/service.ts";
import { VARIANTS } from "../variants.ts";
import { type Figure, inRounds, millisecondsOf, type Site, TARGETS } from "./protocol.ts";

const PEER = VARIANTS["pg-insert"];
const TURNS = 4;
const TURN_MS = 500;
const SEAL_SAMPLES = 10;

type Audit = (tx: PoolClient, entry: Entry) => Promise<unknown>;

/** The least that an app's transaction does: one row of its own, and one of audit. */
class Transactions {
  committed: number = 0;
  readonly #pool: Pool;
  readonly #insert: string;
  readonly #audit: Audit;

  constructor(pool: Pool, orders: string, audit: Audit) {
    this.#pool = pool;
    this.#insert = `INSERT INTO ${orders} VALUES ($1)`;
    this.#audit = audit;
  }

  async run(entry: Entry, end: "COMMIT" | "ROLLBACK" = "COMMIT"): Promise<void> {
    const tx = await this.#pool.connect();
    await tx.query("BEGIN");
    await tx.query({ name: "order", text: this.#insert, values: [entry.target.id] });
    await this.#audit(tx, entry);
    await tx.query(end);
    tx.release();
    if (end === "COMMIT") this.committed++;
  }

  /** Gives how many were committed. */
  async takeTurn(connections: number): Promise<number> {
    const before = this.committed;
    const end = performance.now() + TURN_MS;
    const caller = async (): Promise<void> => {
      while (performance.now() < end) await this.run(entryOf(this.committed % 1000));
    };
    await Promise.all(Array.from({ length: connections }, caller));
    return this.committed - before;
  }
}

/** Seen by a reader of its own, since the service's `query()` would hurry the relay. */
async function sealTimes(ours: Transactions, { place, store }: Site): Promise<number[]> {
  const trail = openTrail(await databaseSink(place, { store }), { secretKey: place.secretKey });
  const times = await inRounds(SEAL_SAMPLES, async (sample) => {
    await sleep(Math.random() * 500);
    const entry = entryOf(sample);
    await ours.run(entry);
    return millisecondsOf(async () => {
      const limit = AbortSignal.timeout(30_000);
      while ((await trail.query({ target: entry.target })).records.length === 0)
        await sleep(5, null, { signal: limit });
    });
  });
  await trail.close();
  return times;
}

export async function outbox(service: AuditService, site: Site, rounds: number): Promise<Figure[]> {
  const app = newPlace(site.place.dir);
  await createPeerTable(app, PEER);
  const pool = await openPool();
  const orders = tableName(app, PEER, "orders");
  await pool.query(`CREATE TABLE ${orders} (id uuid PRIMARY KEY)`);
  const text = postgresInsert(tableName(app, PEER, PEER_TABLE));
  const plain = new Transactions(pool, orders, (tx, entry) =>
    tx.query({ name: "audit", text, values: rowOf(entry) }),
  );
  const ours = new Transactions(pool, orders, (tx, entry) => service.log(entry, { tx }));
  const storedEvents = async (): Promise<number> =>
    (await countRecords(site.place, VARIANTS["sealtrail-pg"])).event ?? 0;
  const before = await storedEvents();
  await ours.run(entryOf(0), "ROLLBACK");
  await service.flush();
  assert.equal(await storedEvents(), before, "An event was stored though its transaction was rolled back.");

  const compare = async (connections: number, turns: number): Promise<{ plain: number; ours: number }> => {
    const counts = { plain: 0, ours: 0 };
    for (let turn = 0; turn < turns; turn++) {
      counts.plain += await plain.takeTurn(connections);
      counts.ours += await ours.takeTurn(connections);
      // Or the sealing would slow the peer's turn.
      await service.flush();
    }
    return counts;
  };
  await compare(16, 2);
  const figures: Figure[] = [];
  for (const connections of [1, 16]) {
    const counts = await inRounds(rounds, () => compare(connections, TURNS));
    const rates = (way: "plain" | "ours"): number[] =>
      counts.map((one) => (one[way] * 1000) / (TURNS * TURN_MS));
    const at = `${connections} at a time`;
    const costs = counts.map((one) => one.plain / one.ours);
    figures.push(
      { name: `a plain INSERT, ${at}`, unit: "transactions a second", values: rates("plain") },
      { name: `\`log(event, { tx })\`, ${at}`, unit: "transactions a second", values: rates("ours") },
      {
        name: `its cost against the INSERT's, ${at}`,
        unit: "x",
        values: costs,
        target: TARGETS.transactionCost,
      },
    );
  }
  const times = await sealTimes(ours, site);
  assert.equal((await storedEvents()) - before, ours.committed, "Not every committed event was stored once.");
  await pool.end();
  await removePlace(app, "postgres");
  return [
    ...figures,
    { name: "from commit to seal", unit: "ms", values: times },
    {
      name: "from commit to seal, longest",
      unit: "ms",
      values: [percentile(times, 100)],
      target: TARGETS.sealMs,
    },
  ];
}

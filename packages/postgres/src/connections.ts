import { Semaphore } from "@sealtrail/core/internal";
import pg from "pg";
import { timedOut } from "./faults.ts";
import type { Target } from "./options.ts";
import { PreparedStatements } from "./prepared.ts";

/** Less than a commit is given, so that attempts cannot pile up behind a server that never answers. */
const CONNECT_TIMEOUT_MS = 4000;
const IDLE_TIMEOUT_MS = 30_000;
const MAX_READERS = 3;

/** A failure that matters also rejects a statement. Unheard, the event would end the process. */
function ignoreError(): void {}

/** What the stores on one pool have in common. */
interface Sharing {
  stores: number;
  readers: Semaphore;
}

const sharingByPool = new WeakMap<pg.Pool, Sharing>();

function ownPool(connectionString: string | undefined): pg.Pool {
  return new pg.Pool({
    connectionString,
    // One for commits, and one for an erasure or the like.
    max: MAX_READERS + 2,
    allowExitOnIdle: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    idleTimeoutMillis: IDLE_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: IDLE_TIMEOUT_MS,
    fallback_application_name: "sealtrail",
  }).on("error", ignoreError);
}

/** Lends one store its connections, from the app's pool or from one of its own. */
export class Connections {
  /** Lent connections whose reading is over, and whose transaction the next session may end. */
  readonly unended: Set<{ client: pg.PoolClient }> = new Set();
  readonly #pool: pg.Pool;
  readonly #ownsPool: boolean;
  readonly #sharing: Sharing;
  readonly #lent: Set<pg.PoolClient> = new Set();
  /** Absent for the app's pool, whose sessions we leave as they were. */
  readonly #prepared: WeakMap<pg.PoolClient, PreparedStatements> | undefined;
  #isClosed: boolean = false;

  constructor({ pool, connectionString }: Target, ownsPool: boolean = !pool) {
    this.#pool = pool ?? ownPool(connectionString);
    this.#ownsPool = ownsPool;
    this.#prepared = pool ? undefined : new WeakMap();
    const readers = Math.max(1, Math.min(MAX_READERS, this.#pool.options.max - 1));
    this.#sharing = sharingByPool.get(this.#pool) ?? { stores: 0, readers: new Semaphore(readers) };
    sharingByPool.set(this.#pool, this.#sharing);
    if (this.#sharing.stores++ === 0) this.#pool.on("error", ignoreError);
  }

  /** Readers take turns, so that however long they run the pool has a connection left for the writer. */
  asReader<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#sharing.readers.run(work);
  }

  borrow(): Promise<pg.PoolClient> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) throw new Error("the store is closed");
      let isLate = false;
      const timer = setTimeout(() => {
        isLate = true;
        reject(timedOut("no connection", CONNECT_TIMEOUT_MS));
      }, CONNECT_TIMEOUT_MS);
      // With a callback, the client has a listener before anything more is read from its socket.
      this.#pool.connect((error, client) => {
        clearTimeout(timer);
        if (!client || error) return reject(error);
        if (isLate || this.#isClosed || !client.connection) {
          client.release();
          return reject(new Error(client.connection ? "the store is closed" : "pg.native is not supported"));
        }
        this.#lent.add(client.on("error", ignoreError));
        resolve(client);
      });
    });
  }

  preparedOn(client: pg.PoolClient): PreparedStatements | undefined {
    if (this.#prepared?.has(client) === false) this.#prepared.set(client, new PreparedStatements());
    return this.#prepared?.get(client);
  }

  giveBack(client: pg.PoolClient): void {
    if (!this.#lent.delete(client)) return;
    client.release();
    client.off("error", ignoreError);
  }

  /** Cuts the connection, which rolls back its transaction. A goodbye could wait for ever on a dead peer. */
  discard(client: pg.PoolClient): void {
    if (!this.#lent.delete(client)) return;
    client.connection.stream.destroy();
    client.release(true);
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.unended.clear();
    for (const client of this.#lent) this.discard(client);
    if (--this.#sharing.stores === 0) this.#pool.off("error", ignoreError);
    if (this.#ownsPool) await this.#pool.end();
  }
}

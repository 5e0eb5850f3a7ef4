// Imported, so that a transaction ends while an app's tests fake the global timers.
import { setImmediate } from "node:timers";
import type { AuditError } from "@sealtrail/core";
import { CONFLICT } from "@sealtrail/core/store";
import type pg from "pg";
import type { Connections } from "./connections.ts";
import { isConnectionLost } from "./faults.ts";
import { roundTrip, type Statement } from "./round-trip.ts";

/** How a kind of transaction begins. Every setting is local to it, so a pooler may share the session. */
export interface Mode {
  begin: readonly Statement[];
  /** For a server that has gone silent. One that is only slow answers first, with its statement timeout. */
  answerTimeoutMs: number;
  /** Its statements come again and again, so the server should keep their plans. */
  isRepeated?: boolean;
}

const COMMIT: Statement = { text: "COMMIT" };
const ROLLBACK: Statement = { text: "ROLLBACK" };

/**
 * One transaction, in few round trips: statements run in the order asked, and those that are asked
 * together travel together. After one failure every later statement fails too, the commit included.
 */
export class Session {
  readonly #connections: Connections;
  readonly #mode: Mode;
  readonly #explain: (error: unknown) => AuditError;
  #client: pg.PoolClient | undefined;
  #unsent: Statement[];
  /** The rows that the unsent statements will give, once somebody waits for them. */
  #next: Promise<unknown[][]> | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #isOver: boolean = false;

  constructor(connections: Connections, mode: Mode, explain: (error: unknown) => AuditError) {
    this.#connections = connections;
    this.#mode = mode;
    this.#explain = explain;
    this.#unsent = [...mode.begin];
  }

  /** Commits if `work` resolves, and rolls back if it throws. One that only reads may end later, to save a round trip. */
  async run<Result>(
    work: (session: Session) => Promise<Result>,
    endsLater: boolean = false,
  ): Promise<Result> {
    try {
      const result = await work(this);
      await (endsLater ? this.#leaveOpen() : this.#end(COMMIT));
      return result;
    } catch (error) {
      if (!this.#isOver) await this.#end(ROLLBACK).catch(() => {});
      throw error;
    }
  }

  /** A transaction of one statement, in one round trip. It must be safe to send twice. */
  async commitWith<Result>(statement: Statement): Promise<Result[]> {
    const [rows] = await Promise.all([this.ask<Result>(statement), this.#end(COMMIT)]);
    return rows;
  }

  /** For a statement whose rows nobody needs. It goes with the next one, which fails if it does. */
  defer(statement: Statement): void {
    this.#unsent.push(statement);
  }

  async ask<Result>(statement: Statement): Promise<Result[]> {
    if (this.#isOver) throw this.#explain(new Error("the transaction has ended"));
    const index = this.#unsent.push(statement) - 1;
    if (!this.#next) this.#last = this.#next = this.#last.then(() => this.#sendUnsent());
    return (await this.#next)[index] as Result[];
  }

  async #end(statement: Statement): Promise<void> {
    const ended = this.ask(statement);
    this.#isOver = true;
    await ended;
    if (this.#client) this.#connections.giveBack(this.#client);
  }

  /** Its commit travels with a session that begins within the turn, or else by itself. */
  async #leaveOpen(): Promise<void> {
    await this.#last;
    if (!this.#client) return;
    const { unended } = this.#connections;
    const open = { client: this.#client };
    unended.add(open);
    setImmediate(() => unended.delete(open) && this.#end(COMMIT).catch(() => {}));
  }

  async #sendUnsent(): Promise<unknown[][]> {
    const statements = this.#unsent.splice(0);
    this.#next = undefined;
    const isFirst = !this.#client;
    try {
      return await this.#send(statements).catch((error) => {
        // A pooled connection may have died unseen, as when a function is frozen between requests.
        const mayRepeat = isFirst && this.#client && isConnectionLost(error);
        if (!mayRepeat) throw error;
        this.#disconnect();
        return this.#send(statements);
      });
    } catch (error) {
      const fault = this.#explain(error);
      if (fault.reason === CONFLICT) await this.#rollBackAndGiveBack().catch(() => {});
      this.#disconnect();
      throw fault;
    }
  }

  /** After a failure that is no fault of the connection's. */
  async #rollBackAndGiveBack(): Promise<void> {
    await this.#send([ROLLBACK]);
    this.#connections.giveBack(this.#client as pg.PoolClient);
    this.#client = undefined;
  }

  async #send(statements: readonly Statement[]): Promise<unknown[][]> {
    const [open] = this.#client ? [] : this.#connections.unended;
    if (open) {
      this.#connections.unended.delete(open);
      this.#client = open.client;
      return (await this.#send([COMMIT, ...statements])).slice(1);
    }
    this.#client ??= await this.#connections.borrow();
    const { answerTimeoutMs, isRepeated } = this.#mode;
    const prepared = isRepeated ? this.#connections.preparedOn(this.#client) : undefined;
    return roundTrip(this.#client, statements, answerTimeoutMs, prepared);
  }

  #disconnect(): void {
    if (this.#client) this.#connections.discard(this.#client);
    this.#client = undefined;
  }
}

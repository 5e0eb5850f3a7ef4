import type pg from "pg";

const MAX_STATEMENTS = 64;

/**
 * The statements that the server keeps for one connection. Planning is half of what a small commit costs it.
 * Behind a pooler the next transaction may get another session, so there every statement stays unnamed.
 */
export class PreparedStatements {
  /** Unknown until `identify` is called. */
  isDirect: boolean | undefined;
  readonly #names: Map<string, string> = new Map();

  /** A pooler gives its clients a process id of its own making, and not the server's. */
  identify(client: pg.ClientBase, serverPid: unknown): void {
    this.isDirect = serverPid === Reflect.get(client, "processID");
  }

  /** Sends what it takes to have the server know `text`, and gives its name. Unnamed is `""`. */
  prepare(connection: pg.Connection, text: string): string {
    const known = this.#names.get(text);
    if (known !== undefined) return known;
    const name = this.isDirect && this.#names.size < MAX_STATEMENTS ? `sealtrail_${this.#names.size}` : "";
    if (name) {
      this.#names.set(text, name);
      connection.close({ type: "S", name }, true);
    }
    connection.parse({ name, text, types: [] }, true);
    return name;
  }

  /** After a failure, since the server skips what follows it. */
  forget(): void {
    this.#names.clear();
  }
}

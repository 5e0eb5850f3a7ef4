import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Command, ServerConfig, ServerMessage, Usage } from "./server/protocol.ts";

const ANSWER_TIMEOUT_MS = 300_000;

/** One server, as the benchmark sees it from outside. */
export class ServerProcess {
  readonly #child: ChildProcess;
  readonly #gone = new AbortController();
  #asked = 0;

  constructor(node: string, nodeFlags: string[], config: ServerConfig, env?: NodeJS.ProcessEnv) {
    this.#child = fork(new URL("server/main.js", import.meta.url), [JSON.stringify(config)], {
      execPath: node,
      execArgv: ["--disable-warning=ExperimentalWarning", "--max-http-header-size=65536", ...nodeFlags],
      env: { ...process.env, NODE_ENV: "production", SEALTRAIL_DIR: config.place.dir, ...env },
      // The report alone goes to standard output.
      stdio: ["ignore", 2, 2, "ipc"],
    });
    this.#child.on("message", (message: ServerMessage) => this.#child.emit(`answer:${message.id}`, message));
    this.#child.on("error", (error) => this.#gone.abort(error));
    this.#child.on("exit", (code, signal) =>
      this.#gone.abort(new Error(`A server ended: ${signal ?? code}.`)),
    );
  }

  async port(): Promise<number> {
    return (await this.#answer<{ port: number }>("listening")).port;
  }

  async ask(command: Command): Promise<Usage> {
    const id = this.#asked++;
    this.#child.send({ id, command });
    return (await this.#answer<{ usage: Usage }>(id)).usage;
  }

  /** Lets the server exit by itself, which is when it writes its CPU profile. */
  async exit(): Promise<void> {
    this.#child.disconnect();
    await once(this.#child, "exit", { signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) });
  }

  kill(signal: NodeJS.Signals = "SIGKILL"): void {
    this.#child.kill(signal);
  }

  async #answer<T>(id: ServerMessage["id"]): Promise<T> {
    const timer = setTimeout(
      () => this.#gone.abort(new Error("A server stopped answering.")),
      ANSWER_TIMEOUT_MS,
    );
    try {
      return (await once(this.#child, `answer:${id}`, { signal: this.#gone.signal }))[0];
    } catch (error) {
      throw this.#gone.signal.reason ?? error;
    } finally {
      clearTimeout(timer);
    }
  }
}

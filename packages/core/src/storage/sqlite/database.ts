import { chainSlot } from "../../format/chains.ts";
import type { Change } from "../../ports/database.ts";
import type { StoreMeta } from "../../ports/reader.ts";
import { SqlDatabase } from "../sql/database.ts";
import type { OnProgress } from "../sql/migration.ts";
import { tendInbox } from "./inbox.ts";

const TEND_MS = 1000;

/** A store in a file, which goes on taking in what processes of 0.1.0 write after its migration. */
export class FileDatabase extends SqlDatabase {
  #timer: NodeJS.Timeout | undefined;

  override async open(fresh: StoreMeta | undefined, onProgress?: OnProgress): Promise<StoreMeta> {
    const meta = await super.open(fresh, onProgress);
    await this.#tend();
    return meta;
  }

  override async write(change: Change): Promise<boolean> {
    // Only the first slot has chains of 0.1.0.
    const chains = change.follows.map(({ chain }) => chain).filter((chain) => chainSlot(chain) === "");
    if (this.#timer && chains.length > 0) await this.#tend(chains);
    const isWritten = await super.write(change);
    if (this.#timer && change.tombstones) await this.#tend();
    return isWritten;
  }

  override async close(): Promise<void> {
    if (this.#timer) await this.#tend().catch(() => {});
    clearInterval(this.#timer);
    this.#timer = undefined;
    await super.close();
  }

  async #tend(chains?: string[]): Promise<void> {
    if (await tendInbox(this.driver, chains)) {
      // A fault shows at the next commit too, which reports it.
      this.#timer ??= setInterval(() => this.#tend().catch(() => {}), TEND_MS).unref();
    } else {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }
}

import { chainInstance, chainSlot } from "../../format/chains.ts";
import type { Change } from "../../ports/database.ts";
import type { StoreMeta } from "../../ports/reader.ts";
import { SqlDatabase } from "../sql/database.ts";
import type { OnProgress } from "../sql/migration.ts";
import { FileWriter } from "./file-writer.ts";
import { shareChains, tendInbox } from "./inbox.ts";

const TEND_MS = 1000;

export class SharedFile extends FileWriter {
  /** Every connection to a file in WAL mode holds a shared lock, however idle, so only a sole one gets the exclusive lock. */
  isAlone(): Promise<boolean> {
    return this.mutex.run(async () => {
      const connection = this.connection();
      connection.exec("PRAGMA locking_mode = EXCLUSIVE");
      try {
        connection.prepare("BEGIN IMMEDIATE").run();
        return true;
      } catch {
        return false;
      } finally {
        // The lock goes as the transaction ends.
        connection.exec("PRAGMA locking_mode = NORMAL");
        connection.rollBack();
      }
    });
  }
}

/** A store in a file, which goes on taking in what processes of 0.1.0 write after its migration. */
export class FileDatabase extends SqlDatabase {
  readonly #file: SharedFile;
  #timer: NodeJS.Timeout | undefined;
  /** The instances that such processes may be running as. */
  #oldInstances: string[] = [];

  constructor(file: SharedFile) {
    super(file);
    this.#file = file;
  }

  override async open(fresh: StoreMeta | undefined, onProgress?: OnProgress): Promise<StoreMeta> {
    const meta = await super.open(fresh, onProgress);
    await this.#tend();
    return meta;
  }

  override async write(change: Change): Promise<boolean> {
    if (!this.#timer) return super.write(change);
    // Only the first slot has chains of 0.1.0.
    const shared = change.records
      .map(({ entry }) => entry)
      .filter(({ chain }) => chainSlot(chain) === "" && this.#oldInstances.includes(chainInstance(chain)));
    const isWritten = await (shared.length > 0
      ? this.writeAfter((transaction) => shareChains(transaction, this.#file.name, shared), change)
      : super.write(change));
    if (change.tombstones || !isWritten) await this.#tend();
    return isWritten;
  }

  override async close(): Promise<void> {
    if (this.#timer) await this.#tend().catch(() => {});
    clearInterval(this.#timer);
    this.#timer = undefined;
    await super.close();
  }

  async #tend(): Promise<void> {
    const chains = await tendInbox(this.#file, () => this.#file.isAlone());
    this.#oldInstances = chains?.map(chainInstance) ?? [];
    if (chains) {
      // A fault shows at the next commit too, which reports it.
      this.#timer ??= setInterval(() => this.#tend().catch(() => {}), TEND_MS).unref();
    } else {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }
}

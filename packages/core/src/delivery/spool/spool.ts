import { hash } from "node:crypto";
import { existsSync, readdirSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { makePrivateFolder } from "../../base/private-files.ts";
import { type Keyring, unknownKeyMessage } from "../../format/keys.ts";
import type { Draft } from "../../record/draft.ts";
import { newStamp } from "../../record/id.ts";
import { DISCARDED, type Segment, SpoolRun } from "./run.ts";

/** How often an owner shows that it lives, and looks for runs that nobody owns. */
export const SPOOL_TEND_MS = 5000;
const ABANDONED_AFTER_MS = 60_000;
const RELEASED = "released";
const RUN_FOLDER = /^(?<id>[\w-]+)\.(?<keyId>\w+)\.(?<owner>released|(?<host>\w+)-(?<pid>\d+))$/;

export interface SpoolSettings {
  folder: string;
  /** Names the destination and the instance. A spool is replayed only to the same ones. */
  scope: string;
  maxBytes: number;
  keys: Keyring;
  warn(message: string): void;
}

function shortHash(text: string): string {
  return hash("sha256", text).slice(0, 12);
}

function hasEnded(pid: number, lastSeen: number): boolean {
  // A container that restarts gives its process the same id again.
  if (pid === process.pid) return lastSeen < Date.now() - process.uptime() * 1000;
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "EPERM";
  }
}

/**
 * Holds observed records on disk while their sink is out of reach. Each process writes a run of its own,
 * named `id.key.owner`, and takes over another's by renaming it, which only one process can do.
 * No method throws: without a usable disk there is simply no spool.
 */
export class Spool {
  readonly #settings: SpoolSettings;
  readonly #folder: string;
  readonly #host: string = shortHash(hostname());
  readonly #own: SpoolRun;
  #runs: SpoolRun[];

  constructor(settings: SpoolSettings) {
    this.#settings = settings;
    this.#folder = join(settings.folder, "spool", shortHash(settings.scope));
    // Ordered by time, so that runs are replayed oldest first.
    const { id } = newStamp();
    const key = settings.keys.current;
    this.#own = new SpoolRun(this.#ownedFolder(id, key.id), id, key.spoolKey());
    this.#runs = [this.#own];
  }

  /** `undefined` if the spool is full, unless `force`, or cannot be written. */
  write(drafts: readonly Draft[], force: boolean): Segment | undefined {
    const { folder, maxBytes } = this.#settings;
    const used = this.#runs.reduce((sum, run) => sum + run.bytes, 0);
    if (!force && used + drafts.reduce((sum, draft) => sum + draft.length, 0) > maxBytes) {
      this.#settings.warn("The spool is full, so records wait in memory alone. Raise spool.maxBytes.");
      this.#attempt(() => this.#own.noteOverflow());
      return undefined;
    }
    return this.#attempt(() => {
      if (this.#own.isEmpty) makePrivateFolder(folder);
      return this.#own.write(drafts);
    });
  }

  rewrite(segment: Segment, drafts: readonly Draft[]): void {
    this.#attempt(() => segment.rewrite(drafts));
  }

  remove(segment: Segment): void {
    this.#attempt(() => segment.remove());
  }

  /** Renews this process's claims, and gives the segments of the runs that it has newly taken over. */
  tend(): Segment[] {
    this.#runs = this.#runs.filter((run) => run === this.#own || !run.isEmpty);
    const now = new Date();
    this.#forEachHeld(({ folder }) => utimesSync(folder, now, now));
    const names = existsSync(this.#folder) ? this.#attempt(() => readdirSync(this.#folder)) : [];
    return (names ?? []).sort().flatMap((name) => this.#attempt(() => this.#adopt(name)) ?? []);
  }

  /** Lets the next process replay what is left, without waiting to see that this one is gone. */
  release(): void {
    this.#forEachHeld((run) => {
      const released = run.folder.replace(/[^.]+$/, RELEASED);
      renameSync(run.folder, released);
      run.folder = released;
    });
  }

  #adopt(name: string): Segment[] {
    const path = join(this.#folder, name);
    if (name.endsWith(DISCARDED)) rmSync(path, { recursive: true, force: true });
    const { id, keyId, owner, host, pid } = RUN_FOLDER.exec(name)?.groups ?? {};
    if (!id || !keyId || this.#runs.some((run) => run.folder === path)) return [];
    const touched = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    const isDead = host === this.#host && hasEnded(Number(pid), touched);
    if (owner !== RELEASED && !isDead && Date.now() - touched < ABANDONED_AFTER_MS) return [];
    const key = this.#settings.keys.find(keyId);
    if (!key) {
      this.#settings.warn(`The spool ${path} cannot be replayed: it was ${unknownKeyMessage(keyId)}.`);
      return [];
    }
    const run = new SpoolRun(this.#ownedFolder(id, keyId), id, key.spoolKey());
    try {
      utimesSync(path, new Date(), new Date());
      renameSync(path, run.folder);
    } catch (error) {
      // Another process was first.
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
      throw error;
    }
    this.#runs.push(run);
    return run.recover();
  }

  #ownedFolder(id: string, keyId: string): string {
    return join(this.#folder, `${id}.${keyId}.${this.#host}-${process.pid}`);
  }

  #forEachHeld(work: (run: SpoolRun) => void): void {
    for (const run of this.#runs) if (!run.isEmpty) this.#attempt(() => work(run));
  }

  #attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      this.#settings.warn(
        `The spool in ${this.#folder} cannot be used (${(error as NodeJS.ErrnoException).code}), so records ` +
          "wait in memory alone. Set SEALTRAIL_DIR to a folder that this process can write to.",
      );
      return undefined;
    }
  }
}

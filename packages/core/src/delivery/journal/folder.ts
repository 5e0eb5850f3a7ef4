import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { processWide } from "../../base/process-wide.ts";

/** The owner of a journal that any process may take over at once. */
export const RELEASED = "released";
/** The owner of a journal of records that a sink refused. Only `sealtrail replay` takes it. */
export const REFUSED = "refused";
const ABANDONED_AFTER_MS = 60_000;
const JOURNAL_NAME = /^(?<id>[\w-]+)\.(?<keyId>\w+)\.(?<owner>released|refused|\w+-\d+)$/;

/** A journal is the folder `journal/scope/id.keyId.owner`, and a 0.1.0 spool the same under `spool`. */
export interface JournalPlace {
  /** The audit folder. */
  folder: string;
  isLegacy: boolean;
  scope: string;
  id: string;
  keyId: string;
  owner: string;
}

export function shortHash(text: string): string {
  return hash("sha256", text).slice(0, 12);
}

export function scopeOf(name: string, instance: string): string {
  return shortHash(`${name}\n${instance}`);
}

function rootOf(folder: string, isLegacy: boolean): string {
  return join(folder, isLegacy ? "spool" : "journal");
}

export function pathOf({ folder, isLegacy, scope, id, keyId, owner }: JournalPlace): string {
  return join(rootOf(folder, isLegacy), scope, `${id}.${keyId}.${owner}`);
}

/** The file that holds the id of the store that last answered at a scope's address. */
export function storeIdPath(folder: string, scope: string): string {
  return join(rootOf(folder, false), scope, "store");
}

export function lastStoreId({ folder, scope }: Pick<JournalPlace, "folder" | "scope">): string | undefined {
  const path = storeIdPath(folder, scope);
  return (existsSync(path) && readFileSync(path, "utf8")) || undefined;
}

function foldersIn(path: string): string[] {
  const entries = existsSync(path) ? readdirSync(path, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

/** Every journal in an audit folder, oldest first. */
export function listJournals(folder: string): JournalPlace[] {
  const places = [true, false].flatMap((isLegacy) =>
    foldersIn(rootOf(folder, isLegacy)).flatMap((scope) =>
      foldersIn(join(rootOf(folder, isLegacy), scope)).flatMap((name) => {
        const { id, keyId, owner } = JOURNAL_NAME.exec(name)?.groups ?? {};
        return id && keyId && owner ? [{ folder, isLegacy, scope, id, keyId, owner }] : [];
      }),
    ),
  );
  return places.sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** On Linux a thread has an id that can be asked after like a process's, so a terminated worker shows at once. */
function taskId(): number {
  if (isMainThread || !existsSync("/proc/thread-self")) return process.pid;
  const [pid, , thread] = readlinkSync("/proc/thread-self").split("/").map(Number);
  return (pid === process.pid && thread) || process.pid;
}

/** Deno withholds the name unless allowed. Other processes then judge this one as they would another host's. */
function readHostId(): string {
  try {
    return shortHash(hostname());
  } catch {
    return shortHash(`${process.pid} ${performance.timeOrigin}`);
  }
}

/** Read once: a host that is renamed, as a laptop is on another network, must still know its own journals. */
export function hostId(): string {
  return processWide("hostId", readHostId);
}

export function thisOwner(): string {
  return `${hostId()}-${taskId()}`;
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

/** Whether no running service will deliver the journal. */
export function isAbandoned(place: JournalPlace): boolean {
  if (place.owner === RELEASED || place.owner === REFUSED) return true;
  const [host, pid] = place.owner.split("-");
  const lastSeen = statSync(pathOf(place), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
  if (Date.now() - lastSeen >= ABANDONED_AFTER_MS) return true;
  return host === hostId() && hasEnded(Number(pid), lastSeen);
}

import { randomUUID } from "node:crypto";
import {
  closeSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";

export function auditFolder(): string {
  return resolve(process.env.SEALTRAIL_DIR || ".audit");
}

/** A folder that already holds other files may be a project's own, and gets no `.gitignore`. */
export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (readdirSync(folder).length === 0) writeFileSync(join(folder, ".gitignore"), "*\n", { mode: 0o600 });
}

/** The file appears whole and durable, or not at all. `place` moves it from its temporary name. */
export function writeWholeFile(
  path: string,
  content: string | Uint8Array,
  place: (from: string, to: string) => void,
): void {
  const temporary = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(temporary, content, { mode: 0o600, flush: true });
    place(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
  // Windows cannot open a folder to sync it.
  if (process.platform === "win32") return;
  const folder = openSync(dirname(path), "r");
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}

/** Of processes that race to create the file, one wins and the others leave it as it is. */
export function createFileOnce(path: string, content: string): void {
  try {
    writeWholeFile(path, content, linkSync);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

import { createHmac, createSecretKey, type KeyObject } from "node:crypto";
import {
  appendFileSync,
  closeSync,
  constants,
  ftruncateSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  utimesSync,
  writevSync,
} from "node:fs";
import { join } from "node:path";
import { writeFailed } from "../../base/errors.ts";
import { writeWholeFile } from "../../base/private-files.ts";
import { decrypt, encrypt } from "../../format/cipher.ts";
import type { Key } from "../../format/keys.ts";
import type { Draft } from "../../record/draft.ts";
import { timeOfId } from "../../record/id.ts";
import { type GapReason, gapDraft } from "../gaps.ts";
import { type JournalPlace, pathOf } from "./folder.ts";
import { countRecords, decodeFrames, encodeFrame } from "./frames.ts";

/** Where a journal's records belong. */
export interface Address {
  /** The sink's `spoolName`. */
  name: string;
  instance: string;
  isStore: boolean;
  /** Absent until the store has answered. */
  storeId?: string;
}

interface Manifest {
  /** A journal numbers its records. Those from `from` up to, but not including, `to` are not delivered yet. */
  from: number;
  to: number;
  /** Absent in a 0.1.0 spool. */
  address?: Address;
  /** How many records its owner could not write, and had not delivered either. */
  unwritten?: number;
  /** The same in a 0.1.0 spool, which kept no count. */
  overflowed?: boolean;
}

/** The file of one batch, or the place where one should be. */
export interface JournalFile {
  readonly journal: Journal;
  readonly name: string;
  readonly from: number;
  /** How many records it should hold. */
  records: number;
  bytes: number;
  /** Set if it only stands for a loss that the manifest tells of. */
  readonly loss?: GapReason;
}

const MANIFEST = "manifest";
/** `first.log`, or in a 0.1.0 spool `first-end.seg`. */
const FILE_NAME = /^(\d+)(?:-(\d+)\.seg|\.log)$/;
const PASSING_FAULT = /^E(MFILE|NFILE|NOMEM|AGAIN|ACCES|PERM)$/;

function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (cause) {
    const { code = "" } = cause as NodeJS.ErrnoException;
    if (!PASSING_FAULT.test(code)) return Buffer.alloc(0);
    throw writeFailed(`The journal ${path} cannot be read for now (${code}).`, { cause, reason: "io" });
  }
}

function writeAt(descriptor: number, buffers: Buffer[], position: number): number {
  const bytes = writevSync(descriptor, buffers, position);
  if (bytes === buffers.reduce((sum, { length }) => sum + length, 0)) return bytes;
  ftruncateSync(descriptor, position);
  throw Object.assign(new Error("The disk is full."), { code: "ENOSPC" });
}

/** A journal's files in order. Each should hold the records up to the next one's first. Needs no key. */
export function listFiles(folder: string): Omit<JournalFile, "journal">[] {
  const found = readdirSync(folder).flatMap((name) => {
    const match = FILE_NAME.exec(name);
    return match ? [{ name, from: Number(match[1]), to: Number(match[2]) }] : [];
  });
  return found
    .sort((a, b) => a.from - b.from)
    .map(({ name, from, to }, index) => {
      const path = join(folder, name);
      const end = found[index + 1]?.from ?? (to || from + countRecords(readBytes(path)));
      return { name, from, records: end - from, bytes: statSync(path).size };
    });
}

/**
 * What one service has written and not yet delivered: a folder with a file for each batch, and a manifest that
 * shows when a file is missing. Nothing is synced, since the page cache outlives the process.
 */
export class Journal {
  place: JournalPlace;
  readonly files: JournalFile[] = [];
  bytes: number = 0;
  readonly #key: KeyObject;
  #manifest: Manifest = { from: 0, to: 0 };
  #manifestLength: number = 0;
  #manifestDescriptor: number | undefined;
  #last: { file: JournalFile; descriptor: number } | undefined;

  /** Follow it with `create` or `readManifest`. */
  constructor(place: JournalPlace, key: Key) {
    this.place = place;
    // A key for each journal, since AES-GCM with random nonces is good for only 2^32 messages.
    const own = createHmac("sha256", key.spoolKey()).update(place.id).digest();
    this.#key = createSecretKey(place.isLegacy ? key.spoolKey() : own);
  }

  get address(): Address | undefined {
    return this.#manifest.address;
  }

  create(address: Address): this {
    mkdirSync(pathOf(this.place), { recursive: true, mode: 0o700 });
    this.update({ address });
    return this;
  }

  readManifest(): this {
    const text = decrypt(this.#key, this.#label(MANIFEST), readBytes(this.#path(MANIFEST)));
    if (text) [this.#manifest, this.#manifestLength] = [JSON.parse(text), text.length];
    return this;
  }

  /** Written in place and never shorter, so that it needs no rename and no room on a full disk. */
  update(change: Partial<Manifest>): void {
    const text = JSON.stringify(Object.assign(this.#manifest, change)).padEnd(this.#manifestLength);
    this.#manifestLength = text.length;
    this.#manifestDescriptor ??= openSync(
      this.#path(MANIFEST),
      constants.O_WRONLY | constants.O_CREAT,
      0o600,
    );
    writeAt(this.#manifestDescriptor, [encrypt(this.#key, this.#label(MANIFEST), text)], 0);
  }

  /** Starts the file that `append` writes to. */
  addFile(): JournalFile {
    const last = this.files.at(-1);
    const from = last ? last.from + last.records : this.#manifest.to;
    const file = { journal: this, name: `${from}.log`, from, records: 0, bytes: 0 };
    this.#closeLast();
    this.#last = { file, descriptor: openSync(this.#path(file.name), "w", 0o600) };
    this.files.push(file);
    return file;
  }

  append(drafts: readonly Draft[]): void {
    const { file, descriptor } = this.#last as { file: JournalFile; descriptor: number };
    const bytes = writeAt(descriptor, encodeFrame(this.#key, this.#label(file.name), drafts), file.bytes);
    file.records += drafts.length;
    file.bytes += bytes;
    this.bytes += bytes;
    if (file.from >= this.#manifest.to) this.update({ to: file.from + file.records });
  }

  /** Finds the files that another service left, with one that cannot be read for each loss. */
  recover(): JournalFile[] {
    const { from, to, unwritten = 0, overflowed } = this.#manifest;
    const hasManifest = this.#manifestLength > 0;
    for (const file of listFiles(pathOf(this.place))) {
      if (file.from < from) unlinkSync(this.#path(file.name));
      else this.files.push({ ...file, journal: this });
    }
    const absent = (name: string, first: number, records: number, loss?: GapReason): JournalFile => ({
      journal: this,
      name,
      from: first,
      records,
      bytes: 0,
      loss,
    });
    // After a power cut the manifest can be older than every file, and then says nothing about them.
    const start = this.files[0]?.from ?? to;
    if (from < start && start <= to) this.files.unshift(absent(`${from}.log`, from, start - from));
    const last = this.files.at(-1);
    if (last) last.records = Math.max(last.records, to - last.from);
    const end = last ? last.from + last.records : to;
    this.#manifest.to = end;
    if (unwritten > 0 || overflowed) this.files.push(absent("loss", end, unwritten, "spool_full"));
    else if (last && !hasManifest) this.files.push(absent("loss", end, 0, "spool_damaged"));
    for (const { bytes } of this.files) this.bytes += bytes;
    return [...this.files];
  }

  /** A file's records, and a gap record if any are lost. Throws only if it is worth another try. */
  read(
    file: JournalFile,
    instance: string,
  ): { drafts: Draft[]; lost?: { reason: GapReason; records: number } } {
    const { drafts, records, isTorn } = decodeFrames(
      this.#key,
      this.#label(file.name),
      readBytes(this.#path(file.name)),
    );
    const missing = Math.max(file.records - records, 0);
    if (missing === 0 && !isTorn && (!file.loss || drafts.length > 0)) return { drafts };
    const reason = file.loss ?? "spool_damaged";
    drafts.push(gapDraft(instance, { reason, dropped: missing || undefined }, timeOfId(this.place.id)));
    return { drafts, lost: { reason, records: missing } };
  }

  /** From now on the file reads as these drafts. Its earlier bytes stay. */
  replace(file: JournalFile, drafts: readonly Draft[]): void {
    appendFileSync(this.#path(file.name), this.#replacement(file, drafts), { mode: 0o600 });
  }

  /** Like `replace`, but nothing stays of its earlier bytes. */
  overwrite(file: JournalFile, drafts: readonly Draft[]): void {
    writeWholeFile(this.#path(file.name), this.#replacement(file, drafts), renameSync);
  }

  /** For the oldest file, once it is delivered. */
  remove(file: JournalFile): void {
    this.files.shift();
    this.bytes -= file.bytes;
    if (file === this.#last?.file) this.#closeLast();
    const from = file.loss ? file.from : file.from + file.records;
    try {
      // The manifest first: a crash in between leaves a spare file, and not a missing one.
      this.update({
        from,
        to: Math.max(from, this.#manifest.to),
        ...(file.loss && { unwritten: 0, overflowed: false }),
      });
    } finally {
      if (file.bytes > 0) unlinkSync(this.#path(file.name));
      else rmSync(this.#path(file.name), { force: true });
    }
  }

  /** Shows other processes that the owner is alive. */
  touch(): void {
    const now = new Date();
    utimesSync(pathOf(this.place), now, now);
  }

  /** Of processes that race to take a journal over, one wins. Says whether this one did. */
  passTo(owner: string): boolean {
    const place = { ...this.place, owner };
    try {
      this.touch();
      renameSync(pathOf(this.place), pathOf(place));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
      throw error;
    }
    this.place = place;
    return true;
  }

  /** Deletes the journal if nothing is left in it, and otherwise passes it to `owner`. */
  close(owner: string): void {
    const last = this.#last?.file;
    if (last) this.update({ to: last.from + last.records });
    this.#closeLast();
    if (this.#manifestDescriptor !== undefined) closeSync(this.#manifestDescriptor);
    this.#manifestDescriptor = undefined;
    if (this.files.length > 0 || this.#manifest.unwritten) this.passTo(owner);
    else rmSync(pathOf(this.place), { recursive: true, force: true });
  }

  #closeLast(): void {
    if (this.#last) closeSync(this.#last.descriptor);
    this.#last = undefined;
  }

  #replacement(file: JournalFile, drafts: readonly Draft[]): Buffer {
    return Buffer.concat(encodeFrame(this.#key, this.#label(file.name), drafts, file.records));
  }

  #path(name: string): string {
    return join(pathOf(this.place), name);
  }

  #label(name: string): string {
    return `${this.place.id}/${name}`;
  }
}

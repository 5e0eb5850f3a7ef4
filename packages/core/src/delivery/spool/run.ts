import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeFailed } from "../../base/errors.ts";
import { writeWholeFile } from "../../base/private-files.ts";
import { decrypt, encrypt } from "../../format/cipher.ts";
import type { Draft } from "../../record/draft.ts";

/** A run numbers its records. `from` is the first of a range and `to` the one after its last. */
interface Range {
  from: number;
  to: number;
}

interface Manifest extends Range {
  since: number;
  /** Records were turned away, and so wait in memory alone. */
  overflowed?: boolean;
}

/** One file of the spool, or the place where one should be. */
export interface Segment {
  /** `undefined` where nothing tells how many were lost. */
  records: number | undefined;
  /** When its run began to spool. */
  since: number;
  /** What it means if it cannot be read. */
  loss: "spool_damaged" | "spool_full";
  /** `undefined` if the file is damaged or missing. Throws if the process is short of files or memory. */
  read(): Draft[] | undefined;
  /** Replaces its records with their sealed form. */
  rewrite(drafts: readonly Draft[]): void;
  /** Call once its records, or the gap that stands for them, are stored. */
  remove(): void;
}

/** Ends the name of a run that is being deleted. */
export const DISCARDED = ".done";
const MANIFEST = "manifest";
const SEGMENT_FILE = /^(\d+)-(\d+)\.seg$/;
const PASSING_FAULT = /^E(MFILE|NFILE|NOMEM|AGAIN)$/;

function fileOf({ from, to }: Range): string {
  return `${from}-${to}.seg`;
}

/**
 * What one process spooled: a folder of segments, and a manifest with the range that is not delivered
 * yet. Whatever part of that range no sound segment covers is known to be lost, and by how many records.
 */
export class SpoolRun {
  folder: string;
  bytes: number = 0;
  readonly #id: string;
  readonly #key: Buffer;
  #segments: number = 0;
  #written: number = 0;
  #manifest: Manifest = { from: 0, to: 0, since: 0 };

  constructor(folder: string, id: string, key: Buffer) {
    this.folder = folder;
    this.#id = id;
    this.#key = key;
  }

  get isEmpty(): boolean {
    return this.#segments === 0;
  }

  write(drafts: readonly Draft[]): Segment {
    const range = { from: this.#written, to: this.#written + drafts.length };
    const { from, since } = this.isEmpty ? { from: range.from, since: Date.now() } : this.#manifest;
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      // The manifest first: after a crash in between, it tells how many records went with the process.
      this.#saveManifest({ from, to: range.to, since });
      const bytes = this.#save(fileOf(range), drafts.join("\n"));
      this.#written = range.to;
      return this.#segment(range, bytes);
    } catch (error) {
      // The records may yet be delivered from memory, and must then not be missed here.
      if (this.isEmpty) rmSync(this.folder, { recursive: true, force: true });
      throw error;
    }
  }

  /** Until the next write, so that the loss is known if the process is killed. */
  noteOverflow(): void {
    if (!this.isEmpty && !this.#manifest.overflowed)
      this.#saveManifest({ ...this.#manifest, overflowed: true });
  }

  /** The segments that an earlier process left, in order, with one that cannot be read for each hole. */
  recover(): Segment[] {
    const listed = readdirSync(this.folder)
      .map((file) => SEGMENT_FILE.exec(file))
      .flatMap((match) => (match ? [{ from: Number(match[1]), to: Number(match[2]) }] : []))
      .filter(({ from, to }) => from < to)
      .sort((a, b) => a.from - b.from);
    const manifest: Manifest | undefined = JSON.parse(this.#load(MANIFEST) ?? "null") ?? undefined;
    // A name is not authenticated until its file is read, and a false one must not hide its neighbours.
    const ranges = listed.filter(
      (range, index) =>
        range.to <= (listed[index + 1]?.from ?? manifest?.to ?? 0) || this.#load(fileOf(range)) !== undefined,
    );
    const from = manifest?.from ?? ranges[0]?.from ?? 0;
    const to = Math.max(manifest?.to ?? 0, ranges.at(-1)?.to ?? 0);
    this.#manifest = { ...manifest, from, to, since: manifest?.since ?? statSync(this.folder).birthtimeMs };

    const segments = manifest ? [] : [this.#uncountedLoss(from, "spool_damaged")];
    let next = from;
    for (const range of ranges) {
      if (range.to <= next) continue;
      if (range.from > next) segments.push(this.#segment({ from: next, to: range.from }, 0));
      segments.push(this.#segment(range, statSync(join(this.folder, fileOf(range))).size));
      next = range.to;
    }
    if (next < to) segments.push(this.#segment({ from: next, to }, 0));
    if (manifest?.overflowed) segments.push(this.#uncountedLoss(to, "spool_full"));
    if (this.isEmpty) this.#discard();
    return segments;
  }

  #uncountedLoss(at: number, loss: Segment["loss"]): Segment {
    return { ...this.#segment({ from: at, to: at }, 0), records: undefined, loss };
  }

  #segment(range: Range, bytes: number): Segment {
    const file = fileOf(range);
    this.bytes += bytes;
    this.#segments++;
    return {
      records: range.to - range.from,
      since: this.#manifest.since,
      loss: "spool_damaged",
      read: () => this.#load(file)?.split("\n"),
      rewrite: (drafts) => void this.#save(file, drafts.join("\n")),
      remove: () => {
        this.bytes -= bytes;
        if (--this.#segments === 0) return this.#discard();
        try {
          // The manifest first: a crash in between leaves a spare file, and not a hole.
          this.#saveManifest({ ...this.#manifest, from: range.to });
        } finally {
          // On a full disk, this is what makes room for the next manifest.
          rmSync(join(this.folder, file), { force: true });
        }
      },
    };
  }

  #discard(): void {
    // Under a name that is no run's, so that a crash half way through leaves nothing that looks damaged.
    renameSync(this.folder, this.folder + DISCARDED);
    rmSync(this.folder + DISCARDED, { recursive: true, force: true });
  }

  #saveManifest(manifest: Manifest): void {
    this.#manifest = manifest;
    this.#save(MANIFEST, JSON.stringify(manifest));
  }

  #save(file: string, text: string): number {
    const bytes = encrypt(this.#key, `${this.#id}/${file}`, text);
    writeWholeFile(join(this.folder, file), bytes, renameSync);
    return bytes.length;
  }

  #load(file: string): string | undefined {
    try {
      return decrypt(this.#key, `${this.#id}/${file}`, readFileSync(join(this.folder, file)));
    } catch (cause) {
      const { code = "" } = cause as NodeJS.ErrnoException;
      if (PASSING_FAULT.test(code))
        throw writeFailed(`The spool cannot be read for now (${code}).`, { cause });
      return undefined;
    }
  }
}

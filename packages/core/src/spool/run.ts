import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Draft } from "../record/draft.ts";
import { writeWholeFile } from "../stores/folder.ts";
import { decrypt, encrypt } from "./cipher.ts";

/** A run numbers its records. `from` is the first of a range and `to` the one after its last. */
export interface Range {
  from: number;
  to: number;
}

interface Manifest extends Range {
  since: string;
}

/** One file of the spool, or the place where one should be. */
export interface Segment {
  /** `undefined` when the manifest that would tell is lost. */
  records: number | undefined;
  /** When its run began to spool. */
  since: string;
  /** Throws if the file is damaged or missing. */
  read(): Draft[];
  /** Replaces its records with their sealed form. */
  rewrite(drafts: readonly Draft[]): void;
  /** Call once its records, or the gap that stands for them, are stored. */
  remove(): void;
}

const MANIFEST = "manifest";
const SEGMENT_FILE = /^(\d+)-(\d+)\.seg$/;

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
  #manifest: Manifest | undefined;

  constructor(folder: string, id: string, key: Buffer) {
    this.folder = folder;
    this.#id = id;
    this.#key = key;
  }

  get isEmpty(): boolean {
    return this.#segments === 0;
  }

  write(range: Range, drafts: readonly Draft[]): Segment {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const manifest = this.#manifest ?? { from: range.from, to: range.from, since: new Date().toISOString() };
    if (!this.#manifest) this.#saveManifest(manifest);
    const bytes = this.#save(fileOf(range), drafts.join("\n"));
    this.#saveManifest({
      since: manifest.since,
      from: Math.min(manifest.from, range.from),
      to: Math.max(manifest.to, range.to),
    });
    return this.#segment(range, bytes);
  }

  /** The segments that an earlier process left, in order, with one that cannot be read for each hole. */
  recover(): Segment[] {
    const ranges = readdirSync(this.folder)
      .map((file) => SEGMENT_FILE.exec(file))
      .flatMap((match) => (match ? [{ from: Number(match[1]), to: Number(match[2]) }] : []))
      .sort((a, b) => a.from - b.from);
    const segments: Segment[] = [];
    try {
      this.#manifest = JSON.parse(this.#load(MANIFEST));
    } catch {
      const from = ranges[0]?.from ?? 0;
      this.#manifest = { from, to: from, since: statSync(this.folder).birthtime.toISOString() };
      segments.push({ ...this.#segment({ from, to: from }, 0), records: undefined });
    }
    let { from: next, to: end } = this.#manifest as Range;
    for (const range of ranges) {
      if (range.to <= next) continue;
      if (range.from > next) segments.push(this.#segment({ from: next, to: range.from }, 0));
      segments.push(this.#segment(range, statSync(join(this.folder, fileOf(range))).size));
      next = range.to;
    }
    if (next < end) segments.push(this.#segment({ from: next, to: end }, 0));
    if (this.isEmpty) this.#discard();
    return segments;
  }

  #segment(range: Range, bytes: number): Segment {
    const file = fileOf(range);
    const manifest = (): Manifest => this.#manifest as Manifest;
    this.bytes += bytes;
    this.#segments++;
    return {
      records: range.to - range.from,
      since: manifest().since,
      read: () => this.#load(file).split("\n"),
      rewrite: (drafts) => void this.#save(file, drafts.join("\n")),
      remove: () => {
        this.bytes -= bytes;
        this.#segments--;
        // The manifest first: a crash in between leaves a spare file, and not a hole.
        this.#saveManifest({ ...manifest(), from: range.to });
        if (this.isEmpty) this.#discard();
        else rmSync(join(this.folder, file), { force: true });
      },
    };
  }

  #discard(): void {
    this.#manifest = undefined;
    // Under a name that is no run's, so that a crash half way through leaves nothing that looks damaged.
    renameSync(this.folder, `${this.folder}.done`);
    rmSync(`${this.folder}.done`, { recursive: true, force: true });
  }

  #saveManifest(manifest: Manifest): void {
    this.#save(MANIFEST, JSON.stringify(manifest));
    this.#manifest = manifest;
  }

  #save(file: string, text: string): number {
    const bytes = encrypt(this.#key, `${this.#id}/${file}`, text);
    writeWholeFile(join(this.folder, file), bytes, renameSync);
    return bytes.length;
  }

  #load(file: string): string {
    return decrypt(this.#key, `${this.#id}/${file}`, readFileSync(join(this.folder, file)));
  }
}

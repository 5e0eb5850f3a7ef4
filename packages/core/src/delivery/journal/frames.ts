import type { KeyObject } from "node:crypto";
import { decrypt, encrypt } from "../../format/cipher.ts";
import type { Draft } from "../../record/draft.ts";

// A journal file is a series of frames: a marker, a type, a count of records, a length, and encrypted lines.
// The marker lets a reader find the next frame after a damaged one. The count needs no key.
const MARKER = Buffer.from("9d5ea17a11f4a3e2", "hex");
const [TYPE, COUNT, LENGTH, HEADER_BYTES] = [8, 9, 13, 17];
/** The type of a frame that takes the place of all earlier frames of its file. */
const REPLACEMENT = 1;

export const MAX_FILE_RECORDS = 1000;

interface Frame {
  records: number;
  isReplacement: boolean;
  body: Buffer;
  end: number;
}

export interface FileContent {
  drafts: Draft[];
  /** How many of the records that were written to the file the drafts account for. */
  records: number;
  /** The file ends in bytes that are no frame. */
  isTorn: boolean;
}

/** With `replaces`, the frame stands for that many records, whatever it holds. */
export function encodeFrame(
  key: KeyObject,
  label: string,
  drafts: readonly Draft[],
  replaces?: number,
): Buffer[] {
  const records = replaces ?? drafts.length;
  const isReplacement = replaces !== undefined;
  const body = encrypt(key, `${label} ${records} ${isReplacement}`, drafts.join("\n"));
  const header = Buffer.allocUnsafe(HEADER_BYTES);
  MARKER.copy(header);
  header[TYPE] = isReplacement ? REPLACEMENT : 0;
  header.writeUInt32BE(records, COUNT);
  header.writeUInt32BE(body.length, LENGTH);
  return [header, body];
}

function* framesIn(bytes: Buffer): Generator<Frame> {
  for (let at = bytes.indexOf(MARKER); at >= 0; at = bytes.indexOf(MARKER, at + MARKER.length)) {
    if (at + HEADER_BYTES > bytes.length) return;
    const end = at + HEADER_BYTES + bytes.readUInt32BE(at + LENGTH);
    const isReplacement = bytes[at + TYPE] === REPLACEMENT;
    yield {
      records: bytes.readUInt32BE(at + COUNT),
      isReplacement,
      body: bytes.subarray(at + HEADER_BYTES, end),
      end,
    };
  }
}

export function countRecords(bytes: Buffer): number {
  let count = 0;
  for (const { records, isReplacement } of framesIn(bytes)) count = isReplacement ? records : count + records;
  return Math.min(count, MAX_FILE_RECORDS);
}

export function decodeFrames(key: KeyObject, label: string, bytes: Buffer): FileContent {
  // A file of a 0.1.0 spool is one body with no header.
  const start = bytes.includes(MARKER) ? bytes.indexOf(MARKER) : bytes.length;
  let drafts = (start > 0 && decrypt(key, label, bytes.subarray(0, start))?.split("\n")) || [];
  let records = drafts.length;
  let soundUntil = records > 0 ? start : 0;
  for (const frame of framesIn(bytes)) {
    const lines = decrypt(key, `${label} ${frame.records} ${frame.isReplacement}`, frame.body)?.split("\n");
    // A torn replacement loses nothing: the frames that it was to replace are still there.
    if (lines || frame.isReplacement) soundUntil = frame.end;
    if (!lines) continue;
    if (frame.isReplacement) [drafts, records] = [[], 0];
    drafts.push(...lines);
    records += frame.records;
  }
  return { drafts, records, isTorn: soundUntil < bytes.length };
}

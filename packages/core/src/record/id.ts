import { randomUUID } from "node:crypto";

export interface Stamp {
  id: string;
  time: string;
}

const COUNTER: readonly string[] = Array.from({ length: 0x1000 }, (_, n) => n.toString(16).padStart(3, "0"));

let tick = -1;
let tickPrefix = "";
let tickTime = "";
let count = 0;

/** The text that every id of this millisecond starts with, and that every earlier id sorts before. */
export function idPrefixAt(milliseconds: number): string {
  const hex = milliseconds.toString(16).padStart(12, "0");
  return `${hex.slice(0, 8)}-${hex.slice(8)}-7`;
}

export function timeOfId(id: string): number {
  return Number.parseInt(id.slice(0, 8) + id.slice(9, 13), 16);
}

/**
 * A UUIDv7 and the time inside it. Ids sort by time and then by creation, so stores order and page by id.
 * `milliseconds` is for a request that was first passed over and must be recorded after all.
 */
export function newStamp(milliseconds: number = Date.now()): Stamp {
  if (milliseconds !== tick) {
    tick = milliseconds;
    tickPrefix = idPrefixAt(milliseconds);
    tickTime = new Date(milliseconds).toISOString();
    count = 0;
  }
  return { id: tickPrefix + COUNTER[count++ & 0xfff] + randomUUID().slice(18), time: tickTime };
}

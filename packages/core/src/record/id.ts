import { randomUUID } from "node:crypto";
import { DAY_MS } from "../base/durations.ts";

export interface Stamp {
  id: string;
  time: string;
}

const COUNTER: readonly string[] = Array.from({ length: 0x1000 }, (_, n) => n.toString(16).padStart(3, "0"));
const TWO_DIGITS: readonly string[] = Array.from({ length: 100 }, (_, n) => String(n).padStart(2, "0"));

let counted = -1;
let count = 0;
let tick = -1;
let tickPrefix = "";
let tickTime = "";
let day = -1;
let dayText = "";

/** The text that every id of this millisecond starts with, and that every earlier id sorts before. */
export function idPrefixAt(milliseconds: number): string {
  const low = milliseconds % 0x10000;
  const high = (milliseconds - low) / 0x10000;
  return `${high.toString(16).padStart(8, "0")}-${low.toString(16).padStart(4, "0")}-7`;
}

export function timeOfId(id: string): number {
  return Number.parseInt(id.slice(0, 8) + id.slice(9, 13), 16);
}

/** `toISOString` is slow enough to show in a profile, so it is called once a day. */
export function isoTime(milliseconds: number): string {
  const midnight = Math.floor(milliseconds / DAY_MS) * DAY_MS;
  if (midnight !== day) {
    dayText = new Date(midnight).toISOString().slice(0, -"00:00:00.000Z".length);
    day = midnight;
  }
  const ofDay = milliseconds - midnight;
  const count = (unit: number, of: number): string => TWO_DIGITS[Math.floor(ofDay / unit) % of] as string;
  return `${dayText}${count(3_600_000, 24)}:${count(60_000, 60)}:${count(1000, 60)}.${count(10, 100)}${ofDay % 10}Z`;
}

/** A place in the order of ids. It is cheap to take, and `stampAt` can spell it out later. */
export interface Moment {
  milliseconds: number;
  count: number;
}

/** `milliseconds` is for a request that was first passed over and must be recorded after all. */
export function takeMoment(milliseconds: number = Date.now()): Moment {
  count = milliseconds === counted ? count + 1 : 0;
  counted = milliseconds;
  return { milliseconds, count };
}

/** A UUIDv7 and the time inside it. Ids sort by time and then by creation, so stores order and page by id. */
export function stampAt({ milliseconds, count }: Moment): Stamp {
  if (milliseconds !== tick) {
    tick = milliseconds;
    tickPrefix = idPrefixAt(milliseconds);
    tickTime = isoTime(milliseconds);
  }
  return { id: tickPrefix + COUNTER[count & 0xfff] + randomUUID().slice(18), time: tickTime };
}

export function newStamp(milliseconds?: number): Stamp {
  return stampAt(takeMoment(milliseconds));
}

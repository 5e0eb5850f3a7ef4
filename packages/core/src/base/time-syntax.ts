// Times as people type them. The page runs this too, so it must import nothing from Node.
import { DAY_MS } from "./durations.ts";
import { invalidInput } from "./errors.ts";

/** The zone of a time that names none. Without one, such a time is refused and a date is in UTC. */
export type DefaultZone = "utc" | "local";

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

const UNITS: readonly { names: RegExp; milliseconds?: number; months?: number }[] = [
  { names: /^(s|secs?|seconds?)$/, milliseconds: 1000 },
  { names: /^(m|mins?|minutes?)$/, milliseconds: 60_000 },
  { names: /^(h|hrs?|hours?)$/, milliseconds: 3_600_000 },
  { names: /^(d|days?)$/, milliseconds: DAY_MS },
  { names: /^(w|weeks?)$/, milliseconds: 7 * DAY_MS },
  { names: /^(mo|months?)$/, months: 1 },
  { names: /^(y|years?)$/, months: 12 },
];

const AGE = /^(\d+) ?([a-z]+)(?: ago)?$/i;
const DATES = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?:[t ](?<clock>.+))?$/i,
  /^(?<day>\d\d?)[ -](?<month>[a-z]{3,})[ -](?<year>\d{4})(?:,? (?<clock>.+))?$/i,
  /^(?<month>[a-z]{3,}) (?<day>\d\d?),? (?<year>\d{4})(?:,? (?<clock>.+))?$/i,
];
const CLOCK = /^(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|utc|gmt|[+-]\d\d(?::?\d\d)?)?$/i;

function refuse(message: string): never {
  throw invalidInput(message);
}

function minutesOrMonths(count: string): never {
  refuse(`That could be minutes or months. Write ${count}min or ${count}mo.`);
}

function agoOf(text: string): Date | undefined {
  const [, count = "", name = ""] = AGE.exec(text) ?? [];
  if (name === "M") minutesOrMonths(count);
  const unit = UNITS.find(({ names }) => names.test(name.toLowerCase()));
  if (!unit) return undefined;
  const time = new Date(Date.now() - Number(count) * (unit.milliseconds ?? 0));
  const day = time.getUTCDate();
  time.setUTCMonth(time.getUTCMonth() - Number(count) * (unit.months ?? 0));
  // A month before 31 March is the end of February.
  if (time.getUTCDate() !== day) time.setUTCDate(0);
  return Number.isNaN(time.getTime()) ? refuse("That is too long ago.") : time;
}

function dateOf(text: string, defaultZone?: DefaultZone): Date | undefined {
  const parts = DATES.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
  if (!parts) return undefined;
  const { year, month = "", day = "", clock = defaultZone ? "00:00" : "00:00Z" } = parts;
  const number = Number(month) || MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
  const date = `${year}-${String(number).padStart(2, "0")}-${day.padStart(2, "0")}`;
  if (new Date(date).getUTCDate() !== Number(day))
    refuse("There is no such date. The order is year, month, day.");
  const [, time, zone = defaultZone] = CLOCK.exec(clock) ?? [];
  if (!time) return undefined;
  const local = `${date}T${time.replace(/^\d:/, "0$&")}`;
  if (!zone) refuse(`It has no time zone. Write ${local}Z for UTC, or add an offset such as +02:00.`);
  const offset = /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : "00"}` : "Z";
  const parsed = new Date(zone === "local" ? local : local + offset);
  return Number.isNaN(parsed.getTime()) ? refuse("There is no such time of day.") : parsed;
}

function readDate(given: string, expected: string, defaultZone?: DefaultZone): Date {
  const text = given.trim();
  if (/^\d\d?[-/.]\d\d?[-/.]\d+/.test(text))
    refuse("Day and month could be either way round. Write year-month-day, such as 2026-03-31.");
  return (
    dateOf(text, defaultZone) ??
    refuse(`Expected ${expected}a date (2026-03-31) or a time (2026-03-31T14:00Z).`)
  );
}

/** A date (midnight UTC), or a time with its zone. */
export function parseDate(given: string): Date {
  return readDate(given, "");
}

/** An age, a date or a time. */
export function parseTime(given: string, defaultZone?: DefaultZone): Date {
  return agoOf(given.trim()) ?? readDate(given, "an age with its unit (30m, 2h, 7d, 6mo, 1y), ", defaultZone);
}

export function isAge(given: string): boolean {
  return AGE.test(given.trim());
}

/** For deleting, where six minutes taken for six months would be beyond repair. */
export function parseAge(given: string): Date {
  const text = given.trim();
  const [, count = "", name] = AGE.exec(text) ?? [];
  if (name === "m") minutesOrMonths(count);
  return agoOf(text) ?? refuse("Expected an age with its unit, such as 90d, 18mo or 7y.");
}

// The owner reads times in UTC, like the command's, and a tenant in the browser's own zone.
import { isAge, parseTime } from "../../../core/src/base/time-syntax.ts";
import { visible } from "./format.ts";
import { settings } from "./settings.ts";

type Time = number | string;

function formatter(options: Intl.DateTimeFormatOptions): (time: Time) => string {
  const zone = settings.isOwner ? ({ timeZone: "UTC", hourCycle: "h23" } as const) : {};
  const { format } = new Intl.DateTimeFormat(undefined, { ...options, ...zone });
  return (time) => (Number.isNaN(+new Date(time)) ? visible(time) : format(new Date(time)));
}

export const dayText = formatter({ dateStyle: "full" });
export const clockText = formatter({ timeStyle: "medium" });
export const fullTime = formatter({ dateStyle: "medium", timeStyle: "long" });
export const shortDay = formatter({ month: "short", day: "numeric" });
export const shortTime = formatter({ month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
export const datedDay = formatter({ dateStyle: "medium" });

/** Such as `Europe/Paris (GMT+1)`. */
export function zoneText(): string {
  const format = new Intl.DateTimeFormat(undefined, { timeZoneName: "shortOffset" });
  const offset = format.formatToParts().find(({ type }) => type === "timeZoneName")?.value;
  return `${format.resolvedOptions().timeZone.replaceAll("_", " ")} (${offset})`;
}

/** `2027-03-09 14:30:00`, in UTC, with milliseconds only if there are any. */
export function timeText(time: Time): string {
  const iso: string | null = new Date(time).toJSON();
  return iso?.replace("T", " ").replace(/(\.000)?Z$/, "") ?? visible(time);
}

export function toSeconds(time: Time): string {
  return timeText(time).replace(/\.\d+$/, "");
}

/** As the address holds a moment. */
export function timeParam(time: number): string {
  return settings.isOwner ? timeText(time) : new Date(time).toISOString();
}

/** What the server makes of a time in the address. NaN if it will refuse it. */
export function timeOfParam(text: string, zone: "utc" | "local" = "utc"): number {
  try {
    return +parseTime(text, zone);
  } catch {
    return Number.NaN;
  }
}

/** A tenant's time gets its zone. An age stays one, and a mistake stays for the server to explain. */
export function typedTime(text: string): string {
  const time = settings.isOwner || isAge(text) ? Number.NaN : timeOfParam(text, "local");
  return Number.isNaN(time) ? text : timeParam(time);
}

import type { Filter } from "@sealtrail/core";
import { invalidInput, KINDS } from "@sealtrail/core/internal";
import { FILTER_NAMES } from "./protocol.ts";

export type Selection = Filter & { since?: number; until?: number };

const TYPED_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ]+(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?))? *(?:Z|UTC|([+-]\d\d):?(\d\d))?$/i;

/** UTC unless it has an offset, like every time on the page. */
function readTime(name: string, text: string): number {
  const [, date, clock = "00:00", hours = "+00", minutes = "00"] = TYPED_TIME.exec(text.trim()) ?? [];
  const time = Date.parse(`${date}T${clock.replace(/^\d:/, "0$&")}${hours}:${minutes}`);
  // The platform reads 30 February as a day in March.
  if (date && !Number.isNaN(time) && new Date(date).toISOString().startsWith(date)) return time;
  throw invalidInput(`Invalid filter. ${name}: expected a time such as 2027-03-09 or 2027-03-09 14:30.`);
}

/** A misspelt or repeated filter is refused: passing over it would show more than was asked for. */
export function readSelection(params: URLSearchParams, otherNames: readonly string[] = []): Selection {
  const known = [...FILTER_NAMES, ...otherNames];
  for (const name of params.keys()) {
    if (!known.includes(name)) {
      throw invalidInput(`Invalid filter. ${name}: expected one of ${FILTER_NAMES.join(", ")}.`);
    }
    if (params.getAll(name).length > 1) throw invalidInput(`Invalid filter. ${name}: is given twice.`);
  }
  const given = Object.fromEntries([...params].filter(([name]) => !otherNames.includes(name)));
  const { since, until, kind, outcome, status, target_type: type, target_id: id, ...texts } = given;
  // The trail checks the values.
  const selection = {
    ...texts,
    ...(since !== undefined && { since: readTime("since", since) }),
    ...(until !== undefined && { until: readTime("until", until) }),
    ...(kind !== undefined && { kind: kind === "all" ? KINDS : kind.split(",") }),
    ...(outcome !== undefined && { outcome: outcome.split(",") }),
    ...(status !== undefined && { status: Number(status) }),
    ...((type ?? id) !== undefined && { target: { type, ...(id !== undefined && { id }) } }),
  } as Selection;
  if (Number(selection.since) >= Number(selection.until)) {
    throw invalidInput("Invalid filter. The time range must start before it ends.");
  }
  return selection;
}

import type { Filter } from "@sealtrail/core";
import { invalidInput, KINDS, messageOf, OUTCOMES, parseTime } from "@sealtrail/core/internal";
import { FILTER_NAMES } from "./protocol.ts";

export type ParsedFilter = Filter & { since?: number; until?: number };

function refuse(name: string, fault: string): never {
  throw invalidInput(`Invalid filter. ${name}: ${fault}`);
}

function readTime(name: string, text: string): number {
  try {
    return /^\d{12,}$/.test(text) ? Number(text) : parseTime(text, "utc").getTime();
  } catch (error) {
    refuse(name, messageOf(error));
  }
}

function readChoices(name: string, text: string, choices: readonly string[]): string[] {
  const chosen = text.toLowerCase().split(",");
  if (!chosen.every((one) => choices.includes(one)))
    refuse(name, `expected one or more of ${choices.join(", ")}.`);
  return chosen;
}

export function readNumber(name: string, text: string | null, example: number): number {
  return /^\d{1,15}$/.test(text ?? "")
    ? Number(text)
    : refuse(name, `expected a whole number, such as ${example}.`);
}

/**
 * A misspelt or repeated filter is refused: passing over it would show more than was asked for. Only
 * `action` may be repeated, since an action may hold a comma.
 */
export function readFilter(params: URLSearchParams, otherNames: readonly string[] = []): ParsedFilter {
  const known = [...FILTER_NAMES, "as_of", ...otherNames];
  for (const [name, value] of params) {
    if (!known.includes(name))
      refuse(name, `there is no such filter. Expected one of ${FILTER_NAMES.join(", ")}.`);
    if (name !== "action" && params.getAll(name).length > 1) refuse(name, "is given twice.");
    if (value === "") refuse(name, "is empty.");
  }
  const given = Object.fromEntries([...params].filter(([name]) => !otherNames.includes(name)));
  const {
    since,
    until,
    as_of,
    kind,
    outcome,
    status,
    action,
    target_type: type,
    target_id: id,
    ...texts
  } = given;
  const filter = {
    ...texts,
    ...(action && { action: params.getAll("action") }),
    ...(since && { since: readTime("since", since) }),
    ...(until && { until: readTime("until", until) }),
    ...(kind && { kind: kind === "all" ? KINDS : readChoices("kind", kind, KINDS) }),
    ...(outcome && { outcome: readChoices("outcome", outcome, [...OUTCOMES, "unknown"]) }),
    ...(status && { status: readNumber("status", status, 404) }),
    ...((type ?? id) && { target: { type, ...(id && { id }) } }),
  } as ParsedFilter;
  if (Number(filter.since) >= Number(filter.until)) refuse("since", "the range must start before it ends.");
  // The page's own bound, which keeps newer records out of the later pages and the counts of one listing.
  if (as_of) filter.until = Math.min(filter.until ?? Infinity, readNumber("as_of", as_of, Date.now()));
  return filter;
}

// What the owner's table shows between its rows: records that are absent, and the orders that changed the trail.
import type { AuditRecord } from "@sealtrail/core";
import type { Hole, RecordPage, Records } from "../protocol.ts";
import type { Openable } from "./address.ts";
import { useResource } from "./api.ts";
import { textOf } from "./format.ts";
import { type Listing, type Row, rowsOf } from "./listing.ts";
import { gapTitle, problemTitle } from "./names.ts";
import { settings } from "./settings.ts";
import { timeOfParam, toSeconds } from "./time.ts";
import { sealVerdict, type Tone } from "./verdict.ts";

const TITLES: Record<string, string> = {
  "audit.break": "Chain found changed",
  "audit.erased": "Fields erased",
  "audit.removed": "Records removed",
  "audit.pruned": "Records pruned",
  "audit.held": "Hold placed",
  "audit.released": "Hold released",
  "audit.acknowledged": "Findings acknowledged",
  "audit.key_retired": "Key retired",
};

export interface Mark {
  at: Openable;
  time: string;
  tone: Tone;
  title: string;
  text: string;
}

export function orderText({ by, reason }: { by?: unknown; reason?: unknown }): string {
  return [by && `by ${textOf(by)}`, reason && textOf(reason)].filter(Boolean).join(": ");
}

function markOfNotice({ record, check }: Row): Mark {
  const facts = Object(record.system);
  const isGap = record.action === "audit.gap";
  const isForged =
    check && sealVerdict(check).tone === "bad" && check.problems.some(({ reason }) => reason !== "break");
  return {
    at: record,
    time: record.time,
    tone: isForged || record.action === "audit.break" ? "bad" : isGap ? "warn" : "plain",
    title: `${isGap ? gapTitle(facts) : TITLES[record.action]}${isForged ? " (fails verification)" : ""}`,
    text: isGap
      ? `${toSeconds(facts.from)} to ${toSeconds(facts.to)} (${textOf(facts.reason)})`
      : orderText(facts),
  };
}

function markOfHole({ problem, time, ...at }: Hole): Mark {
  return { at, time, tone: "bad", title: problemTitle(problem), text: problem.message };
}

/** From the page's oldest row up to the row that ended the page before, in epoch milliseconds. */
function spanOf(params: URLSearchParams, { records, cursor }: RecordPage): { since: number; until: number } {
  const idTime = (id: string): number => Number.parseInt(id.replace("-", "").slice(0, 12), 16);
  const above = params.get("cursor");
  const since = cursor ? idTime((records.at(-1) as AuditRecord).id) : timeOfParam(params.get("since") ?? "");
  return {
    since: since || 0,
    until: (above ? idTime(above) : timeOfParam(params.get("until") ?? "")) || Infinity,
  };
}

/** Newest first. Other filters do not apply: a missing record may have matched any of them. */
export function useMarks(params: URLSearchParams, { records, status }: Listing): Mark[] {
  const page = settings.isOwner && !records.isLoading ? records.data : undefined;
  const { since, until } = page ? spanOf(params, page) : { since: 0, until: 0 };
  const bounds = Object.entries({ since, until }).filter(([, time]) => time > 0 && time < Infinity);
  // To the minute, since a bound that is an age moves with each drawing.
  const query = bounds.map(
    ([name, time]) =>
      `${name}=${new Date((Math.floor(time / 60_000) + Number(name === "until")) * 60_000).toJSON()}`,
  );
  const notices = useResource<Records>(page && `notices?${query.join("&")}`, page);
  const isListed = ({ at }: Mark): boolean => Boolean(page?.records.some(({ id }) => id === at.id));
  return [...rowsOf(notices.data).map(markOfNotice), ...(status.data?.holes ?? []).map(markOfHole)]
    .filter((mark) => since <= Date.parse(mark.time) && Date.parse(mark.time) < until && !isListed(mark))
    .sort((a, b) => (a.time < b.time ? 1 : -1));
}

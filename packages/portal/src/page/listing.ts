import type { AuditRecord } from "@sealtrail/core";
import { useEffect, useState } from "preact/hooks";
import type { Activity, RecordPage, Records, SealCheck, Status } from "../protocol.ts";
import { changed, filtersOf } from "./address.ts";
import { type Resource, usePolling, useResource } from "./api.ts";
import { settings } from "./settings.ts";

const STATUS_EVERY_MS = 1500;
const PROGRESS_EVERY_MS = 300;
/** Live rests this many times as long as its queries took, so that it cannot keep a store busy. */
const REST_FACTOR = 4;

export interface Row {
  record: AuditRecord;
  check?: SealCheck;
}

export function rowsOf(answer: Records | undefined): Row[] {
  return answer?.records.map((record, index) => ({ record, check: answer.checks?.[index] })) ?? [];
}

export interface Listing {
  records: Resource<RecordPage>;
  activity: Resource<Activity>;
  status: Resource<Status>;
  /** The filter that the rows came from, without anything newer than they are. Absent until they are there. */
  counted?: URLSearchParams;
  /** Changes when counts must be taken anew. */
  countVersion: unknown;
  /** Changes when a record's verdict may have. */
  verdictVersion: string;
  isEmpty: boolean;
}

function newestOf(records: AuditRecord[]): number {
  return Math.max(0, ...records.map(({ time }) => Date.parse(time) || 0));
}

/** Rows come first. Counts follow for just those rows' moment, so the two always agree. */
export function useListing(params: URLSearchParams): Listing {
  const filters = filtersOf(params);
  const pinned = params.get("as_of");
  const [isDrawn, setDrawn] = useState(false);
  // Asking for the status starts the verification, which would compete with the first screen.
  const status = useResource<Status>(settings.isOwner && isDrawn ? "status" : undefined);
  usePolling(status, status.data?.progress === undefined ? STATUS_EVERY_MS : PROGRESS_EVERY_MS);

  const [seen, setSeen] = useState({ verdicts: "", revision: "" });
  const paged = changed(filters, { cursor: params.get("cursor"), as_of: pinned });
  const records = useResource<RecordPage>(`records?${paged}`, seen);
  const rows = records.isLoading ? undefined : records.data?.records;
  const isEmpty = rows?.length === 0 && !params.has("cursor");
  const counted =
    rows && !isEmpty ? changed(filters, { as_of: pinned ?? String(newestOf(rows) + 1) }) : undefined;
  const countVersion = pinned ?? rows?.map(({ id }) => id).join() + seen.revision;
  const activity = useResource<Activity>(counted && `activity?${counted}`, countVersion);

  const isBusy = records.isStale || (counted !== undefined && activity.isStale);
  useEffect(() => void (isBusy || setDrawn(true)), [isBusy]);

  const { result, problemCount, revision: latest } = status.data ?? {};
  const verdicts = result || problemCount ? `${result?.finishedAt} ${problemCount}` : seen.verdicts;
  const revision = (params.has("live") && latest) || seen.revision;
  useEffect(() => {
    if (verdicts !== seen.verdicts) return setSeen({ verdicts, revision: seen.revision });
    if (isBusy || revision === seen.revision) return;
    const timer = setTimeout(
      () => setSeen({ verdicts, revision }),
      REST_FACTOR * (records.tookMs + activity.tookMs),
    );
    return () => clearTimeout(timer);
  }, [isBusy, verdicts, revision === seen.revision, seen]);

  return { records, activity, status, counted, countVersion, verdictVersion: seen.verdicts, isEmpty };
}

import type { Kept } from "@sealtrail/core/internal";
import { counted } from "./output.ts";

/** A line for each cause that keeps records which were due to go. */
export function describeKept({ held, unsent, forwarders = [], unfinished, failed }: Kept = {}): string[] {
  const causes: [number | undefined, string][] = [
    [held, "under a legal hold"],
    [
      unsent,
      `not yet sent by: ${forwarders.join(", ")}. If one is gone for good, run sealtrail forward --name NAME --forget`,
    ],
    [unfinished, "of executions that have not finished"],
    [failed, "as evidence, for failing their check"],
  ];
  return causes.flatMap(([count, cause]) => (count ? [`Kept: ${counted(count, "record")} ${cause}.`] : []));
}

export function describeJournals(left: number | undefined): string[] {
  if (!left) return [];
  return [
    `Left: ${counted(left, "record")} in journals that are in use, or under another key. They are erased when stored.`,
  ];
}

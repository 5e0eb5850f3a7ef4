import type { Problem } from "@sealtrail/core";
import type { CheckedRecord, Status } from "../protocol.ts";
import type { Resource } from "./api.ts";
import { count } from "./format.ts";
import type { IconName } from "./icon.tsx";

export type Tone = "good" | "warn" | "bad" | "plain";

export interface Verdict {
  tone: Tone;
  icon: IconName;
  label: string;
}

/** These say that nothing could be shown, and not that something is wrong with a record. */
const INCONCLUSIVE: readonly Problem["reason"][] = ["unvouched", "nothing_checked"];

export function problemsOf({ result, spotted }: Status): { listed: Problem[]; total: number } {
  const { problems = [], problem_count = 0 } = result?.report ?? {};
  const listed = [...spotted, ...problems.filter(({ reason }) => !INCONCLUSIVE.includes(reason))];
  return { listed, total: listed.length + problem_count - problems.length };
}

export function storeVerdict({ data: status, error }: Resource<Status>): Verdict {
  if (error)
    return { tone: "warn", icon: "alert", label: error.status ? "Store unreadable" : "Disconnected" };
  if (!status) return { tone: "plain", icon: "spinner", label: "Loading" };
  const { total } = problemsOf(status);
  if (total > 0) return { tone: "bad", icon: "alert", label: count(total, "problem") };
  if (status.progress !== undefined) {
    const percent = Math.min(99, Math.floor((100 * status.progress) / (status.records || 1)));
    return { tone: "plain", icon: "spinner", label: `Verifying ${percent}%` };
  }
  if (!status.result) return { tone: "warn", icon: "alert", label: "Verification did not finish" };
  const { report, vouchedFor } = status.result;
  if (report.checked === 0) return { tone: "plain", icon: "unknown", label: "Nothing verified" };
  if (!report.ok)
    return { tone: "warn", icon: "key", label: status.noKey ? "No key: not verified" : "Not verified" };
  if (vouchedFor < report.checked) {
    return { tone: "warn", icon: "key", label: `${count(vouchedFor)} of ${count(report.checked)} verified` };
  }
  return { tone: "good", icon: "shield", label: `${count(report.checked, "record")} verified` };
}

export function sealVerdict({ problems, vouchedBy }: CheckedRecord): Verdict {
  const hasOnly = (reason: string): boolean => problems.every((problem) => problem.reason === reason);
  if (vouchedBy) return { tone: "good", icon: "check", label: `Verified by the ${vouchedBy}` };
  if (problems.length === 0) return { tone: "plain", icon: "unknown", label: "Not verified" };
  if (hasOnly("unknown_key")) return { tone: "warn", icon: "key", label: "Sealed with an unknown key" };
  if (hasOnly("unvouched_erasure")) return { tone: "warn", icon: "key", label: "Erasure not verified" };
  if (hasOnly("unsealed")) return { tone: "warn", icon: "alert", label: "Not sealed" };
  return { tone: "bad", icon: "alert", label: "Fails verification" };
}

import type { SealCheck, Status } from "../protocol.ts";
import type { Resource } from "./api.ts";
import { count } from "./format.ts";
import type { IconName } from "./icon.tsx";

export type Tone = "good" | "warn" | "bad" | "plain";

export interface Verdict {
  tone: Tone;
  icon: IconName;
  label: string;
}

export function storeVerdict({ data: status, error }: Resource<Status>): Verdict {
  if (error)
    return { tone: "warn", icon: "alert", label: error.status ? "Store unreadable" : "Disconnected" };
  if (!status) return { tone: "plain", icon: "spinner", label: "Loading" };
  if (status.problemCount > 0)
    return { tone: "bad", icon: "alert", label: count(status.problemCount, "problem") };
  if (status.progress !== undefined) {
    const percent = Math.min(99, Math.floor((100 * status.progress) / (status.records || 1)));
    return { tone: "plain", icon: "spinner", label: `Verifying ${percent}%` };
  }
  if (!status.result) return { tone: "warn", icon: "alert", label: "Verification did not finish" };
  const { report, vouchedFor } = status.result;
  if (report.checked === 0) return { tone: "plain", icon: "unknown", label: "Nothing verified" };
  if (!report.ok || status.problems.length > 0)
    return { tone: "warn", icon: "key", label: status.noKey ? "No key: not verified" : "Not verified" };
  if (vouchedFor < report.checked) {
    return { tone: "warn", icon: "key", label: `${count(vouchedFor)} of ${count(report.checked)} verified` };
  }
  return { tone: "good", icon: "shield", label: `${count(report.checked, "record")} verified` };
}

export function sealVerdict({ problems, vouchedBy }: SealCheck): Verdict {
  const hasOnly = (reason: string): boolean => problems.every((problem) => problem.reason === reason);
  if (vouchedBy) return { tone: "good", icon: "check", label: `Verified by the ${vouchedBy}` };
  if (problems.length === 0) return { tone: "plain", icon: "unknown", label: "Not verified" };
  if (hasOnly("unknown_key")) return { tone: "warn", icon: "key", label: "Sealed with an unknown key" };
  if (hasOnly("unvouched_erasure")) return { tone: "warn", icon: "key", label: "Erasure not verified" };
  if (hasOnly("break")) return { tone: "bad", icon: "alert", label: "Reports a break" };
  if (hasOnly("unsealed")) return { tone: "warn", icon: "alert", label: "Not sealed" };
  return { tone: "bad", icon: "alert", label: "Fails verification" };
}

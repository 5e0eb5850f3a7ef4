import type { Trial } from "../trial.ts";

export type Figure = (trial: Trial) => number;

export const rate: Figure = (trial) => trial.requests / trial.seconds;
export const drainedRate: Figure = (trial) => trial.requests / (trial.seconds + trial.drainSeconds);
export const cpuPerRequest: Figure = (trial) => trial.cpuMicros / trial.requests;
export const loopCpuPerRequest: Figure = (trial) => trial.loopCpuMicros / trial.requests;
export const peakMegabytes: Figure = (trial) => Math.max(...trial.rssMegabytes);

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? NaN;
}

export function format(value: number, digits: number): string {
  if (!Number.isFinite(value)) return "n/a";
  return value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** The median, then the lowest and highest round. */
export function spread(values: number[], digits: number): string {
  const middle = format(median(values), digits);
  if (values.length < 2) return middle;
  return `${middle} (${format(Math.min(...values), digits)} to ${format(Math.max(...values), digits)})`;
}

export function table(header: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export type Target = { atMost: number } | { atLeast: number };

export function describe(target: Target): string {
  return "atMost" in target ? `at most ${target.atMost}` : `at least ${target.atLeast.toLocaleString("en")}`;
}

/** Of the median. */
export function verdict(values: number[], target: Target): string {
  const middle = median(values);
  return ("atMost" in target ? middle <= target.atMost : middle >= target.atLeast) ? "met" : "**missed**";
}

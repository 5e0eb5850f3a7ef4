import type { FinishedRequest, Sampler } from "./options.ts";

export function isDrawn(rate: number): boolean {
  return rate === 1 || Math.random() < rate;
}

/** A function that fails must not hide a request, so its rate is then 1. */
export function askSampler(
  sampler: Sampler,
  request: FinishedRequest,
  warn: (message: string) => void,
): number {
  try {
    const rate: unknown = sampler(request);
    if (typeof rate === "number" && rate >= 0 && rate <= 1) return rate;
    if (rate instanceof Promise) rate.catch(() => {});
    warn("samplingRate() must return a number from 0 to 1. The request is recorded.");
  } catch {
    warn("samplingRate() threw. The request is recorded.");
  }
  return 1;
}

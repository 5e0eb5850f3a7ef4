import { setFlagsFromString } from "node:v8";

/** By then its threads have started, which takes longer once any flag has changed. */
const LONG_RUN_MS = 500;

/** A command holds one page at a time. Over a long run V8 would give its garbage 400 MB, and gain nothing. */
export function keepHeapSmall(): void {
  setTimeout(
    () => setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=30"),
    LONG_RUN_MS,
  ).unref();
}

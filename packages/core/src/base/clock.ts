// Taken now, before a test can fake it. Importing `node:process` would load all of its lazy parts.
const { hrtime } = process;

/** Milliseconds on a clock that all threads share, and that neither setting nor faking the time moves. */
export function steadyNow(): number {
  return Number(hrtime.bigint()) / 1e6;
}

/** Says whether the work succeeded in time. It keeps the process alive until then, and never rejects. */
export function withDeadline(work: Promise<unknown>, milliseconds: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, Math.max(milliseconds, 0), false);
    const settle = (succeeded: boolean): void => {
      clearTimeout(timer);
      resolve(succeeded);
    };
    work.then(
      () => settle(true),
      () => settle(false),
    );
  });
}

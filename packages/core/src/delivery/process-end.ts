import { processWide } from "../base/process-wide.ts";

export interface EndingHooks {
  /** The event loop has run dry. Asynchronous work started here is still done. */
  beforeExit(): void;
  /** The process ends when this returns. */
  exit(): void;
  /** A signal came that the app handles itself, so its requests may still finish. */
  signal(): void;
}

const SIGNALS = ["SIGTERM", "SIGINT"] as const;

// One set of listeners serves every service: a second would look like a handler of the app's.
const watchers = new Set<EndingHooks>();
let mayBeSignalled = true;

function onExit(): void {
  for (const hooks of watchers) hooks.exit();
}

function onBeforeExit(): void {
  // A program's last act may be to raise a signal, and a listener hears that only if the loop turns.
  if (mayBeSignalled) setImmediate(() => {});
  mayBeSignalled = false;
  for (const hooks of watchers) hooks.beforeExit();
}

function listenFor(signal: NodeJS.Signals): void {
  // First in line, so that a `once` handler of the app's is still there to be counted.
  if (watchers.size > 0 && !process.listeners(signal).includes(onSignal))
    process.prependListener(signal, onSignal);
}

/** That of Sealtrail 0.1.0, which stands aside for ours. It bears no mark, so it is known by what a bundler leaves. */
function isOldListener(listener: unknown): boolean {
  return /process\.pid\s*===?\s*1\b.*"removeListener".*process\.nextTick/s.test(String(listener));
}

function onSignal(signal: NodeJS.Signals): void {
  process.off(signal, onSignal);
  if (process.listeners(signal).every(isOldListener)) {
    // The first process of a container ignores a signal that it has no handler for, and so lives on.
    if (process.pid === 1) listenFor(signal);
    else {
      onExit();
      // Now alone, an old listener stores its own records and ends the process.
      process.emit(signal, signal);
      process.kill(process.pid, signal);
    }
    return;
  }
  // Some handlers end the process only if they are the sole listener, so this one stands aside. It is back
  // as soon as they have gone, to hear the signal when they raise it again.
  mayBeSignalled = true;
  const returnIfAlone = (): void => void (process.listenerCount(signal) === 0 && listenFor(signal));
  process.on("removeListener", returnIfAlone);
  process.nextTick(() => {
    process.off("removeListener", returnIfAlone);
    listenFor(signal);
  });
  for (const hooks of watchers) hooks.signal();
}

function watch(hooks: EndingHooks): () => void {
  if (watchers.add(hooks).size === 1) {
    process.on("exit", onExit).on("beforeExit", onBeforeExit);
    for (const signal of SIGNALS) listenFor(signal);
  }
  return () => {
    if (!watchers.delete(hooks) || watchers.size > 0) return;
    process.off("exit", onExit).off("beforeExit", onBeforeExit);
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
}

/** Calls the hooks as the process ends, without changing how it ends. Gives the function that stops this. */
export function watchProcessEnd(hooks: EndingHooks): () => void {
  // Every copy of this package uses the listeners of the first.
  return processWide("watchProcessEnd", () => watch)(hooks);
}

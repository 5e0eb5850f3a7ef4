import { createHash } from "node:crypto";
import { parseInput } from "../base/input.ts";
import { isBucket } from "../base/s3.ts";
import type { CheckedFilter, Selection } from "../ports/filter.ts";
import type { Trail } from "../trail/trail.ts";
import { bucketReceiver } from "./archive.ts";
import { Follower, type Forwarder, type ForwardHooks } from "./forwarder.ts";
import { type ForwardOptions, forwardSchema } from "./options.ts";
import { invalidForward } from "./protocols.ts";
import { httpReceiver } from "./receiver.ts";

/** Confines a filter to what one tenant may see. */
export type Narrow = (filter: CheckedFilter) => Selection;

/** Tenants may pick the same name. The id is hashed, as the name outlives a purge and goes into logs. */
function nameFor(name: string, { tenant_id = "" }: Selection): string {
  return `${name}@${createHash("sha256").update(JSON.stringify(tenant_id)).digest("hex").slice(0, 24)}`;
}

/** Follows a store from a named cursor, and sends its records at least once, each chain's in order. */
export function startForwarding(
  trail: Trail,
  options: ForwardOptions,
  hooks: ForwardHooks,
  narrow?: Narrow,
): Forwarder {
  const settings = parseInput("forward options", forwardSchema, options);
  const { url, filter, since } = settings;
  const narrowed = narrow?.(filter ?? {});
  const selection = narrowed ? { ...narrowed, timeout_ms: undefined } : filter;
  const name = narrowed ? nameFor(settings.name, narrowed) : settings.name;
  const executions = selection?.kind ? selection.kind.includes("execution") : settings.executions;
  if (narrowed && isBucket(url) && !settings.s3?.credentials)
    throw invalidForward(
      "s3.credentials: a tenant's bucket needs its own, as the app's are not used for it.",
    );
  // Two destinations on one cursor would each get only some of the records.
  if (hooks.instruments?.forwardLag.has(name))
    throw invalidForward(`name: a forwarder "${settings.name}" is already running.`);
  const open = isBucket(url) ? bucketReceiver : httpReceiver;
  const interest = { executions, selection, since };
  return new Follower(
    trail,
    { name, interest, openReceiver: (stopped) => open(settings, stopped) },
    settings,
    hooks,
  );
}

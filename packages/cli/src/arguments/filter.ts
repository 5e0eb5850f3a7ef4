import type { Filter, Kind } from "@sealtrail/core";
import { invalidInput, KINDS, OUTCOMES } from "@sealtrail/core/internal";
import type { Command } from "commander";
import { type GlobalOptions, listOf, once, oneOf, wholeNumber } from "./command.ts";
import { parseTime } from "./time.ts";

export interface FilterOptions
  extends GlobalOptions,
    Pick<Filter, "action" | "outcome" | "route" | "status" | "id" | "ip" | "method" | "path" | "text"> {
  via?: string;
  sessionRef?: string;
  traceId?: string;
  actionPrefix?: string;
  principal?: string;
  tenant?: string;
  requestId?: string;
  target?: string;
  targetType?: string;
  targetId?: string;
  parent?: string;
  auditRef?: string;
  kind?: (Kind | "all")[];
  since?: Date;
  until?: Date;
}

export function withFilters(command: Command, defaultKinds: string): Command {
  const outcomes = [...OUTCOMES, "unknown"];
  return command
    .optionsGroup("Filters (all must match):")
    .option(
      "--since <time>",
      "from this time on: 2h, 7d, 2026-03-31 (midnight UTC) or 2026-03-31T14:00Z",
      parseTime,
    )
    .option("--until <time>", "before this time", parseTime)
    .option("--principal <id>", "who acted", once)
    .option("--tenant <id>", "the tenant", once)
    .option("--via <id>", "who really acted, such as a support agent or an API key", once)
    .option("--session-ref <ref>", "the records of one session", once)
    .option("--ip <address>", "the caller's address", once)
    .option(
      "--action <name>",
      "what was done; repeat it for any of several",
      (name: string, names: string[] = []) => [...names, once(name, undefined)],
    )
    .option("--action-prefix <text>", "actions that start so, such as invoice.", once)
    .option("--target <type:id>", "any one of the things that were acted on", once)
    .option("--target-type <type>", "any target of this type", once)
    .option("--target-id <id>", "a target with this id", once)
    .option("--outcome <list>", outcomes.join(", "), listOf(oneOf(outcomes)))
    .option(
      "--kind <list>",
      `${KINDS.join(", ")} or all (default: ${defaultKinds})`,
      listOf(oneOf([...KINDS, "all"])),
    )
    .option("--route <template>", "such as /orders/:id", once)
    .option("--path <path>", "such as /orders/42", once)
    .option("--method <name>", "the HTTP method", once)
    .option("--status <code>", "the HTTP status", wholeNumber(100, 999))
    .option("--request-id <id>", "the request id that the caller or a proxy sent", once)
    .option("--trace-id <id>", "the W3C trace id", once)
    .option("--text <text>", "a part of any value, in any letter case; it may scan", once)
    .option("--id <id>", "one record", once)
    .option("--parent <id>", "the events of this request record", once)
    .option("--audit-ref <ref>", "the records of this execution", once);
}

function targetOf({ target, targetType, targetId }: FilterOptions): Filter["target"] {
  const hasParts = targetType !== undefined || targetId !== undefined;
  if (target === undefined) return hasParts ? given({ type: targetType, id: targetId }) : undefined;
  const [, type, id] = /^([^:]+):(.+)$/s.exec(target) ?? [];
  if (id === undefined || hasParts)
    throw invalidInput("Give either --target type:id, as in invoice:42, or --target-type and --target-id.");
  return { type, id };
}

/** The library refuses an id that is there as `undefined`. */
function given<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Partial<Fields>;
}

export function filterOf(options: FilterOptions): Filter {
  const { since, until, action, outcome, route, status, id, auditRef, kind, ip, method, path, text } =
    options;
  if (since && until && since >= until)
    throw invalidInput(`--since (${since.toISOString()}) must be before --until (${until.toISOString()}).`);
  // One record or one execution is wanted, of whatever kind it is.
  const isEveryKind = kind ? kind.includes("all") : id !== undefined || auditRef !== undefined;
  return given({
    since,
    until,
    action,
    outcome,
    route,
    status,
    id,
    ip,
    method,
    path,
    text,
    via_id: options.via,
    session_ref: options.sessionRef,
    trace_id: options.traceId,
    action_prefix: options.actionPrefix,
    kind: isEveryKind ? KINDS : (kind as Kind[] | undefined),
    principal_id: options.principal,
    tenant_id: options.tenant,
    request_id: options.requestId,
    target: targetOf(options),
    parent_id: options.parent,
    audit_ref: auditRef,
  });
}

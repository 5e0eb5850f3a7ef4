import type { Hold, HoldRequest } from "@sealtrail/core";
import { hold, invalidInput, listHolds, release } from "@sealtrail/core/internal";
import { type Command, Option } from "commander";
import { define, type GlobalOptions, once, wholeNumber } from "../arguments/command.ts";
import { type OrderOptions, withOrder } from "../arguments/order.ts";
import { withTrail } from "../store.ts";
import type { ConfirmOptions } from "../terminal/confirm.ts";
import { print, printJson } from "../terminal/output.ts";
import { Table } from "../terminal/table.ts";
import { withSubjectTypes } from "./subject.ts";

interface Options extends ConfirmOptions, Required<OrderOptions> {
  tenant?: string;
  principal?: string;
  hold?: number;
}

function requestOf({ tenant, principal, by, reason, dryRun }: Options): HoldRequest {
  if (tenant !== undefined) return { tenant_id: tenant, by, reason, dryRun };
  if (principal !== undefined) return { principal_id: principal, by, reason, dryRun };
  throw invalidInput("Say whose records, with --tenant or --principal.");
}

function subjectOf(held: Hold): string {
  return "tenant_id" in held
    ? `tenant ${held.tenant_id ?? "(unknown)"}`
    : `principal ${held.principal_id ?? "(unknown)"}`;
}

function report({ json, dryRun }: Options, held: Hold, line: string): Promise<void> {
  return json ? printJson([{ ...(dryRun && { dry_run: true }), ...held }]) : print([line]);
}

async function placeHold(options: Options): Promise<void> {
  const request = requestOf(options);
  const held = await withTrail(options, (trail) => hold(trail, request));
  const what = `the records of ${subjectOf(held)} from pruning, erasure and purging.`;
  await report(
    options,
    held,
    held.hold === 0 ? `A hold would keep ${what}` : `Hold ${held.hold} keeps ${what}`,
  );
}

async function releaseHold(options: Options): Promise<void> {
  const request = { ...requestOf(options), hold: options.hold };
  const held = await withTrail(options, (trail) => release(trail, request));
  const verb = options.dryRun ? "To release" : "Released";
  await report(options, held, `${verb} hold ${held.hold} on ${subjectOf(held)}: ${held.reason}`);
}

async function showHolds(options: GlobalOptions): Promise<void> {
  const holds = await withTrail(options, listHolds);
  if (options.json) return printJson(holds);
  const rows = holds.map((held) => [held.hold, held.time, subjectOf(held), held.by, held.reason]);
  await print(
    rows.length > 0 ? new Table(["HOLD", "SINCE", "ON", "BY", "REASON"]).lines(rows) : ["No holds."],
  );
}

function withSubject(command: Command): Command {
  command
    .option("--tenant <id>", "a tenant", once)
    .addOption(
      new Option("--principal <id>", "a person, in every tenant").argParser(once).conflicts("tenant"),
    );
  return withOrder(command, "required")
    .option("--dry-run", "show what would be done, and stop")
    .addOption(new Option("-y, --yes", "it never asks").hideHelp());
}

export function addHold(program: Command): void {
  const command = program.command("hold").description("keep records from pruning, erasure and purging");
  const examples = ['sealtrail hold --tenant acme --by legal --reason "case 2026-114"'];
  define(withSubjectTypes(withSubject(command)), examples, placeHold);
}

export function addRelease(program: Command): void {
  const command = withSubject(program.command("release").description("end a legal hold"));
  command.option("--hold <number>", "which one, where there are several", wholeNumber(1));
  define(command, ['sealtrail release --tenant acme --by legal --reason "case closed"'], releaseHold);
}

export function addHolds(program: Command): void {
  define(
    program.command("holds").description("list the legal holds in force"),
    ["sealtrail holds"],
    showHolds,
  );
}

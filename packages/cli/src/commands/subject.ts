import type { Erasure, Subject } from "@sealtrail/core";
import { invalidInput, type Trail, toNdjson } from "@sealtrail/core/internal";
import { type Command, Option } from "commander";
import { define, type GlobalOptions, listOf, once } from "../arguments/command.ts";
import { hasReason } from "../exit.ts";
import { OUTPUT_HELP, writeTo } from "../export/destination.ts";
import { labelOf, withTrail } from "../store.ts";
import { type ConfirmOptions, confirm, withConfirmation } from "../terminal/confirm.ts";
import { counted, figure, print, printJson, tell } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";

interface SubjectOptions extends GlobalOptions {
  tenant?: string;
  allTenants?: boolean;
  subjectTypes?: string[];
}

async function withSubject(
  options: SubjectOptions,
  id: string,
  work: (trail: Trail, subject: Subject) => Promise<void>,
): Promise<void> {
  const { tenant, allTenants } = options;
  const subject = tenant === undefined ? { id, all_tenants: allTenants } : { id, tenant_id: tenant };
  try {
    await withTrail(options, (trail) => work(trail, subject));
  } catch (cause) {
    if (!hasReason(cause, "ambiguous_subject")) throw cause;
    throw invalidInput(
      cause.message.replace("tenant_id", "--tenant").replace("all_tenants", "--all-tenants"),
      {
        cause,
      },
    );
  }
}

function exportSubject(options: SubjectOptions & { output?: string }, id: string): Promise<void> {
  return withSubject(options, id, async (trail, subject) => {
    const found = await withProgress("Searching", () => trail.exportSubject(subject));
    await writeTo(options.output, (write) => write(toNdjson([found])));
    tell(
      `Exported ${counted(found.records.length, "record")} and ${counted(found.executions.length, "execution")}.`,
    );
  });
}

function describeErasure({ as_principal, as_target, executions_kept }: Erasure): string[] {
  return [
    `  ${figure(as_principal)} in which they acted: who, from where and on what`,
    `  ${figure(as_target)} in which others acted on them: on what`,
    `${counted(executions_kept, "execution record")} with their id cannot be erased.`,
  ];
}

function eraseSubject(options: SubjectOptions & ConfirmOptions, id: string): Promise<void> {
  return withSubject(options, id, async (trail, subject) => {
    const plan = await trail.planErasure(subject);
    if (!options.dryRun) trail.keys();
    const scope = options.tenant === undefined ? "any tenant" : `tenant ${options.tenant}`;
    const heading = `To erase "${id}" (${scope}) from ${counted(plan.erased, "record")} of ${labelOf(options)}:`;
    if (!(await confirm(options, plan, [heading, ...describeErasure(plan)]))) return;
    // Also when nothing was found: records that wait in a spool are erased as they arrive.
    const done = await withProgress("Erasing", () => trail.erase(subject));
    await (options.json
      ? printJson([done])
      : print([`Erased the subject from ${counted(done.erased, "record")}.`]));
  });
}

export function addSubject(program: Command): void {
  const parent = program
    .command("subject")
    .description("export or erase what the trail holds about a person");
  const command = (name: string, description: string): Command =>
    parent
      .command(name)
      .description(description)
      .argument("<id>", "the person's id, as principal or as target")
      .option("--tenant <id>", "the person's tenant; needed if the id is found in several", once)
      .addOption(new Option("--all-tenants", "the id is the same person in every tenant").conflicts("tenant"))
      .option(
        "--subject-types <list>",
        "the target types that are people, as in the app's subjectTypes (default: user)",
        listOf((type) => once(type, undefined)),
      );
  define(
    command("export", "write a person's records as one JSON document").option(
      "-o, --output <file>",
      OUTPUT_HELP,
      once,
    ),
    ["sealtrail subject export u_42 --tenant acme --output u_42.json"],
    exportSubject,
  );
  define(
    withConfirmation(command("erase", "erase a person's fields; the trail still verifies")),
    [
      "sealtrail subject erase u_42 --dry-run",
      "sealtrail subject erase u_42 --subject-types user,patient --yes",
    ],
    eraseSubject,
  );
}

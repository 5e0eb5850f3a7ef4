import type { Erasure } from "@sealtrail/core";
import {
  ERASABLE_PARTS,
  type ErasablePart,
  eraseSubject,
  exportStream,
  invalidInput,
  refuseAmbiguous,
  streamSubject,
  type Trail,
  toNdjson,
} from "@sealtrail/core/internal";
import { type Command, Option } from "commander";
import { define, type GlobalOptions, listOf, once, oneOf } from "../arguments/command.ts";
import { type OrderOptions, withOrder } from "../arguments/order.ts";
import { hasReason } from "../exit.ts";
import { OUTPUT_HELP, writeTo } from "../export/destination.ts";
import { journalEraser, withOutbox } from "../journals.ts";
import { labelOf, withTrail } from "../store.ts";
import { type ConfirmOptions, confirm, withConfirmation } from "../terminal/confirm.ts";
import { interruption } from "../terminal/interrupt.ts";
import { describeJournals, describeKept } from "../terminal/kept.ts";
import { counted, figure, print, printJson, tell } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";

interface SubjectOptions extends GlobalOptions {
  tenant?: string;
  allTenants?: boolean;
  subjectTypes?: string[];
}

interface ErasureOptions extends SubjectOptions, ConfirmOptions, OrderOptions {
  parts?: ErasablePart[];
}

interface Subject {
  id: string;
  tenant_id?: string;
  all_tenants?: boolean;
}

const TEXT_PER_WRITE = 65_536;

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

/** Writes what `exportGDPRData` gives, a record at a time. */
async function writeDocument(trail: Trail, subject: Subject, output: string | undefined): Promise<string> {
  const found = await streamSubject(trail, subject);
  const counts = { records: 0, executions: 0 };
  await writeTo(output, async (write, signal) => {
    let text = `{"subject":${JSON.stringify(found.subject)}`;
    for (const list of ["records", "executions"] as const) {
      text += `,"${list}":[`;
      for await (const record of found[list]) {
        signal?.throwIfAborted();
        text += (counts[list]++ > 0 ? "," : "") + toNdjson([record]).trimEnd();
        if (text.length < TEXT_PER_WRITE) continue;
        await write(text);
        text = "";
      }
      text += "]";
    }
    await write(`${text}}\n`);
  });
  return `Exported ${counted(counts.records, "record")} and ${counted(counts.executions, "execution")}.`;
}

async function writeProof(trail: Trail, subject: Subject, output: string | undefined): Promise<string> {
  const { id, tenant_id } = subject;
  await refuseAmbiguous(trail, subject);
  await writeTo(output, async (write, signal) => {
    const selected = { id, tenant_id, targetTypes: trail.subjectTypes };
    for await (const bytes of exportStream(trail, { proof: true, subject: selected, signal }))
      await write(bytes);
  });
  return "Exported the proof. Check it with: sealtrail verify --file FILE --public-key KEY";
}

function exportSubject(
  options: SubjectOptions & { output?: string; proof?: boolean },
  id: string,
): Promise<void> {
  const { output, proof } = options;
  return withSubject(options, id, async (trail, subject) => {
    const write = (): Promise<string> => (proof ? writeProof : writeDocument)(trail, subject, output);
    tell(await withProgress("Exporting", write, output !== undefined || !process.stdout.isTTY));
  });
}

function describeErasure(plan: Erasure, parts: readonly ErasablePart[]): string[] {
  const lost = parts.map((part) => (part === "actor" ? "who and from where" : "on what")).join(", and ");
  return [
    `  ${figure(plan.as_principal)} in which they acted: ${lost}`,
    `  ${figure(plan.as_target)} in which others acted on them: on what`,
    `${counted(plan.executions_kept, "execution record")} with their id cannot be erased.`,
    ...describeKept({ held: plan.held }),
    ...describeWithoutTenant(plan),
  ];
}

function describeWithoutTenant({ without_tenant }: Erasure): string[] {
  if (!without_tenant) return [];
  return [
    `Left: ${counted(without_tenant, "record")} with this id and no tenant, such as sign-ins. If the id is the same person everywhere, erase with --all-tenants.`,
  ];
}

function erase(options: ErasureOptions, id: string): Promise<void> {
  const { by, reason, parts = ERASABLE_PARTS } = options;
  return withSubject(options, id, async (trail, subject) => {
    const request = { ...subject, parts, by, reason };
    const plan = await eraseSubject(trail, { ...request, dryRun: true });
    const scope = options.tenant === undefined ? "any tenant" : `tenant ${options.tenant}`;
    const heading = `To erase "${id}" (${scope}) from ${counted(plan.erased, "record")} of ${labelOf(options)}:`;
    if (!(await confirm(options, plan, [heading, ...describeErasure(plan, parts)]))) return;
    const signal = interruption();
    const eraseFromJournals = await journalEraser(options, trail);
    // Also when nothing was found: records that are on their way are erased as they arrive.
    const done = await withProgress("Erasing", () =>
      eraseSubject(trail, request, { signal, eraseFromJournals }),
    );
    const summary = `Erased the subject from ${counted(done.erased, "record")}.`;
    await (options.json
      ? printJson([done])
      : print([summary, ...describeWithoutTenant(done), ...describeJournals(done.left_in_journals)]));
  });
}

export function withSubjectTypes(command: Command): Command {
  return command.option(
    "--subject-types <list>",
    "the target types that are people, as in the app's subjectTypes (default: user)",
    listOf((type) => once(type, undefined)),
  );
}

export function addSubject(program: Command): void {
  const parent = program
    .command("subject")
    .description("export or erase what the trail holds about a person");
  const command = (name: string, description: string): Command =>
    withSubjectTypes(
      parent
        .command(name)
        .description(description)
        .argument("<id>", "the person's id, as principal, via or target")
        .option("--tenant <id>", "the person's tenant; needed if the id is found in several", once)
        .addOption(
          new Option("--all-tenants", "the id is the same person in every tenant").conflicts("tenant"),
        ),
    );
  define(
    command("export", "write a person's records as one JSON document")
      .option("--proof", "write them as a proof, which the public key alone verifies")
      .option("-o, --output <file>", OUTPUT_HELP, once),
    ["sealtrail subject export u_42 --tenant acme --output u_42.json"],
    exportSubject,
  );
  const erasing = command("erase", "erase a person's fields; the trail still verifies").option(
    "--parts <list>",
    "actor (who), content (on what), or both (the default)",
    listOf(oneOf(ERASABLE_PARTS)),
  );
  define(
    withConfirmation(withOrder(withOutbox(erasing), "optional")),
    [
      "sealtrail subject erase u_42 --dry-run",
      'sealtrail subject erase u_42 --parts actor --by dpo --reason "request 311" --yes',
      "sealtrail subject erase u_42 --subject-types user,patient --yes",
    ],
    erase,
  );
}

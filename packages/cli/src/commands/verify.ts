import { statSync } from "node:fs";
import type { Problem, Verification } from "@sealtrail/core";
import {
  countWaiting,
  invalidInput,
  type ToolOptions,
  type Trail,
  verdictOf,
  verifyNdjson,
  verifyStore,
} from "@sealtrail/core/internal";
import { type Command, Option } from "commander";
import { define, once } from "../arguments/command.ts";
import { EXIT, hasReason } from "../exit.ts";
import { keepHeapSmall } from "../heap.ts";
import { ownPlace, sinkOf, withTrail } from "../store.ts";
import { counted, print, printJson } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { type ProofOptions, readExport, readProof, withProof } from "../verify/files.ts";
import { describeVerification } from "../verify/verdict.ts";

interface Options extends ProofOptions {
  file?: string;
  selection?: boolean;
}

const SIGNS_OF_A_FILTER: readonly Problem["reason"][] = [
  "missing",
  "unrecorded_pruning",
  "unrecorded_erasure",
];
const EXIT_CODES = { intact: EXIT.ok, tampered: EXIT.tampered, unverified: EXIT.trouble };

function keysOf(trail: Trail): ReturnType<Trail["keys"]> {
  try {
    return trail.keys();
  } catch (cause) {
    if (!hasReason(cause, "no_key")) throw cause;
    const message =
      "There is no key to verify with. Give --public-key, with --checkpoint unless the file is a proof, or set SEALTRAIL_SECRET_KEY.";
    throw invalidInput(message, { cause });
  }
}

async function verifyFile(file: string, options: Options, proof: ToolOptions): Promise<Verification> {
  const keys =
    proof.publicKey === undefined ? await withTrail(options, async (trail) => keysOf(trail)) : undefined;
  const isPipe = file === "-" || statSync(file, { throwIfNoEntry: false })?.isFIFO();
  const again = isPipe ? undefined : () => readExport(file);
  const source = { chunks: readExport(file), again, complete: !options.selection };
  const report = await verifyNdjson(source, keys, proof);
  const reasons = new Set(report.problems.map(({ reason }) => reason));
  if (report.checked === 0 && reasons.has("unreadable")) {
    throw invalidInput(
      `${file === "-" ? "Standard input" : file} holds no record. It must be NDJSON, one record to a ` +
        "line, as `sealtrail export` writes it. CSV, OCSF and ECS cannot be verified.",
    );
  }
  if (options.selection && reasons.has("unrecorded_erasure"))
    report.notes.push(
      "A selection cannot show that an erasure was recorded. Verify the store or a whole export.",
    );
  if (
    !report.ok &&
    [...reasons].every((reason) => SIGNS_OF_A_FILTER.includes(reason)) &&
    !options.selection &&
    !report.proof
  )
    report.notes.push("If this file was exported with filters, add --selection.");
  return report;
}

async function verify(options: Options): Promise<void> {
  keepHeapSmall();
  const { file } = options;
  if (options.selection && file === undefined)
    throw invalidInput("--selection describes a file: add --file.");
  const { notes, ...proof } = await readProof(options, file === undefined ? ownPlace() : undefined);
  const report = await withProgress("Verifying", (onProgress) =>
    file === undefined
      ? withTrail(options, (trail) => verifyStore(trail, { ...proof, onProgress }))
      : verifyFile(file, options, { ...proof, onProgress }),
  );
  report.notes.push(...notes);
  const waiting = file === undefined ? countWaiting(await sinkOf(options)) : undefined;
  const count = waiting ? waiting.unclaimed + waiting.refused : 0;
  if (count > 0)
    report.notes.push(
      `Waiting in a journal, and not in the store: ${counted(count, "record")}. Run \`sealtrail replay\`.`,
    );
  const verdict = verdictOf(report);
  // Before the report, so that a closed pipe cannot change it.
  process.exitCode = EXIT_CODES[verdict];
  await (options.json
    ? printJson([{ verdict, ...report, waiting }])
    : print(describeVerification(verdict, report)));
}

export function addVerify(program: Command): void {
  const selection = new Option("--selection", "the file holds only some records: check each on its own");
  const command = program
    .command("verify")
    .summary("check that the store or an export is intact")
    .description("Check the store or an export. Exits 0 if intact, 1 if tampered with, 2 if it cannot tell.")
    .option(
      "--file <file>",
      "an export or proof instead of the store; - for standard input; a folder or s3://bucket/prefix of them",
      once,
    )
    .addOption(selection.conflicts(["checkpoint", "checkpoints", "publicKey"]));
  const examples = [
    "sealtrail verify --checkpoint checkpoint.json",
    "sealtrail verify --file trail.ndjson --checkpoint checkpoint.json --public-key public.pem",
    "sealtrail verify --file acme.proof.ndjson --public-key public.pem",
    "sealtrail export --tenant acme | sealtrail verify --file - --selection",
  ];
  define(withProof(command), examples, verify);
}

import { checkFilter, EXPORT_FORMATS, type ExportFormat, exportStream } from "@sealtrail/core/internal";
import type { Command } from "commander";
import { define, once, oneOf } from "../arguments/command.ts";
import { type FilterOptions, filterOf, withFilters } from "../arguments/filter.ts";
import { OUTPUT_HELP, writeTo } from "../export/destination.ts";
import { keepHeapSmall } from "../heap.ts";
import { withTrail } from "../store.ts";
import { counted, tell } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { type ProofOptions, readProof, withCheckpoints } from "../verify/files.ts";

const NAMES = Object.keys(EXPORT_FORMATS) as ExportFormat[];

interface Options extends FilterOptions, ProofOptions {
  format?: ExportFormat;
  output?: string;
  proof?: boolean;
}

async function exportRecords(options: Options): Promise<void> {
  keepHeapSmall();
  const { output, proof } = options;
  const selection = checkFilter(filterOf(options));
  const plainName = output?.toLowerCase().replace(/\.gz$/, "");
  const isGzipped = plainName !== output?.toLowerCase();
  const format =
    options.format ?? NAMES.findLast((name) => plainName?.endsWith(`.${EXPORT_FORMATS[name].extension}`));
  const { checkpoint: checkpoints } = await readProof(options);
  let count = 0;
  const copy = (report: (records: number) => void): Promise<void> =>
    withTrail(options, (trail) =>
      writeTo(output, async (write, signal) => {
        const onProgress = (records: number): void => {
          count = records;
          report(count);
        };
        const stream = exportStream(trail, { format, proof, selection, checkpoints, signal, onProgress });
        for await (const bytes of isGzipped
          ? stream.pipeThrough(new CompressionStream("gzip") as never)
          : stream)
          await write(bytes as Uint8Array);
      }),
    );
  await withProgress("Exporting", copy, output !== undefined || !process.stdout.isTTY);
  if (output !== undefined) tell(`Exported ${counted(count, "record")} to ${output}.`);
}

export function addExport(program: Command): void {
  const command = program
    .command("export")
    .summary("write records in chain order, as NDJSON, CSV, OCSF or ECS, or as a proof")
    .description(
      "Write records in chain order. With --proof, the public key alone verifies them, whatever the filters.",
    )
    .option("--format <name>", `${NAMES.join(", ")} (default: by the file's name, or ndjson)`, oneOf(NAMES))
    .option("-o, --output <file>", `${OUTPUT_HELP}; gzipped if it ends in .gz`, once)
    .option("--proof", "add a checkpoint and a signed statement of the filters and the records");
  withCheckpoints(command, "with --proof: also prove that nothing was rewritten since this one");
  const examples = [
    "sealtrail export --output trail.ndjson",
    "sealtrail export --proof --tenant acme --output acme.proof.ndjson",
    "sealtrail export --format csv --tenant acme --since 2026-01-01 --until 2026-04-01 > q1.csv",
    "sealtrail export --since 1d --output day.ocsf.ndjson.gz",
  ];
  define(withFilters(command, "all"), examples, exportRecords);
}

import type { Command } from "commander";
import { define, once, oneOf } from "../arguments/command.ts";
import { type FilterOptions, filterOf, withFilters } from "../arguments/filter.ts";
import { OUTPUT_HELP, writeTo } from "../export/destination.ts";
import { FORMATS } from "../export/formats.ts";
import { keepHeapSmall } from "../heap.ts";
import { withTrail } from "../store.ts";
import { counted, tell } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";

type FormatName = keyof typeof FORMATS;
const NAMES = Object.keys(FORMATS) as FormatName[];

interface Options extends FilterOptions {
  format?: FormatName;
  output?: string;
}

async function exportRecords(options: Options): Promise<void> {
  keepHeapSmall();
  const { output } = options;
  const filter = filterOf(options);
  const byName = NAMES.findLast((name) => output?.toLowerCase().endsWith(`.${FORMATS[name].extension}`));
  const name = options.format ?? byName ?? "ndjson";
  const format = FORMATS[name];
  let count = 0;
  const copy = (report: (records: number) => void): Promise<void> =>
    withTrail(options, async (trail) => {
      // A store that cannot be read gives no header.
      await trail.chains();
      await writeTo(output, async (write, signal) => {
        await write(format.header);
        const writePage = (text: string | Uint8Array, records: number): Promise<void> => {
          count += records;
          report(count);
          return write(text);
        };
        await (name === "csv"
          ? trail.scan((records) => writePage(format.write(records), records.length), filter, signal)
          : trail.export(name, (page) => writePage(page.bytes, page.count), filter, signal));
      });
    });
  await withProgress("Exporting", copy, output !== undefined || !process.stdout.isTTY);
  if (output !== undefined) tell(`Exported ${counted(count, "record")} to ${output}.`);
}

export function addExport(program: Command): void {
  const command = program
    .command("export")
    .summary("write records in chain order, as NDJSON, CSV, OCSF or ECS")
    .description(
      "Write records in chain order. NDJSON has the seals; with filters it verifies as a --selection.",
    )
    .option("--format <name>", `${NAMES.join(", ")} (default: by the file's name, or ndjson)`, oneOf(NAMES))
    .option("-o, --output <file>", OUTPUT_HELP, once);
  const examples = [
    "sealtrail export --output trail.ndjson",
    "sealtrail export --format csv --tenant acme --since 2026-01-01 --until 2026-04-01 > q1.csv",
    "sealtrail export --format ocsf --since 1d | gzip > day.ndjson.gz",
  ];
  define(withFilters(command, "all"), examples, exportRecords);
}

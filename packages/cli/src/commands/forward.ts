import { FORWARD_FORMATS, type ForwardFormat, invalidInput, startForwarding } from "@sealtrail/core/internal";
import { type Command, Option } from "commander";
import { define, type GlobalOptions, once, oneOf, wholeNumber } from "../arguments/command.ts";
import { EXIT } from "../exit.ts";
import { keepHeapSmall } from "../heap.ts";
import { withTrail } from "../store.ts";
import { interruption, untilAborted } from "../terminal/interrupt.ts";
import { counted, print, printJson, tell } from "../terminal/output.ts";

/** With `--once`, how long it may get nowhere before it gives up. */
const DEFAULT_PATIENCE_S = 60;

interface Options extends GlobalOptions {
  name: string;
  url: string;
  format?: ForwardFormat;
  executions?: boolean;
  batchSize?: number;
  once?: boolean;
  patience: number;
}

function headersFromEnvironment(): Record<string, string> {
  const lines = (process.env.SEALTRAIL_FORWARD_HEADERS ?? "").split("\n").filter((line) => line.trim());
  return Object.fromEntries(
    lines.map((line) => {
      const [, name, value] = /^([\w-]+):(.*)$/.exec(line.trim()) ?? [];
      if (value === undefined)
        throw invalidInput('SEALTRAIL_FORWARD_HEADERS must hold one "Name: value" to a line.');
      return [name, value.trim()];
    }),
  );
}

function forward(options: Options): Promise<void> {
  keepHeapSmall();
  const { name, url, format, executions, batchSize } = options;
  const headers = headersFromEnvironment();
  return withTrail(options, async (trail) => {
    // The forwarder would wait for a store and a key for ever.
    await trail.chains();
    trail.keys();
    const interrupted = interruption();
    const stalled = new AbortController();
    const patience = setTimeout(() => stalled.abort(), options.patience * 1000).unref();
    let skipped = 0;
    const forwarder = startForwarding(
      trail,
      { name, url, format, headers, executions, batchSize, onSkip: ({ count }) => (skipped += count) },
      { warn: (message) => tell(message), onProgress: () => patience.refresh() },
    );
    if (!options.once) tell(`Forwarding as "${name}". Press Ctrl-C to stop.`);
    const ending = options.once ? AbortSignal.any([interrupted, stalled.signal]) : interrupted;
    const hasCaughtUp = await (options.once ? forwarder.caughtUp(ending) : untilAborted(ending)).then(
      () => true,
      () => false,
    );
    await forwarder.stop();
    const lag = await forwarder.lag();
    if (!hasCaughtUp || (options.once && skipped > 0)) process.exitCode = EXIT.trouble;
    const summary = `${counted(lag, "record")} left to send, ${counted(skipped, "record")} skipped.`;
    await (options.json ? printJson([{ name, lag, skipped }]) : print([summary]));
  });
}

export function addForward(program: Command): void {
  const url = new Option("--url <url>", "where batches are posted").env("SEALTRAIL_FORWARD_URL");
  const command = program
    .command("forward")
    .summary("send the trail to a SIEM over HTTP or OTLP")
    .description(
      "Follow the store and post its records, at least once and in chain order. Headers come from " +
        'SEALTRAIL_FORWARD_HEADERS, one "Name: value" to a line.',
    )
    .requiredOption("--name <name>", "names the cursor in the store; one for each destination", once)
    .addOption(url.makeOptionMandatory())
    .option("--format <name>", `${FORWARD_FORMATS.join(", ")} (default: ndjson)`, oneOf(FORWARD_FORMATS))
    .option("--executions", "send execution records too")
    .option("--batch-size <count>", "the most records in one request (default: 500)", wholeNumber(1, 10_000))
    .option("--once", "stop when caught up; exits 2 if a record was skipped or is unsent")
    .option(
      "--patience <seconds>",
      "with --once, give up after this long without progress",
      wholeNumber(1, 86_400),
      DEFAULT_PATIENCE_S,
    );
  const examples = [
    'export SEALTRAIL_FORWARD_HEADERS="Authorization: Bearer $SIEM_TOKEN"',
    "sealtrail forward --name siem --url https://siem.example/ingest --format ocsf",
    "sealtrail forward --name otel --url http://localhost:4318 --format otlp --once",
  ];
  define(command, examples, forward);
}

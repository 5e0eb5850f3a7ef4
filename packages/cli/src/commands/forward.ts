import {
  FORWARD_FORMATS,
  type ForwardFormat,
  forgetForwarder,
  invalidInput,
  isBucket,
  RECEIVERS,
  type ReceiverName,
  startForwarding,
} from "@sealtrail/core/internal";
import { type Command, Option } from "commander";
import { define, once, oneOf, wholeNumber } from "../arguments/command.ts";
import { type FilterOptions, filterOf, withFilters } from "../arguments/filter.ts";
import { EXIT } from "../exit.ts";
import { keepHeapSmall } from "../heap.ts";
import { withTrail } from "../store.ts";
import { interruption, untilAborted } from "../terminal/interrupt.ts";
import { counted, print, printJson, tell } from "../terminal/output.ts";

/** With `--once`, how long it may get nowhere before it gives up. */
const DEFAULT_PATIENCE_S = 60;

interface Options extends FilterOptions {
  name: string;
  url?: string;
  receiver?: ReceiverName;
  format?: ForwardFormat;
  executions?: boolean;
  batchSize?: number;
  interval?: number;
  once?: boolean;
  forget?: boolean;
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

async function forget(options: Options): Promise<void> {
  const { name } = options;
  if (!(await withTrail(options, (trail) => forgetForwarder(trail, name))))
    throw invalidInput(`The store knows no forwarder "${name}".`);
  await (options.json ? printJson([{ name, forgotten: true }]) : print([`Forgot the forwarder "${name}".`]));
}

function forward(options: Options): Promise<void> {
  if (options.forget) return forget(options);
  keepHeapSmall();
  const { name, url, receiver, format, executions, batchSize, interval } = options;
  if (url === undefined) throw invalidInput("Give --url, or set SEALTRAIL_FORWARD_URL.");
  const { since, ...filter } = filterOf(options);
  const headers = isBucket(url) ? undefined : headersFromEnvironment();
  const settings = { name, url, receiver, format, headers, filter, since, executions, batchSize };
  return withTrail(options, async (trail) => {
    // The forwarder would wait for a store and a key for ever.
    await trail.reader.chains();
    trail.keys();
    const interrupted = interruption();
    const stalled = new AbortController();
    const patience = setTimeout(() => stalled.abort(), options.patience * 1000).unref();
    let skipped = 0;
    const forwarder = startForwarding(
      trail,
      { ...settings, intervalMs: interval && interval * 1000, onSkip: ({ count }) => (skipped += count) },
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
  const url = new Option("--url <url>", "where batches are posted, or s3://bucket/prefix").env(
    "SEALTRAIL_FORWARD_URL",
  );
  const command = program
    .command("forward")
    .summary("send the trail to a SIEM or a bucket")
    .description(
      "Follow the store and send its records, at least once and in chain order. Headers come from " +
        'SEALTRAIL_FORWARD_HEADERS, one "Name: value" to a line, and a bucket\'s credentials from the AWS_ ' +
        "variables. --since counts only at a name's first start.",
    )
    .requiredOption("--name <name>", "names the cursor in the store; one for each destination", once)
    .addOption(url)
    .option("--receiver <name>", `what is at the URL: ${RECEIVERS.join(", ")}`, oneOf(RECEIVERS))
    .option(
      "--format <name>",
      `${FORWARD_FORMATS.join(", ")} (default: ndjson, or what the receiver needs)`,
      oneOf(FORWARD_FORMATS),
    )
    .option("--executions", "send execution records too")
    .option(
      "--batch-size <count>",
      "the most records in one request (default: 500; 5,000 for a bucket)",
      wholeNumber(1, 10_000),
    )
    .option(
      "--interval <seconds>",
      "between looks once caught up (default: 1; 60 for a bucket)",
      wholeNumber(1, 86_400),
    )
    .option("--forget", "delete the cursor, so that pruning no longer waits for it")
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
    "sealtrail forward --name search --receiver opensearch --url https://search.example:9200/audit --since 7d",
    "sealtrail forward --name archive --url s3://acme-audit/trail",
  ];
  define(withFilters(command, "all; with another filter, request and event"), examples, forward);
}

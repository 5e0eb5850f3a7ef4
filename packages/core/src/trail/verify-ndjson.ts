import { inOrder } from "../base/in-order.ts";
import type { Keyring } from "../format/keys.ts";
import { startJob } from "../storage/jobs.ts";
import { Thread } from "../storage/sqlite/thread.ts";
import { type InspectedLines, type Lines, MAX_LINE_LENGTH } from "../verify/inspect-lines.ts";
import type { Verification } from "../verify/report.ts";
import { Verifier, type VerifyOptions } from "../verify/verifier.ts";

const BATCH_LENGTH = 100_000;
/** Fewer are checked in less time than a thread takes to start. */
const LINES_WITHOUT_HELP = 2000;
const HELPER_BACKLOG = 4;

export interface NdjsonSource {
  /** The text, in pieces of any size. */
  chunks: AsyncIterable<string> | Iterable<string>;
  /** A whole export, with nothing left out and each chain in order. A selection may come in any order. */
  complete: boolean;
}

/** For a tool: the calling thread does half of the work. */
export async function verifyNdjson(
  { chunks, complete }: NdjsonSource,
  keys: Keyring | undefined,
  options: VerifyOptions = {},
): Promise<Verification> {
  const verifier = new Verifier(keys, options, complete ? "export" : "selection");
  const job = { name: "inspectLines", settings: verifier.inspectorSettings } as const;
  const inspectHere = startJob(job);
  const helper = new Thread(() => ({ job }));
  const inspect = async (lines: Lines): Promise<InspectedLines> =>
    lines.firstNumber > LINES_WITHOUT_HELP && helper.backlog < HELPER_BACKLOG
      ? helper.call("run", lines)
      : inspectHere(lines);
  try {
    for await (const { records, unreadable } of inOrder(readLines(chunks), inspect, 4 * HELPER_BACKLOG)) {
      options.signal?.throwIfAborted();
      for (const message of unreadable) verifier.findings.addGeneral("unreadable", message);
      for (const record of records) verifier.add(record);
      options.onProgress?.(verifier.checked);
    }
  } finally {
    await helper.stop();
  }
  return verifier.finish();
}

/** Unlike `readline`, it caps a line. */
async function* readLines(chunks: NdjsonSource["chunks"]): AsyncGenerator<Lines> {
  let texts: string[] = [];
  let firstNumber = 1;
  let length = 0;
  let rest = "";
  let followsReturn = false;
  for await (const chunk of chunks) {
    const text = followsReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
    followsReturn = chunk.endsWith("\r");
    const pieces = text.split(text.includes("\r") ? /\r\n?|\n/ : "\n");
    const unfinished = pieces.pop();
    for (const piece of pieces) {
      texts.push(rest + piece);
      rest = "";
    }
    if (rest.length <= MAX_LINE_LENGTH) rest += unfinished;
    length += text.length;
    if (length < BATCH_LENGTH) continue;
    yield { texts, firstNumber, endsFile: false };
    firstNumber += texts.length;
    texts = [];
    length = 0;
  }
  yield { texts: [...texts, rest], firstNumber, endsFile: true };
}

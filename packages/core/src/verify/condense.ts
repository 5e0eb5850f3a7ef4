import type { Stub } from "../format/entry.ts";
import type { Inspected, InspectedPage } from "./inspect.ts";

function isPlain({ fault, absent, system, edit }: Inspected): boolean {
  return !(fault || absent || system || edit);
}

/** Leaves out the inside of each run of plain, linked records and stubs, whose places the walk need not see. */
export function condense(
  all: readonly (Inspected | Stub)[],
  wanted: ReadonlySet<number>,
): Pick<InspectedPage, "items" | "skipped"> {
  const items: (Inspected | Stub)[] = [];
  const skipped: Stub[] = [];
  /** A run starts and ends with a record. `stubs` follow its end. */
  let run: { start: Inspected; end: Inspected; stubs: number } | undefined;
  for (const item of all) {
    const before = items.at(-1);
    if (wanted.has(item.seq) || before?.seq !== item.seq - 1) run = undefined;
    if (!("fault" in item)) {
      if (run) run.stubs++;
    } else if (!isPlain(item) || wanted.has(item.seq)) run = undefined;
    else if (!run || item.prev_hash !== before?.hash || item.key_id !== run.end.key_id)
      run = { start: item, end: item, stubs: 0 };
    else {
      if (run.stubs > 0) skipped.push(...(items.splice(-run.stubs) as Stub[]));
      item.skippedStubs = run.end.skippedStubs + run.stubs;
      if (run.end !== run.start) item.skipped = (items.pop() as Inspected).skipped + 1;
      run.end = item;
      run.stubs = 0;
    }
    items.push(item);
  }
  return {
    items,
    skipped: { seqs: skipped.map(({ seq }) => seq), hashes: skipped.map(({ hash }) => hash).join("") },
  };
}

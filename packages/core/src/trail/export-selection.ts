import { chainInstance, chainType } from "../format/chains.ts";
import type { StoredEntry } from "../format/entry.ts";
import type { Selection } from "../ports/filter.ts";
import type { ChainRange, StoreReader } from "../ports/reader.ts";
import { STEP_ACTIONS } from "../record/execution-state.ts";
import { scanPages } from "./pages.ts";

/** By chain, the ascending numbers of records that belong in an export although its selection does not match them. */
export type Extras = Map<string, number[]>;

const NOT_NARROWING = ["kind", "hidden", "timeout_ms", "named_only"];

/** The names of the filters that are set, besides `kind`. */
export function filtersOf(selection: Selection): string[] {
  return Object.entries(selection).flatMap(([name, value]) =>
    value === undefined || NOT_NARROWING.includes(name) ? [] : name,
  );
}

function addTo(extras: Extras, chain: string, seq: number): void {
  extras
    .set(chain, extras.get(chain) ?? [])
    .get(chain)
    ?.push(seq);
}

/**
 * The other steps of the executions that a tenant or a principal anchored. Only an anchor names its principal, and
 * in version 1 its tenant. A filter by action, outcome or id asks for single steps, and gets those.
 */
async function findSteps(
  reader: StoreReader,
  ranges: ChainRange[],
  selection: Selection,
  extras: Extras,
  signal?: AbortSignal,
): Promise<void> {
  const filters = filtersOf(selection);
  const has = (...names: string[]): boolean => names.some((name) => filters.includes(name));
  if (
    !selection.kind?.includes("execution") ||
    !has("tenant_id", "principal_id") ||
    has("action", "outcome", "id")
  )
    return;
  const anchors: Selection = { ...selection, kind: ["execution"], action: [STEP_ACTIONS.anchor] };
  for (const range of ranges.filter(({ chain }) => chainType(chain) === "execution")) {
    for await (const { result } of scanPages(
      reader,
      { ...range, selection: anchors },
      { name: "records" },
      signal,
    )) {
      for (const { v, audit_ref } of result) {
        if (!audit_ref || (v !== 1 && filters.join() === "tenant_id")) continue;
        const steps = await reader.query(
          { kind: ["execution"], audit_ref, timeout_ms: selection.timeout_ms },
          { limit: 100 },
        );
        for (const { chain, seq, action } of steps) {
          if (action !== STEP_ACTIONS.anchor && chainInstance(chain) === chainInstance(range.chain))
            addTo(extras, chain, seq);
        }
      }
    }
  }
}

/** `others` are further selections, whose records are wanted too. */
export async function findExtras(
  reader: StoreReader,
  ranges: ChainRange[],
  [selection, ...others]: [Selection, ...Selection[]],
  signal?: AbortSignal,
): Promise<Extras> {
  const extras: Extras = new Map();
  await findSteps(reader, ranges, selection, extras, signal);
  for (const other of others) {
    for (const range of ranges) {
      for await (const { result } of scanPages(
        reader,
        { ...range, selection: other },
        { name: "entries" },
        signal,
      )) {
        for (const { seq } of result.entries) addTo(extras, range.chain, seq);
      }
    }
  }
  for (const [chain, seqs] of extras)
    extras.set(
      chain,
      [...new Set(seqs)].sort((a, b) => a - b),
    );
  return extras;
}

export interface SelectedEntry {
  entry: StoredEntry;
  isExtra: boolean;
}

/** The pages of a selection in a chain, with the extra records in their places. */
export async function* selectedPages(
  reader: StoreReader,
  request: ChainRange & { selection: Selection },
  extras: Extras,
  signal?: AbortSignal,
): AsyncGenerator<SelectedEntry[]> {
  const { chain } = request;
  const wanted = extras.get(chain) ?? [];
  let next = 0;
  for await (const { result, reached } of scanPages(reader, request, { name: "entries" }, signal)) {
    const page = result.entries.map((entry) => ({ entry, isExtra: false }));
    const matched = new Set(result.entries.map(({ seq }) => seq));
    for (; (wanted[next] ?? Number.POSITIVE_INFINITY) <= reached; next++) {
      const seq = wanted[next] as number;
      if (matched.has(seq)) continue;
      const { entries } = (
        await reader.scan({ chain, after: seq - 1, through: seq, limit: 1 }, { name: "entries" })
      ).result;
      for (const entry of entries) page.push({ entry, isExtra: true });
    }
    if (page.length > 0) yield page.sort((a, b) => a.entry.seq - b.entry.seq);
  }
}

import { CONTROL_CHAIN } from "../format/chains.ts";
import type { Selection } from "../ports/filter.ts";
import type { Inspected, InspectorSettings } from "../verify/inspect.ts";
import type { Verifier } from "../verify/verifier.ts";
import { scanPages } from "./pages.ts";
import type { Trail } from "./trail.ts";
import { type ChainTree, checkedTree } from "./tree.ts";

/** Gives the verifier of a selection what only its store can tell: recorded erasures, and what retired keys sealed. */
export class SelectionCheck {
  readonly #trail: Trail;
  readonly #verifier: Verifier;
  readonly #trees: Map<string, ChainTree | undefined> = new Map();
  /** By chain, the first record of version 1 that lacks a part. Its `audit.erased` stands later in that chain. */
  readonly #erasedFrom: Map<string, number> = new Map();
  #retired: ReadonlyMap<string, unknown> = new Map();
  #controlSeq: number = 0;

  constructor(trail: Trail, verifier: Verifier) {
    this.#trail = trail;
    this.#verifier = verifier;
  }

  async start(): Promise<void> {
    await this.#readControl();
    this.#retired = this.#verifier.control.judge(this.#verifier.keys, new Set()).retirements;
  }

  /** Call it before the verifier gets the record. */
  async prepare(record: Inspected, version: unknown): Promise<void> {
    const { chain, seq, hash, key_id, absent, fault } = record;
    if (absent && version === 1)
      this.#erasedFrom.set(chain, Math.min(seq, this.#erasedFrom.get(chain) ?? seq));
    if (fault || record.isProven || !this.#retired.has(key_id as string)) return;
    // A store that fails its check proves nothing, and the verifier then says that nothing vouches for the record.
    if (!this.#trees.has(chain))
      this.#trees.set(chain, await checkedTree(this.#trail, chain, "").catch(() => undefined));
    record.isProven = await this.#trees.get(chain)?.includes(seq, hash);
  }

  async finish(): Promise<void> {
    const { keys } = this.#verifier;
    for (const { chain, last_seq } of await this.#readControl()) {
      const after = this.#erasedFrom.get(chain);
      if (after === undefined) continue;
      for await (const record of this.#scan(chain, after, last_seq, {
        kind: ["system"],
        action: ["audit.erased"],
      })) {
        await this.prepare(record, 1);
        const hasKey = !keys || (keys.find(record.key_id) && !this.#retired.has(record.key_id as string));
        if (hasKey || record.isProven) this.#verifier.read(record);
      }
    }
  }

  async #readControl(): Promise<{ chain: string; last_seq: number }[]> {
    const extents = await this.#trail.reader.chains();
    const through = extents.find(({ chain }) => chain === CONTROL_CHAIN)?.last_seq ?? 0;
    for await (const record of this.#scan(CONTROL_CHAIN, this.#controlSeq, through))
      this.#verifier.control.add(record);
    this.#controlSeq = through;
    return extents;
  }

  async *#scan(
    chain: string,
    after: number,
    through: number,
    selection?: Selection,
  ): AsyncGenerator<Inspected> {
    const { keys, options } = this.#verifier;
    const settings: InspectorSettings = { secrets: keys?.secrets(), trees: [], wanted: "all" };
    const request = { chain, after, through, selection };
    for await (const { result } of scanPages(
      this.#trail.reader,
      request,
      { name: "inspect", settings },
      options.signal,
    )) {
      yield* result.items.filter((item) => "fault" in item);
    }
  }
}

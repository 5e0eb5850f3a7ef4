import * as z from "zod";
import type { ErasablePart } from "../record/record.ts";
import type { Findings } from "./findings.ts";
import type { Link } from "./links.ts";

/** What a system record's word is worth. `unvouched` is sound, but newer than a checkpoint that is all we have. */
export type Standing = "vouched" | "unvouched" | "forged";
type Excuse = Exclude<Standing, "vouched"> | "unrecorded";

// The facts of a forged record may be anything. Those that are malformed say nothing.
const systemSchema = z.discriminatedUnion("action", [
  z.object({
    action: z.literal("audit.erased"),
    system: z.object({ actor: z.array(z.int()), content: z.array(z.int()) }),
  }),
  z.object({
    action: z.literal("audit.pruned"),
    system: z.object({ seq: z.int(), hash: z.string().optional(), store_id: z.string() }),
  }),
  z.object({ action: z.literal("audit.break"), system: z.object({ reason: z.string(), seq: z.int() }) }),
  z.object({
    action: z.literal("audit.gap"),
    system: z.object({ reason: z.string(), dropped: z.int().optional(), from: z.string(), to: z.string() }),
  }),
  z.object({
    action: z.literal(["audit.started", "audit.stopped"]),
    time: z.string(),
    system: z.object({ run_id: z.string() }),
  }),
]);

type Pruned = Extract<z.output<typeof systemSchema>, { action: "audit.pruned" }>["system"];

function parseSystem(envelope: string): z.output<typeof systemSchema> | undefined {
  try {
    return systemSchema.safeParse(JSON.parse(envelope)).data;
  } catch {
    return undefined;
  }
}

function why(excuse: Excuse, action: string): string {
  if (excuse === "unrecorded") return `no ${action} was found that accounts for it`;
  if (excuse === "forged") return `the ${action} that accounts for it fails its own check`;
  return (
    `the ${action} that accounts for it is newer than the checkpoint, so it may be genuine or forged. ` +
    "Verify with a newer checkpoint, or with the secret key"
  );
}

/** Holds what is gone from a chain against what its system records say. Its memory grows with the erased parts. */
export class History {
  hasBreak: boolean = false;
  readonly #chain: string;
  readonly #findings: Findings;
  /** Parts that are gone, and that no vouched `audit.erased` has named yet. */
  readonly #absent: Record<ErasablePart, Map<number, Excuse>> = { actor: new Map(), content: new Map() };
  /** The latest of each standing. */
  readonly #pruned: Partial<Record<Standing, Pruned>> = {};

  constructor(chain: string, findings: Findings) {
    this.#chain = chain;
    this.#findings = findings;
  }

  get hasAbsentParts(): boolean {
    return this.#absent.actor.size + this.#absent.content.size > 0;
  }

  /** The store that a pruned chain belongs to. */
  get storeId(): string | undefined {
    return this.#pruned.vouched?.store_id;
  }

  noteAbsent(seq: number, part: ErasablePart): void {
    this.#absent[part].set(seq, "unrecorded");
  }

  read(seq: number, envelope: string, standing: Standing): void {
    const record = parseSystem(envelope);
    const chain = this.#chain;
    if (record?.action === "audit.erased") {
      this.#excuse(this.#absent.actor, record.system.actor, standing);
      this.#excuse(this.#absent.content, record.system.content, standing);
    } else if (record?.action === "audit.pruned") this.#pruned[standing] = record.system;
    else if (!record || standing === "forged") return;
    else if (record.action === "audit.break") {
      const { reason, seq: at } = record.system;
      const what = `is an audit.break: a writer found the chain changed at record ${at} (${reason})`;
      this.#findings.add(chain, seq, "break", what);
      this.hasBreak = true;
    } else if (record.action === "audit.gap") this.#findings.gaps.push({ chain, seq, ...record.system });
    else if (record.action === "audit.stopped") this.#findings.runs.delete(record.system.run_id);
    else {
      const { run_id } = record.system;
      this.#findings.runs.set(run_id, { chain, seq, run_id, started: record.time });
    }
  }

  reportErasures(): void {
    const { actor, content } = this.#absent;
    for (const seq of Float64Array.from(new Set([...actor.keys(), ...content.keys()])).sort()) {
      const excuse = (actor.get(seq) ?? content.get(seq)) as Excuse;
      const what = `has had fields removed, and ${why(excuse, "audit.erased")}`;
      this.#findings.add(this.#chain, seq, `${excuse}_erasure`, what);
    }
  }

  /** Reports what is missing before `first`, the chain's first record. */
  reportPrefix(first: Link): void {
    const { seq: pruned = 0, hash } = this.#pruned.vouched ?? {};
    if (pruned + 1 < first.seq) {
      const claims = (["forged", "unvouched"] as const).filter(
        (standing) => (this.#pruned[standing]?.seq ?? 0) + 1 >= first.seq,
      );
      const [excuse = "unrecorded"] = claims;
      const what = `is missing from the start of its chain, and ${why(excuse, "audit.pruned")}`;
      this.#findings.add(this.#chain, pruned + 1, `${excuse}_pruning`, what, first.seq - 1);
    } else if (pruned > 0 && pruned + 1 === first.seq && first.hash && first.prev_hash !== hash) {
      const what = "is not linked to the last pruned record, as its audit.pruned gives it";
      this.#findings.add(this.#chain, first.seq, "broken_link", what);
    }
  }

  #excuse(absent: Map<number, Excuse>, named: number[], standing: Standing): void {
    for (const seq of named) {
      if (standing === "vouched") absent.delete(seq);
      else if (absent.has(seq)) absent.set(seq, standing);
    }
  }
}

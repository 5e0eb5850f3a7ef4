import { type AuditError, messageOf, notAvailable } from "../base/errors.ts";
import { CONTROL_CHAIN } from "../format/chains.ts";
import { toEntry } from "../format/entry.ts";
import type { Selection } from "../ports/filter.ts";
import { inspect } from "../verify/inspect.ts";
import type { Problem } from "../verify/report.ts";
import type { Verifier, VerifyOptions } from "../verify/verifier.ts";
import { HAS_KEPT, type KeptCheckpoints, readOwnCheckpoints, withKept } from "./kept-checkpoints.ts";
import { queryPage } from "./query.ts";
import { refusal } from "./refusal.ts";
import type { Trail } from "./trail.ts";
import { type StoreWalk, verifyStore, walkStore } from "./verify-store.ts";

export type Progress = Pick<VerifyOptions, "signal" | "onProgress">;

const CONTROL_HEADS: Selection = { kind: ["system"], action: ["audit.heads"], text: CONTROL_CHAIN };
const BREAKS: Selection = { kind: ["system"], action: ["audit.break"] };

export function doesNotVerify(
  refused: string,
  { reason, message }: Pick<Problem, "reason" | "message">,
): AuditError {
  return refusal(`${refused}, because the trail does not verify. ${message}`, reason);
}

/**
 * What must hold before records are erased or removed. A quick check that finds something leaves the verdict to a
 * whole verification, in which acknowledged findings pass. Each check is made once.
 */
export class Preconditions {
  readonly #trail: Trail;
  readonly #refused: () => string;
  readonly #progress: Progress;
  #kept: Promise<KeptCheckpoints> | undefined;
  #noLoss: Promise<void> | undefined;
  #noBreak: Promise<void> | undefined;
  #linked: Promise<void> | undefined;
  #intact: Promise<void> | undefined;

  /** `refused` gives the start of an error's message. */
  constructor(trail: Trail, refused: () => string, { signal, onProgress }: Progress) {
    this.#trail = trail;
    this.#refused = refused;
    this.#progress = { signal, onProgress };
  }

  /** A restore, a failover or a cut may have taken a hold with it. */
  requireNoLoss(): Promise<void> {
    this.#noLoss ??= this.#checkControl(async (verifier) => {
      const { checkpoints, problems } = await this.#readKept();
      for (const { heads } of checkpoints) verifier.facts.claims.push(...heads);
      for (const { reason, message } of problems) verifier.findings.addGeneral(reason, message);
      await this.#tell(verifier, CONTROL_HEADS);
    });
    return this.#noLoss;
  }

  /** The same, as a writer noticed it. */
  requireNoBreak(): Promise<void> {
    this.#noBreak ??= this.#checkControl((verifier) => this.#tell(verifier, BREAKS));
    return this.#noBreak;
  }

  /** A removal would hide a break, a hole, a broken link or an unrecorded erasure. The caller checks each record that goes. */
  async requireLinked(): Promise<void> {
    await this.requireNoLoss();
    this.#linked ??= this.#quickly({ sealsOnly: true });
    return this.#linked;
  }

  requireIntact(): Promise<void> {
    this.#intact ??= this.#readKept().then(async (kept) => {
      const [problem] = (await verifyStore(this.#trail, withKept(this.#progress, kept))).problems;
      if (problem) throw doesNotVerify(this.#refused(), problem);
    });
    return this.#intact;
  }

  async #quickly(walk: StoreWalk): Promise<void> {
    const { conclusion } = await walkStore(this.#trail, { ...walk, options: this.#progress });
    if (!conclusion.report.ok) await this.requireIntact();
  }

  #checkControl(inform: StoreWalk["inform"]): Promise<void> {
    return this.#quickly({ chains: new Set([CONTROL_CHAIN]), inform });
  }

  async #tell(verifier: Verifier, selection: Selection): Promise<void> {
    let cursor: string | undefined;
    do {
      const page = await queryPage(this.#trail.reader, { ...selection, limit: 1000, cursor });
      for (const record of page.records.filter(({ chain }) => chain !== CONTROL_CHAIN))
        verifier.read(inspect(toEntry(record), undefined, record.kind));
      cursor = page.cursor;
    } while (cursor);
  }

  /** Another store's checkpoints say nothing of this one's holds. */
  #readKept(): Promise<KeptCheckpoints> {
    const read = async (): Promise<KeptCheckpoints> => {
      const { reader, place } = this.#trail;
      const { store_id } = await reader.meta();
      const unread = (why: string, cause?: unknown): never => {
        const message = `${this.#refused()}, because only the kept checkpoints would show a lost hold. ${why}`;
        throw notAvailable(message, { cause, reason: "checkpoints_unread" });
      };
      // Read first, since the mark is set after the checkpoint is kept.
      const hasKept = place !== undefined && (await reader.state(HAS_KEPT)).size > 0;
      const kept = await readOwnCheckpoints(place).catch((cause) => unread(messageOf(cause), cause));
      const checkpoints = kept.checkpoints.filter((one) => one.store_id === store_id);
      if (hasKept && checkpoints.length + kept.problems.length === 0)
        unread(
          `${place.to} has none of this store's. If it is a new place, run \`sealtrail checkpoint\` first.`,
        );
      return { ...kept, checkpoints };
    };
    this.#kept ??= read();
    return this.#kept;
  }
}

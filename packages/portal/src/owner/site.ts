import { Scope, type Trail } from "@sealtrail/core/internal";
import { type Api, recordPage, scopedApi } from "../api.ts";
import type { Site } from "../handler.ts";
import type { RecordDetail, Records, Status } from "../protocol.ts";
import { relatedTo } from "../related.ts";
import { readFilter, readNumber } from "../selection.ts";
import { type Evidence, Integrity } from "./integrity.ts";
import { format1ErasuresOf, hasErasedPart, neighboursOf, recordAt, removalsOf } from "./places.ts";

const TIMEOUT_MS = 120_000;
const MAX_NOTICES = 50;
/** The system records that explain what a listing holds or lacks. */
const NOTICES = "gap break erased removed pruned held released acknowledged key_retired"
  .split(" ")
  .map((name) => `audit.${name}`);

export interface OwnerOptions extends Evidence {
  trail: Trail;
  /** Names the store on the page. It must hold no credential. */
  label: string;
}

/** The whole trail, with its seals checked. `stop` ends a verification that is under way. */
export function ownerSite({ trail, label, ...evidence }: OwnerOptions): Site & { stop(): void } {
  const scope = new Scope(() => trail, { proof: true, timeout_ms: TIMEOUT_MS });
  const integrity = new Integrity(trail, evidence);

  async function checked<Answer extends Records>(answer: Answer): Promise<Answer> {
    return { ...answer, checks: await integrity.check(answer.records) };
  }

  async function record(params: URLSearchParams): Promise<RecordDetail> {
    const position = { chain: params.get("chain") ?? "", seq: readNumber("seq", params.get("seq"), 1) };
    const found = await recordAt(trail.reader, position);
    const isErased = found && hasErasedPart(found);
    const removals = !found || isErased ? await removalsOf(trail, position) : [];
    if (isErased && found.v === 1) {
      const { records, checks } = await checked<Records>({
        records: await format1ErasuresOf(trail, position),
      });
      const sound = records.filter((_, index) => checks?.[index]?.vouchedBy);
      removals.unshift(...sound.map(({ chain, seq, time }) => ({ chain, seq, time, isErasure: true })));
    }
    if (found) return { ...(await checked(await relatedTo(scope, found))), removals };
    const problems = integrity.problemsAt(position);
    const neighbours = await neighboursOf(trail.reader, problems[0] ?? position);
    return { records: [], index: -1, hasMore: false, removals, absence: { problems, ...neighbours } };
  }

  const status = async (): Promise<Status> => ({ label, ...(await integrity.status()) });
  const api: Api = {
    ...scopedApi(scope),
    records: async (params) => checked(await recordPage(scope, params)),
    notices: async (params) =>
      checked(
        await scope.query({ ...readFilter(params), kind: "system", action: NOTICES, limit: MAX_NOTICES }),
      ),
    record,
    status,
    verify() {
      integrity.verify();
      return status();
    },
  };
  const settings = {
    isOwner: true,
    title: "Sealtrail",
    labels: {},
    refused: [],
    proof: true,
    timeoutMs: TIMEOUT_MS,
  };
  return { settings, api, stop: () => integrity.stop() };
}

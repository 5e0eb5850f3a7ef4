import { invalidInput, type Trail } from "@sealtrail/core/internal";
import type { Access } from "./access.ts";
import { activityOf } from "./activity.ts";
import { readDownload } from "./download.ts";
import type { Integrity } from "./integrity.ts";
import { PAGE_SIZE, type RecordDetail, type RecordPage, type Status } from "./protocol.ts";
import { relatedTo } from "./related.ts";
import { readSelection } from "./selection.ts";

const SUGGESTIONS = 30;

type Endpoint = (params: URLSearchParams) => Promise<unknown>;

interface ApiContext {
  trail: Trail;
  label: string;
  integrity: Integrity;
  access: Access;
}

/** What the page can ask, by path. Nothing here writes to the store. */
export function createApi({ trail, label, integrity, access }: ApiContext): ReadonlyMap<string, Endpoint> {
  async function records(params: URLSearchParams): Promise<RecordPage> {
    const cursor = params.get("cursor") ?? undefined;
    const page = await trail.query({ ...readSelection(params, ["cursor"]), cursor, limit: PAGE_SIZE });
    return { rows: await integrity.check(page.records), cursor: page.cursor };
  }

  async function record(params: URLSearchParams): Promise<RecordDetail> {
    const seq = Number(params.get("seq") || undefined);
    if (!Number.isSafeInteger(seq)) throw invalidInput("Invalid record. seq: expected a whole number.");
    const [found] = await trail.after(params.get("chain") ?? "", seq - 1, 1);
    if (found?.seq !== seq) return { related: [], hasMoreRelated: false };
    const { records: all, hasMore } = await relatedTo(trail, found);
    const related = await integrity.check(all);
    const row = related.find((one) => one.record.chain === found.chain && one.record.seq === seq);
    return { row, related, hasMoreRelated: hasMore };
  }

  async function status(): Promise<Status> {
    const chains = await trail.chains();
    const count = chains.reduce((sum, { first_seq, last_seq }) => sum + last_seq - first_seq + 1, 0);
    const revision = chains.map(({ last_seq }) => last_seq).join();
    return { label, revision, records: count, ...integrity.status() };
  }

  async function verify(): Promise<Status> {
    integrity.verify();
    return status();
  }

  async function values(params: URLSearchParams): Promise<unknown> {
    const field = params.get("field") as Parameters<Trail["top"]>[0];
    return trail.top(field, readSelection(params, ["field"]), SUGGESTIONS);
  }

  async function ticket(params: URLSearchParams): Promise<unknown> {
    // Refused now, while the page can still say why.
    await trail.query({ ...readDownload(params).selection, limit: 1 });
    return { ticket: access.issueTicket(params) };
  }

  return new Map<string, Endpoint>([
    ["/api/records", records],
    ["/api/record", record],
    ["/api/activity", (params) => activityOf(trail, readSelection(params))],
    ["/api/values", values],
    ["/api/status", status],
    ["/api/verify", verify],
    ["/api/ticket", ticket],
  ]);
}

import { invalidInput, type Scope } from "@sealtrail/core/internal";
import { activityOf } from "./activity.ts";
import { download, type Pace } from "./download.ts";
import type { RecordDetail, RecordPage } from "./protocol.ts";
import { relatedTo } from "./related.ts";
import { readFilter, readNumber } from "./selection.ts";
import { topValues } from "./values.ts";

const PAGE_SIZE = 50;

/** Gives what is to be sent as JSON, or a whole response. */
export type Endpoint = (params: URLSearchParams) => Promise<unknown>;
export type Api = Record<string, Endpoint>;

function limitOf(params: URLSearchParams): number | undefined {
  return params.has("limit") ? readNumber("limit", params.get("limit"), 100) : undefined;
}

export function recordPage(scope: Scope, params: URLSearchParams): Promise<RecordPage> {
  const filter = readFilter(params, ["cursor", "limit"]);
  const cursor = params.get("cursor") ?? undefined;
  if (cursor && !/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(cursor)) {
    throw invalidInput(
      "Invalid filter. cursor: it is not one that a page gave. The link may have been cut short.",
    );
  }
  return scope.query({ ...filter, cursor, limit: limitOf(params) ?? PAGE_SIZE });
}

async function recordById(scope: Scope, params: URLSearchParams): Promise<RecordDetail> {
  const id = params.get("id");
  if (!id) throw invalidInput("Invalid filter. id: expected a record's id.");
  const [record] = (await scope.query({ id, kind: scope.kinds, limit: 1 })).records;
  return record ? relatedTo(scope, record) : { records: [], index: -1, hasMore: false };
}

/** What any reader can ask, by its name under `api/`. All of it goes through the scope, and none of it writes. */
export function scopedApi(scope: Scope, pace: Pace = (read) => read()): Api {
  return {
    records: (params) => recordPage(scope, params),
    feed: (params) =>
      scope.feed({
        ...readFilter(params, ["after", "limit"]),
        after: params.get("after") ?? undefined,
        limit: limitOf(params),
      }),
    record: (params) => recordById(scope, params),
    activity: (params) => activityOf(scope, params),
    values: (params) => topValues(scope, params),
    export: (params) => download(scope, params, pace),
  };
}

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Activity, RecordPage, Status } from "../protocol.ts";
import { filtersOf, go } from "./address.ts";
import { type ApiError, ask, type Resource } from "./api.ts";
import { count } from "./format.ts";
import { Icon } from "./icon.tsx";
import { ClearFilters, Failure, Message, Notice, Skeleton } from "./notice.tsx";
import { Table } from "./table.tsx";

const FORMATS = {
  csv: ["CSV", "For a spreadsheet"],
  ndjson: ["NDJSON", "Every field, with the seals"],
  ocsf: ["OCSF", "For a security data lake"],
  ecs: ["ECS", "For Elastic"],
};

interface ResultsProps {
  params: URLSearchParams;
  records: Resource<RecordPage>;
  activity: Resource<Activity>;
  status: Status | undefined;
  retry(): void;
}

function DownloadMenu({ filters, disabled }: { filters: URLSearchParams; disabled: boolean }): JSX.Element {
  const menu = useRef<HTMLDivElement>(null);
  const [error, setError] = useState<ApiError>();

  async function download(format: string): Promise<void> {
    setError(undefined);
    const { ticket } = await ask<{ ticket: string }>(`ticket?format=${format}&${filters}`);
    Object.assign(document.createElement("a"), { href: `/download?ticket=${ticket}`, download: "" }).click();
    menu.current?.hidePopover();
  }
  return (
    <>
      <button type="button" popovertarget="download" aria-label="Download" disabled={disabled}>
        <Icon name="download" />
        <span class="minor">Download</span>
      </button>
      <div id="download" ref={menu} popover="auto">
        <h2>Download every record that matches</h2>
        {Object.entries(FORMATS).map(([format, [name, purpose]]) => (
          <button type="button" class="quiet" onClick={() => download(format).catch(setError)}>
            <b>{name}</b> {purpose}
          </button>
        ))}
        {error && <Message text={error.message} />}
      </div>
    </>
  );
}

/** Cursors lead only to older records, so the way back is remembered. After a reload it is to the newest. */
function Pager({ cursor, next }: { cursor: string | undefined; next: string | undefined }): JSX.Element {
  const newer = useRef(new Map<string | undefined, string | undefined>()).current;

  function older(): void {
    newer.set(next, cursor);
    go({ cursor: next, live: undefined });
  }
  return (
    <nav class="pager" aria-label="Pages">
      <button type="button" id="newer" disabled={!cursor} onClick={() => go({ cursor: newer.get(cursor) })}>
        {cursor && !newer.has(cursor) ? "Newest" : "Newer"}
      </button>
      <button type="button" id="older" disabled={!next} onClick={older}>
        Older
      </button>
    </nav>
  );
}

function Listing({ params, records: { data, error, isLoading }, status, retry }: ResultsProps): JSX.Element {
  // The table is most of the page's work. It is left alone by each status, and while it is about to be replaced.
  const address = useRef("");
  if (!isLoading) address.current = String(params);
  const table = useMemo(() => <Table rows={data?.rows ?? []} params={params} />, [data, address.current]);

  if (error) return <Failure error={error} retry={retry} />;
  if (!data) return <Skeleton lines={14} />;
  if (data.rows.length > 0) return table;
  if (filtersOf(params).size > 0 && status?.records !== 0) {
    return (
      <Notice icon="search" title="No records match">
        <p>
          Filters match whole values, in the same letter case. Executions and system records are under Kind.
        </p>
        <ClearFilters />
      </Notice>
    );
  }
  return (
    <Notice icon="unknown" title="No requests or events yet">
      <p>Turn on Live to see them as the app records them.</p>
    </Notice>
  );
}

export function Results(props: ResultsProps): JSX.Element {
  const { params, records, activity } = props;
  const filters = filtersOf(params);
  const cursor = params.get("cursor") ?? undefined;
  const isLive = params.has("live");
  const total = activity.isLoading ? undefined : activity.data?.total;
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void scroller.current?.scrollTo(0, 0), [String(filters), cursor]);

  const toggleLive = (): void =>
    go(isLive ? { live: undefined } : { live: "on", cursor: undefined, until: undefined });
  return (
    <section class="results" aria-label="Results">
      <header>
        <h2 aria-live="polite">{total === undefined ? "Records" : count(total, "record")}</h2>

        <span class="minor">{filters.size > 0 && <ClearFilters />}</span>
        <button type="button" id="live" aria-pressed={isLive} onClick={toggleLive}>
          Live
        </button>
        <DownloadMenu filters={filters} disabled={!records.data?.rows.length} />
        <Pager
          key={String(filters)}
          cursor={cursor}
          next={records.isLoading ? undefined : records.data?.cursor}
        />
      </header>
      <div class="scroller" ref={scroller} aria-busy={records.isLoading && records.data !== undefined}>
        <Listing {...props} />
      </div>
    </section>
  );
}

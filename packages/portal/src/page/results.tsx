import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { FIRST_PAGE, filtersOf, go, newerCursors, openKey } from "./address.ts";
import { DownloadMenu } from "./downloads.tsx";
import { count } from "./format.ts";
import { type Listing, rowsOf } from "./listing.ts";
import { useMarks } from "./marks.ts";
import { ClearFilters, Failure, Notice, Skeleton } from "./notice.tsx";
import { OwnerTable } from "./owner-table.tsx";
import { PortalTable } from "./portal-table.tsx";
import { settings } from "./settings.ts";

interface Props {
  params: URLSearchParams;
  listing: Listing;
}

/** Leaving the first page fixes the listing's moment, so that Newer leads back to the very page that was left. */
function Pager({ params, listing: { records, counted } }: Props): JSX.Element {
  const cursor = params.get("cursor");
  const next = records.isLoading ? undefined : records.data?.cursor;
  const newer = newerCursors();
  const isLast = cursor ? newer.length === 0 : params.has("as_of");

  const goOlder = (): void =>
    go({ cursor: next, as_of: counted?.get("as_of") ?? undefined, live: undefined }, [
      ...newer,
      cursor ?? "",
    ]);
  const goNewer = (): void => (isLast ? go(FIRST_PAGE) : go({ cursor: newer.at(-1) }, newer.slice(0, -1)));
  return (
    <nav class="pager" aria-label="Pages">
      <button type="button" id="newer" disabled={!cursor && !isLast} onClick={goNewer}>
        {isLast ? "Newest" : "Newer"}
      </button>
      <button type="button" id="older" disabled={!next} onClick={goOlder}>
        Older
      </button>
    </nav>
  );
}

function Nothing({ params, listing: { status } }: Props): JSX.Element {
  if (filtersOf(params).size === 0 || status.data?.records === 0) {
    return (
      <Notice
        icon="unknown"
        title={settings.isOwner ? "No requests or events yet" : "Nothing has been recorded yet"}
      >
        {settings.isOwner && <p>Turn on Live to see them as the app records them.</p>}
      </Notice>
    );
  }
  return (
    <Notice icon="search" title="No records match">
      <p>
        {settings.isOwner
          ? "A bare word matches part of any value, and key:value a whole one. Executions and system records are under Kind."
          : "Try fewer words, or a longer time range."}
      </p>
      <ClearFilters />
    </Notice>
  );
}

function Rows({ params, listing }: Props): JSX.Element {
  const { records, activity, status } = listing;
  const { data, error, isLoading } = records;
  const marks = useMarks(params, listing);
  // The table is most of the page's work. It is left alone by each status, and while it is about to be replaced.
  const shown = useRef("");
  if (!isLoading) shown.current = JSON.stringify([String(params), marks]);
  const table = useMemo(
    () =>
      settings.isOwner ? (
        <OwnerTable rows={rowsOf(data)} marks={marks} open={openKey(params)} />
      ) : (
        <PortalTable
          records={data?.records ?? []}
          open={openKey(params)}
          foldsLooks={!params.has("action")}
        />
      ),
    [data, shown.current],
  );

  function retry(): void {
    for (const resource of [records, activity, status]) resource.refresh();
  }

  if (error) return <Failure error={error} retry={retry} />;
  if (!data) return <Skeleton lines={14} />;
  return (
    <>
      {data.records.length === 0 && <Nothing params={params} listing={listing} />}
      {data.records.length + marks.length > 0 && table}
    </>
  );
}

function LiveButton({ params, listing: { status } }: Props): JSX.Element {
  const isOn = params.has("live");
  const toggle = (): void => go(isOn ? { live: undefined } : { live: "on", ...FIRST_PAGE });
  return (
    <>
      {isOn && params.has("until") && <span class="hint">Live shows nothing past the Before filter.</span>}
      <button
        type="button"
        id="live"
        aria-pressed={isOn}
        data-stalled={Boolean(status.error)}
        onClick={toggle}
      >
        {isOn && status.error ? "Live is interrupted" : "Live"}
      </button>
    </>
  );
}

export function Results({ params, listing }: Props): JSX.Element {
  const { records, activity, isEmpty } = listing;
  const filters = filtersOf(params);
  const total = isEmpty ? 0 : activity.isStale ? undefined : activity.data?.total;
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (Number(section.current?.getBoundingClientRect().top) < 0) section.current?.scrollIntoView();
  }, [params.get("cursor")]);
  // A click far down may have set the filter, which is shown at the top.
  useLayoutEffect(() => void scrollTo(0, 0), [String(filters)]);

  return (
    <section class="results" aria-label="Results" ref={section}>
      <header>
        <h2 aria-live={params.has("live") ? "off" : "polite"}>
          {total === undefined ? "Records" : count(total, "record")}
        </h2>
        {settings.isOwner && <LiveButton params={params} listing={listing} />}
        <DownloadMenu filters={filters} disabled={!records.data?.records.length} />
        <Pager params={params} listing={listing} />
      </header>
      <div aria-busy={records.isLoading && records.data !== undefined}>
        <Rows params={params} listing={listing} />
      </div>
    </section>
  );
}

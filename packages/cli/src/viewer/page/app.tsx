import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Activity, RecordPage, Status } from "../protocol.ts";
import { filtersOf, useAddress } from "./address.ts";
import { usePolling, useRefreshOn, useResource } from "./api.ts";
import { Chart } from "./chart.tsx";
import { Filters } from "./filters.tsx";
import { Header } from "./header.tsx";
import { Message, Notice } from "./notice.tsx";
import { RecordPanel } from "./record-panel.tsx";
import { Results } from "./results.tsx";
import { useShortcuts } from "./shortcuts.tsx";
import { VerificationPanel } from "./verification-panel.tsx";

const STATUS_EVERY_MS = 1500;
const PROGRESS_EVERY_MS = 300;

export function App(): JSX.Element {
  const params = useAddress();
  const filters = filtersOf(params);
  const paged = new URLSearchParams([...filters, ...[...params].filter(([name]) => name === "cursor")]);
  const records = useResource<RecordPage>(`records?${paged}`);
  const activity = useResource<Activity>(`activity?${filters}`);

  // Asking for the status starts the verification, which would compete with the first screen.
  const [isDrawn, setDrawn] = useState(false);
  useEffect(() => {
    if (!records.isLoading && !activity.isLoading) setDrawn(true);
  }, [records.isLoading, activity.isLoading]);
  const status = useResource<Status>(isDrawn ? "status" : undefined);
  usePolling(status, status.data?.progress === undefined ? STATUS_EVERY_MS : PROGRESS_EVERY_MS);

  const verifiedAt = status.data?.result?.finishedAt;
  const liveRevision = params.has("live") ? status.data?.revision : undefined;
  useRefreshOn(records, verifiedAt);
  useRefreshOn(records, liveRevision);
  useRefreshOn(activity, liveRevision);
  useShortcuts();

  if (records.error?.status === 401 || status.error?.status === 401) {
    return (
      <main class="locked">
        <Notice icon="key" title="This page needs its link">
          <Message text="Open the link that `sealtrail view` printed. It changes each time the viewer starts." />
        </Notice>
      </main>
    );
  }

  function retry(): void {
    for (const resource of [records, activity, status]) resource.refresh();
  }

  return (
    <>
      <Header status={status} />
      <Filters filters={filters} />
      <div class="workspace">
        <main>
          <Chart activity={activity} filters={filters} />
          <Results params={params} records={records} activity={activity} status={status.data} retry={retry} />
        </main>
        {params.has("seq") && <RecordPanel params={params} verifiedAt={verifiedAt} />}
        {params.has("panel") && <VerificationPanel status={status} />}
      </div>
    </>
  );
}

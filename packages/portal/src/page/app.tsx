import type { JSX } from "preact";
import { filtersOf, openKey, useAddress } from "./address.ts";
import { Chart } from "./chart.tsx";
import { Filters } from "./filters.tsx";
import { OwnerHeader, PortalHeader } from "./header.tsx";
import { useListing } from "./listing.ts";
import { Message, Notice } from "./notice.tsx";
import { Banner } from "./panel.tsx";
import { RecordPanel } from "./record-panel.tsx";
import { Results } from "./results.tsx";
import { settings } from "./settings.ts";
import { useShortcuts } from "./shortcuts.tsx";
import { TopValues } from "./top-values.tsx";
import { storeVerdict } from "./verdict.ts";
import { VerificationPanel } from "./verification-panel.tsx";

export function App(): JSX.Element {
  const params = useAddress();
  const filters = filtersOf(params);
  const listing = useListing(params);
  const { records, status } = listing;
  useShortcuts();

  if (settings.isOwner && (records.error?.status === 401 || status.error?.status === 401)) {
    return (
      <main class="locked">
        <Notice icon="key" title="This page needs its link">
          <Message text="Open the link that `sealtrail view` printed. It changes each time the viewer starts." />
        </Notice>
      </main>
    );
  }

  return (
    <>
      <div class="page">
        {settings.isOwner ? <OwnerHeader status={status} /> : <PortalHeader />}
        <main>
          {status.error?.status === 0 && (
            <div class="outage" role="status">
              <Banner verdict={storeVerdict(status)}>
                <Message text={`${status.error.message} What you see may be out of date.`} />
              </Banner>
            </div>
          )}
          <Filters filters={filters} sample={records.data?.records[0]} />
          {!records.error && !listing.isEmpty && (
            <div class="overview">
              <Chart activity={listing.activity} filters={filters} />
              <TopValues listing={listing} chosen={params.get("top")} />
            </div>
          )}
          <Results params={params} listing={listing} />
        </main>
      </div>
      {openKey(params) && <RecordPanel params={params} version={listing.verdictVersion} />}
      {settings.isOwner && params.has("panel") && <VerificationPanel status={status} />}
    </>
  );
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RecordDetail } from "../protocol.ts";
import { openKey } from "./address.ts";
import { useResource } from "./api.ts";
import { Changes, changesIn } from "./changes.tsx";
import { Absent, Incomplete, Removals, Seal } from "./evidence.tsx";
import { Fields } from "./fields.tsx";
import { type Row, rowsOf } from "./listing.ts";
import { actionLabel } from "./names.ts";
import { Failure, Skeleton } from "./notice.tsx";
import { Panel, Section } from "./panel.tsx";
import { settings } from "./settings.ts";
import { Timeline } from "./timeline.tsx";
import { Text } from "./values.tsx";

/** A longer list of related records goes below the record's own fields. */
const SHORT_TIMELINE = 6;

function CopyButton({ record }: Row): JSX.Element {
  const [label, setLabel] = useState("Copy JSON");
  const copy = async (): Promise<void> => navigator.clipboard.writeText(JSON.stringify(record, null, 2));
  return (
    <button
      type="button"
      onClick={() =>
        copy().then(
          () => setLabel("Copied"),
          () => setLabel("The browser refused"),
        )
      }
    >
      {label}
    </button>
  );
}

function Present({
  detail,
  row,
  open,
}: {
  detail: RecordDetail;
  row: Row;
  open: string | null;
}): JSX.Element {
  const changes = changesIn(row.record.details);
  const rows = rowsOf(detail);
  const isShort = settings.isOwner && rows.length <= SHORT_TIMELINE;
  const timeline = rows.length > 1 && (
    <Section title={settings.isOwner ? "Request, events and execution" : "In the same request"}>
      <Timeline rows={rows} open={open} />
      {detail.hasMore && (
        <p class="faint">
          There are more. Search for parent_id:{row.record.parent_id ?? row.record.id} to see all.
        </p>
      )}
    </Section>
  );
  return (
    <>
      <Seal {...row} isExplained={Boolean(detail.removals?.length)} />
      <Removals detail={detail} />
      <Incomplete detail={detail} />
      {changes.length > 0 && (
        <Section title="Changes">
          <Changes changes={changes} />
        </Section>
      )}
      {isShort && timeline}
      <Fields record={row.record} />
      {!isShort && timeline}
    </>
  );
}

export function RecordPanel({ params, version }: { params: URLSearchParams; version: string }): JSX.Element {
  const { open: id = "", chain = "", seq = "" } = Object.fromEntries(params);
  const path = `record?${new URLSearchParams(settings.isOwner ? { chain, seq } : { id })}`;
  const { data: detail, error, isLoading, refresh } = useResource<RecordDetail>(path, version);
  const row = detail && rowsOf(detail)[detail.index];
  return (
    <Panel
      name="Record"
      title={row ? <Text value={actionLabel(row.record.action, row.record.details)} /> : "Record"}
      actions={row && <CopyButton key={path} {...row} />}
      isBusy={isLoading}
    >
      {error && <Failure error={error} retry={refresh} />}
      {!error && !detail && <Skeleton lines={10} />}
      {detail &&
        (row ? <Present detail={detail} row={row} open={openKey(params)} /> : <Absent detail={detail} />)}
    </Panel>
  );
}

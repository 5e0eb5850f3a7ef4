import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CheckedRecord, RecordDetail } from "../protocol.ts";
import { isOpen, recordPanel } from "./address.ts";
import { useRefreshOn, useResource } from "./api.ts";
import { Fields } from "./fields.tsx";
import { textOf } from "./format.ts";
import { Failure, Message, Notice, Skeleton } from "./notice.tsx";
import { Banner, Panel, Section } from "./panel.tsx";
import { Link, Outcome, SealMark, Text } from "./values.tsx";
import { sealVerdict } from "./verdict.ts";

function Seal({ row }: { row: CheckedRecord }): JSX.Element {
  const { record, problems, vouchedBy } = row;
  const gone = (["actor", "content"] as const).filter(
    (part) => record[`${part}_digest`] !== undefined && record[`${part}_salt`] === undefined,
  );
  return (
    <Banner verdict={sealVerdict(row)}>
      {problems.map(({ message }) => (
        <Message text={message} />
      ))}
      {vouchedBy === "checkpoint" && (
        <p>That was when the store was last verified. It still matches its hash.</p>
      )}
      {problems.length === 0 && !vouchedBy && (
        <p>It matches its own hash, but neither a key nor a checkpoint vouches for that hash.</p>
      )}
      {problems.length === 0 && gone.length > 0 && (
        <p>
          Its {gone.join(" and ")} fields are erased. Verifying the store shows whether that was recorded.
        </p>
      )}
    </Banner>
  );
}

function Timeline({ detail, params }: { detail: RecordDetail; params: URLSearchParams }): JSX.Element | null {
  const steps = detail.related.map(({ record }) => record.execution?.step);
  const isIncomplete = !detail.hasMoreRelated && steps.includes("anchor") && !steps.includes("final");
  if (detail.related.length < 2 && !isIncomplete) return null;
  return (
    <Section title="Request, events and execution">
      <ol class="list timeline">
        {detail.related.map((row) => (
          <li key={`${row.record.seq} ${row.record.chain}`}>
            <Link to={recordPanel(row.record)} aria-current={isOpen(params, row.record) || undefined}>
              <SealMark row={row} />
              <span class="faint">
                <Text value={textOf(row.record.time).slice(11, 23)} />
              </span>
              <span class="tag">
                <Text value={row.record.kind} />
              </span>
              <span class="grow">
                <Text value={row.record.action} />
              </span>
              {row.record.outcome !== undefined && <Outcome value={row.record.outcome} />}
            </Link>
          </li>
        ))}
      </ol>
      {detail.hasMoreRelated && (
        <p class="faint">There are more. Filter by parent_id or audit_ref for all.</p>
      )}
      {isIncomplete && (
        <Banner verdict={{ tone: "warn", icon: "alert", label: "Incomplete execution" }}>
          <p>It was admitted, and no outcome is recorded. It may be running, or may have acted and died.</p>
        </Banner>
      )}
    </Section>
  );
}

function CopyButton({ row }: { row: CheckedRecord }): JSX.Element {
  const [label, setLabel] = useState("Copy JSON");
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(JSON.stringify(row.record, null, 2)).then(
      () => setLabel("Copied"),
      () => setLabel("The browser refused"),
    );
  return (
    <button type="button" onClick={copy}>
      {label}
    </button>
  );
}

export function RecordPanel({
  params,
  verifiedAt,
}: {
  params: URLSearchParams;
  verifiedAt?: string;
}): JSX.Element {
  const position = new URLSearchParams({ chain: params.get("chain") ?? "", seq: params.get("seq") ?? "" });
  const resource = useResource<RecordDetail>(`record?${position}`);
  useRefreshOn(resource, verifiedAt);
  const { data: detail, error, isLoading, refresh } = resource;
  const row = detail?.row;
  return (
    <Panel
      name="Record"
      title={row ? <Text value={row.record.action} /> : "Record"}
      actions={row && <CopyButton key={String(position)} row={row} />}
      isBusy={isLoading}
    >
      {error && <Failure error={error} retry={refresh} />}
      {!error && !detail && <Skeleton lines={10} />}
      {detail && !row && (
        <Notice icon="unknown" title="This record is not in the store">
          <p>
            It was pruned or removed, or it never existed. Verification names any removal that was not
            recorded.
          </p>
        </Notice>
      )}
      {row && (
        <>
          <Seal row={row} />
          <Timeline detail={detail} params={params} />
          <Fields record={row.record} />
        </>
      )}
    </Panel>
  );
}

import type { JSX } from "preact";
import type { CheckedRecord } from "../protocol.ts";
import { go, isOpen, recordPanel } from "./address.ts";
import { durationText, textOf, visible } from "./format.ts";
import { FilterLink, Link, SealMark, TargetLink, Text } from "./values.tsx";
import { sealVerdict } from "./verdict.ts";

/** By class name. */
const COLUMNS = {
  time: "Time (UTC)",
  outcomes: "Outcome",
  principal: "Principal",
  tenant: "Tenant",
  action: "Action",
  object: "Target or path",
  status: "Status",
  duration: "Duration",
};

interface RowProps {
  row: CheckedRecord;
  isCurrent: boolean;
  /** The table is one stop for the Tab key. The panel has each of a row's links again. */
  isTabStop: boolean;
}

function Row({ row, isCurrent, isTabStop }: RowProps): JSX.Element {
  const { record } = row;
  const { execution } = record;
  const anchor = execution?.step === "anchor" ? execution : undefined;
  const [date, clock] = textOf(record.time).replace(/Z$/, "").split("T");
  const isErased = record.actor_digest !== undefined && record.actor_salt === undefined;
  return (
    <tr
      aria-current={isCurrent || undefined}
      data-tone={sealVerdict(row).tone}
      onClick={() => getSelection()?.isCollapsed && go(recordPanel(record))}
    >
      <td class="mark">
        <SealMark row={row} />
      </td>
      <td class="time">
        <Link class="open" to={recordPanel(record)} tabIndex={isTabStop ? 0 : -1}>
          <span class="date">{visible(date)} </span>
          {visible(clock)}
        </Link>
      </td>
      <td class="outcomes">
        <FilterLink name="outcome" value={record.outcome} tabIndex={-1} />
      </td>
      <td class="principal">
        <FilterLink name="principal_id" value={record.principal_id ?? anchor?.principal_ref} tabIndex={-1} />
        {isErased && <i class="faint">erased</i>}
      </td>
      <td class="tenant">
        <FilterLink name="tenant_id" value={record.tenant_id} tabIndex={-1} />
      </td>
      <td class="action">
        <FilterLink name="action" value={record.action} tabIndex={-1} />
        {record.kind === "request" && record.audit_ref !== undefined && <span class="tag">gated</span>}
      </td>
      <td class="object">
        {record.target ? (
          <TargetLink target={record.target} tabIndex={-1} />
        ) : record.route === undefined ? (
          <Text value={record.path ?? anchor?.operation_id} />
        ) : (
          <FilterLink name="route" value={record.route} shown={record.path} tabIndex={-1} />
        )}
      </td>
      <td class="status">
        <FilterLink name="status" value={record.status} tabIndex={-1} />
      </td>
      <td class="duration">{durationText(record.duration_ms)}</td>
    </tr>
  );
}

export function Table({ rows, params }: { rows: CheckedRecord[]; params: URLSearchParams }): JSX.Element {
  const current = rows.findIndex(({ record }) => isOpen(params, record));
  return (
    <table class="records" aria-label="Records">
      <thead>
        <tr>
          <th class="mark" aria-label="Seal" />
          {Object.entries(COLUMNS).map(([name, title]) => (
            <th class={name}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <Row
            key={`${row.record.seq} ${row.record.chain}`}
            row={row}
            isCurrent={index === current}
            isTabStop={index === Math.max(current, 0)}
          />
        ))}
      </tbody>
    </table>
  );
}

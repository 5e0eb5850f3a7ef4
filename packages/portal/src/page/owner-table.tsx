import type { JSX } from "preact";
import { keyOf } from "./address.ts";
import { textOf, visible } from "./format.ts";
import { Icon } from "./icon.tsx";
import type { Row } from "./listing.ts";
import type { Mark } from "./marks.ts";
import { OpeningRow, type RowState, rowState, TimeCell } from "./row.tsx";
import { FilterLink, SealMark, Targets, Text, Who } from "./values.tsx";
import { sealVerdict } from "./verdict.ts";

/** By class name. */
const COLUMNS = {
  time: "Time (UTC)",
  outcomes: "Outcome",
  principal: "Principal",
  tenant: "Tenant",
  action: "Action",
  object: "Target or path",
  address: "Address",
  status: "Status",
};

function Time({ time }: { time: unknown }): JSX.Element {
  const [date, clock] = textOf(time).replace(/Z$/, "").split("T");
  return (
    <>
      <span class="date">{visible(date)} </span>
      {visible(clock)}
    </>
  );
}

function RecordRow({ record, check, ...state }: Row & RowState): JSX.Element {
  const { execution } = record;
  return (
    <OpeningRow at={record} tone={check && sealVerdict(check).tone} {...state}>
      <td class="mark">
        <SealMark check={check} />
      </td>
      <TimeCell at={record} {...state}>
        <Time time={record.time} />
      </TimeCell>
      <td class="outcomes">
        <FilterLink name="outcome" value={record.outcome} tabIndex={-1} />
      </td>
      <td class="principal">
        <Who record={record} tabIndex={-1} />
      </td>
      <td class="tenant">
        <FilterLink name="tenant_id" value={record.tenant_id} tabIndex={-1} />
      </td>
      <td class="action">
        <FilterLink name="action" value={record.action} tabIndex={-1} />
        {record.kind === "request" && record.audit_ref !== undefined && <span class="tag">gated</span>}
      </td>
      <td class="object">
        {record.target || record.targets ? (
          <Targets record={record} tabIndex={-1} />
        ) : execution?.step === "anchor" ? (
          <Text value={execution.operation_id} />
        ) : (
          <FilterLink name="path" value={record.path} tabIndex={-1} />
        )}
      </td>
      <td class="address">
        <FilterLink name="ip" value={record.ip} tabIndex={-1} />
      </td>
      <td class="status">
        <FilterLink name="status" value={record.status} tabIndex={-1} />
      </td>
    </OpeningRow>
  );
}

function MarkRow({
  mark: { at, time, tone, title, text },
  ...state
}: { mark: Mark } & RowState): JSX.Element {
  return (
    <OpeningRow class="marker" at={at} tone={tone} {...state}>
      <td class="mark">
        <Icon name={tone === "plain" ? "flag" : "alert"} />
      </td>
      <TimeCell at={at} {...state}>
        <Time time={time} />
      </TimeCell>
      <td class="remark" colSpan={Object.keys(COLUMNS).length - 1}>
        <strong>{title}</strong> <Text value={text} />
      </td>
    </OpeningRow>
  );
}

/** Rows keep the store's order, whatever times they claim. A mark stands above the first row that is not newer. */
function interleave(rows: Row[], marks: Mark[]): (Row | Mark)[] {
  const left = [...marks];
  const lines = rows.flatMap((row) => {
    const later = left.findIndex(({ time }) => time < row.record.time);
    return [...left.splice(0, later < 0 ? left.length : later), row];
  });
  return [...lines, ...left];
}

export function OwnerTable({
  rows,
  marks,
  open,
}: {
  rows: Row[];
  marks: Mark[];
  open: string | null;
}): JSX.Element {
  const lines = interleave(rows, marks);
  const keys = lines.map((line) => keyOf("record" in line ? line.record : line.at));
  return (
    <table class="records" aria-label="Records">
      <thead>
        <tr>
          <th class="mark">
            <span class="unseen">Seal</span>
          </th>
          {Object.entries(COLUMNS).map(([name, title]) => (
            <th class={name}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map((line, index) => {
          const key = keys[index] as string;
          const state = rowState(keys, open, key);
          return "record" in line ? (
            <RecordRow key={key} {...line} {...state} />
          ) : (
            <MarkRow key={`mark ${key}`} mark={line} {...state} />
          );
        })}
      </tbody>
    </table>
  );
}

import type { AuditRecord } from "@sealtrail/core";
import type { JSX } from "preact";
import { Changes, changesIn } from "./changes.tsx";
import { actionLabel, sentence } from "./names.ts";
import { OpeningRow, type RowState, rowState, TimeCell } from "./row.tsx";
import { clockText, dayText } from "./time.ts";
import { FilterLink, Targets, Text, Who } from "./values.tsx";

const CHANGES_IN_A_ROW = 3;
const OUTCOME_LABELS: Record<string, string> = { failure: "Failed", aborted: "Interrupted" };

interface Entry {
  record: AuditRecord;
  /** How many records it stands for. */
  times: number;
}

function isSameLook(a: AuditRecord, b: AuditRecord): boolean {
  const facts = (record: AuditRecord): string =>
    JSON.stringify([
      actionLabel(record.action, record.details),
      record.principal_id,
      record.via,
      record.ip,
      dayText(record.time),
    ]);
  return a.action === "audit.read" && b.action === "audit.read" && facts(a) === facts(b);
}

/** Each search is a record too, so a run of one person's looks takes one line. */
function entriesOf(records: AuditRecord[], foldsLooks: boolean): Entry[] {
  const entries: Entry[] = [];
  for (const record of records) {
    const last = entries.at(-1);
    if (foldsLooks && last && isSameLook(last.record, record)) last.times++;
    else entries.push({ record, times: 1 });
  }
  return entries;
}

function EntryRow({ record, times, ...state }: Entry & RowState): JSX.Element {
  const { action, details, outcome = "success" } = record;
  return (
    <OpeningRow at={record} class={action === "audit.read" ? "look" : undefined} {...state}>
      <TimeCell at={record} {...state}>
        {clockText(record.time)}
      </TimeCell>
      <td class="principal">
        <Who record={record} tabIndex={-1} />
      </td>
      <td class="what">
        <span class="action">
          <FilterLink name="action" value={action} shown={actionLabel(action, details)} tabIndex={-1} />
        </span>{" "}
        {times > 1 && <span class="faint">{times} times</span>}
        {outcome !== "success" && (
          <span class="badge" data-tone={outcome === "failure" ? "bad" : "warn"}>
            <Text value={OUTCOME_LABELS[outcome] ?? sentence(String(outcome))} />
          </span>
        )}{" "}
        <Targets record={record} tabIndex={-1} />
        <Changes changes={changesIn(details)} limit={CHANGES_IN_A_ROW} />
      </td>
      <td class="address">
        <FilterLink name="ip" value={record.ip} tabIndex={-1} />
      </td>
    </OpeningRow>
  );
}

interface Props {
  records: AuditRecord[];
  open: string | null;
  foldsLooks: boolean;
}

export function PortalTable({ records, open, foldsLooks }: Props): JSX.Element {
  const entries = entriesOf(records, foldsLooks);
  const keys = entries.map(({ record }) => record.id);
  return (
    <table class="records" aria-label="Records">
      <thead>
        <tr>
          <th class="time">Time</th>
          <th class="principal">Who</th>
          <th class="what">What</th>
          <th class="address">Address</th>
        </tr>
      </thead>
      {[...Map.groupBy(entries, ({ record }) => dayText(record.time))].map(([day, ofDay]) => (
        <tbody key={day}>
          <tr class="day">
            <th colSpan={4} scope="rowgroup">
              {day}
            </th>
          </tr>
          {ofDay.map((entry) => (
            <EntryRow key={entry.record.id} {...entry} {...rowState(keys, open, entry.record.id)} />
          ))}
        </tbody>
      ))}
    </table>
  );
}

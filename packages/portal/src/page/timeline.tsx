import type { JSX } from "preact";
import { keyOf, recordPanel } from "./address.ts";
import { textOf } from "./format.ts";
import type { Row } from "./listing.ts";
import { actionLabel } from "./names.ts";
import { settings } from "./settings.ts";
import { clockText } from "./time.ts";
import { Link, Outcome, SealMark, Text } from "./values.tsx";

/** A short list of records, each a link. */
export function Timeline({ rows, open }: { rows: Row[]; open?: string | null }): JSX.Element {
  return (
    <ol class="list timeline">
      {rows.map(({ record, check }) => (
        <li key={keyOf(record)}>
          <Link to={recordPanel(record)} aria-current={keyOf(record) === open || undefined}>
            <SealMark check={check} />
            <span class="faint">
              <Text value={settings.isOwner ? textOf(record.time).slice(11, 23) : clockText(record.time)} />
            </span>
            {settings.isOwner && (
              <span class="tag">
                <Text value={record.kind} />
              </span>
            )}
            <span class="grow">
              <Text value={actionLabel(record.action, record.details)} />
            </span>
            {record.outcome !== undefined && <Outcome value={record.outcome} />}
          </Link>
        </li>
      ))}
    </ol>
  );
}

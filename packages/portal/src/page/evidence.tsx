// What the record panel says of a record's seal, and of what is gone.
import type { JSX } from "preact";
import type { RecordDetail } from "../protocol.ts";
import { recordPanel } from "./address.ts";
import type { Row } from "./listing.ts";
import { orderText } from "./marks.ts";
import { problemTitle } from "./names.ts";
import { Message, Notice } from "./notice.tsx";
import { Banner, Section } from "./panel.tsx";
import { timeText, toSeconds } from "./time.ts";
import { Timeline } from "./timeline.tsx";
import { erasedParts, Link } from "./values.tsx";
import { sealVerdict } from "./verdict.ts";

const AROUND_MS = 5 * 60_000;

export function Seal({ record, check, isExplained }: Row & { isExplained: boolean }): JSX.Element | null {
  if (!check) return null;
  const { problems, vouchedBy } = check;
  const gone = erasedParts(record).join(" and ");
  return (
    <Banner verdict={sealVerdict(check)}>
      {problems.map(({ message }) => (
        <Message text={message} />
      ))}
      {problems.length === 0 && !vouchedBy && (
        <p>It matches its own hash, but neither a key nor a checkpoint vouches for that hash.</p>
      )}
      {problems.length === 0 && gone && !isExplained && (
        <p>
          Its {gone} fields{" "}
          {record.erased ? "were never stored: their subject had just been erased" : "are erased"}.
        </p>
      )}
    </Banner>
  );
}

export function Removals({ detail: { removals = [] } }: { detail: RecordDetail }): JSX.Element {
  return (
    <>
      {removals.map((removal) => {
        const label = removal.isErasure
          ? "Fields were erased, and that is on record"
          : "This record was removed, and that is on record";
        return (
          <Banner verdict={{ tone: "plain", icon: "flag", label }}>
            <Message text={`On ${toSeconds(removal.time)} UTC ${orderText(removal)}`.trim()} />
            <Link class="link" to={recordPanel(removal)}>
              Open the record of that
            </Link>
          </Banner>
        );
      })}
    </>
  );
}

export function Incomplete({ detail: { records, hasMore } }: { detail: RecordDetail }): JSX.Element | null {
  const steps = records.map(({ execution }) => execution);
  const anchor = steps.find((step) => step?.step === "anchor");
  if (anchor?.anchor_kind === "early_refusal") {
    return (
      <Banner verdict={{ tone: "plain", icon: "unknown", label: "Refused" }}>
        <Message text={`It was refused${anchor.stage ? ` at ${anchor.stage}` : ""}, and never ran.`} />
      </Banner>
    );
  }
  if (!anchor || hasMore || steps.some((step) => step?.step === "final")) return null;
  return (
    <Banner verdict={{ tone: "warn", icon: "alert", label: "Incomplete execution" }}>
      <p>It was admitted, and no outcome is recorded. It may be running, or may have acted and died.</p>
    </Banner>
  );
}

export function Absent({ detail }: { detail: RecordDetail }): JSX.Element {
  const { problems = [], before, after } = detail.absence ?? {};
  if (problems.length === 0 && !detail.removals?.length) {
    return (
      <Notice icon="unknown" title="There is no such record">
        {detail.absence && <p>No record of a removal names it, and neither does the last verification.</p>}
      </Notice>
    );
  }
  const neighbours = [before, after].filter((record) => record !== undefined);
  const [from, to] = [before, after].map((record) => record && `${timeText(record.time)} UTC`);
  const times = neighbours.map(({ time }) => Date.parse(time));
  return (
    <>
      {problems.map((problem) => (
        <Banner verdict={{ tone: "bad", icon: "alert", label: problemTitle(problem) }}>
          <Message text={problem.message} />
        </Banner>
      ))}
      <Removals detail={detail} />
      {neighbours.length > 0 && (
        <Section title="Its place">
          <Message
            text={`It came ${[from && `after ${from}`, to && `before ${to}`].filter(Boolean).join(" and ")}.`}
          />
          <Timeline rows={neighbours.map((record) => ({ record }))} />
          <Link
            class="link"
            to={{
              kind: "all",
              since: timeText(Math.min(...times) - AROUND_MS),
              until: timeText(Math.max(...times) + AROUND_MS),
            }}
          >
            Show that time in the table
          </Link>
        </Section>
      )}
    </>
  );
}

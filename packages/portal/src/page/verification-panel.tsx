import type { ComponentChildren, JSX } from "preact";
import type { Position, Status, VerificationResult } from "../protocol.ts";
import { recordPanel } from "./address.ts";
import { ask, type Resource } from "./api.ts";
import { count } from "./format.ts";
import { orderText } from "./marks.ts";
import { gapTitle, problemTitle } from "./names.ts";
import { Message } from "./notice.tsx";
import { Banner, Panel, Section } from "./panel.tsx";
import { toSeconds } from "./time.ts";
import { Link, Text } from "./values.tsx";
import { storeVerdict, type Tone } from "./verdict.ts";

interface FindingProps {
  at: Position;
  tone: Tone;
  title: unknown;
  children: ComponentChildren;
}

/** Leads to the record that it is about, if it is about one. */
function Finding({ at, tone, title, children }: FindingProps): JSX.Element {
  const content = (
    <>
      <strong>
        <Text value={title} />
      </strong>
      {children}
    </>
  );
  return (
    <li class="finding" data-tone={tone}>
      {at.chain ? <Link to={recordPanel(at)}>{content}</Link> : <div>{content}</div>}
    </li>
  );
}

function Findings({
  title,
  total,
  children,
}: {
  title: string;
  total?: number;
  children: JSX.Element[];
}): JSX.Element | null {
  if (children.length === 0) return null;
  const unlisted = (total ?? 0) - children.length;
  return (
    <Section title={title}>
      <ul class="list">{children}</ul>
      {unlisted > 0 && <p class="faint">And {count(unlisted)} more.</p>}
    </Section>
  );
}

function Report({
  result: { report, incomplete, incompleteCount },
}: {
  result: VerificationResult;
}): JSX.Element {
  return (
    <>
      <Findings title="Acknowledged">
        {report.acknowledged.map((one) => (
          <Finding at={one} tone="warn" title={problemTitle(one)}>
            <Message text={one.message} />
            <Message
              text={`Acknowledged ${toSeconds(one.acknowledgement.time)} ${orderText(one.acknowledgement)}`}
            />
          </Finding>
        ))}
      </Findings>
      <Findings title="Gaps">
        {report.gaps.map((gap) => (
          <Finding at={gap} tone="warn" title={gapTitle(gap)}>
            <Message text={`${toSeconds(gap.from)} to ${toSeconds(gap.to)} (${gap.reason})`} />
          </Finding>
        ))}
      </Findings>
      <Findings title="Incomplete executions" total={incompleteCount}>
        {incomplete.map((one) => (
          <Finding at={one} tone="warn" title={one.operation ?? "Execution"}>
            <Message
              text={`Admitted ${toSeconds(one.time)}${one.principal ? ` for ${one.principal}` : ""}, with no outcome`}
            />
          </Finding>
        ))}
      </Findings>
      <Findings title="Processes with no recorded stop">
        {report.unstopped_runs.map((run) => (
          <Finding at={run} tone="plain" title={`Started ${toSeconds(run.started)}`}>
            <p>It is still running, or it was killed.</p>
          </Finding>
        ))}
      </Findings>
      {report.chains.length > 0 && (
        <Section title="Chains">
          <table class="chains">
            <tr>
              {["Chain", "Records", "Intact to", "Checkpoint"].map((title) => (
                <th>{title}</th>
              ))}
            </tr>
            {report.chains.map(({ chain, first_seq, last_seq, intact_through, vouched_through }) => (
              <tr>
                <td>
                  <Text value={chain} />
                </td>
                <td>{`${count(first_seq)}–${count(last_seq)}`}</td>
                <td>{count(intact_through)}</td>
                <td>{vouched_through ? count(vouched_through) : "none"}</td>
              </tr>
            ))}
          </table>
        </Section>
      )}
      {report.notes.length > 0 && (
        <Section title="What this does not show">
          {report.notes.map((note) => (
            <Message text={note} />
          ))}
        </Section>
      )}
    </>
  );
}

function Summary({ status: { progress, records, result, failure, noKey } }: { status: Status }): JSX.Element {
  const newer = records - (result?.report.checked ?? records);
  return (
    <>
      {progress !== undefined && <progress value={progress} max={records} aria-label="Records checked" />}
      {progress !== undefined && <p>{`${count(progress)} of ${count(records, "record")} checked.`}</p>}
      {progress === undefined && result && (
        <p>
          Checked {count(result.report.checked, "record")} at {toSeconds(result.finishedAt)} UTC.
          {newer > 0 &&
            result.report.ok &&
            ` ${count(newer)} came since, and are checked one by one as they are shown.`}
        </p>
      )}
      {failure && <Message text={failure} />}
      {noKey && <p>Without a key, only hashes and links are checked, and anyone can recompute those.</p>}
      {noKey && <Message text={noKey} />}
    </>
  );
}

export function VerificationPanel({ status }: { status: Resource<Status> }): JSX.Element {
  const { data, error, refresh } = status;
  // If this fails, so does the status, which says why.
  const again = (): Promise<unknown> => ask("verify").then(refresh, refresh);
  return (
    <Panel
      name="Verification"
      title="Verification"
      actions={
        <button type="button" disabled={!data || data.progress !== undefined} onClick={again}>
          Verify again
        </button>
      }
    >
      <Banner verdict={storeVerdict(status)}>
        {error && <Message text={error.message} />}
        {data && <Summary status={data} />}
      </Banner>
      <Findings title="Problems" total={data?.problemCount}>
        {(data?.problems ?? []).map((problem) => (
          <Finding at={problem} tone="bad" title={problemTitle(problem)}>
            <Message text={problem.message} />
          </Finding>
        ))}
      </Findings>
      {data?.result && <Report result={data.result} />}
    </Panel>
  );
}

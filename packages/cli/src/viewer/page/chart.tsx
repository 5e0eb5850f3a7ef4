import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Activity } from "../protocol.ts";
import { go } from "./address.ts";
import type { Resource } from "./api.ts";
import { count, timeText, widthText } from "./format.ts";
import { Message } from "./notice.tsx";
import { drawPlot, SERIES } from "./plot.ts";
import { Link, Outcome } from "./values.tsx";

interface ChartProps {
  activity: Resource<Activity>;
  filters: URLSearchParams;
}

function Legend({
  data,
  bucket,
  chosen,
}: {
  data: Activity;
  bucket?: number;
  chosen: string | null;
}): JSX.Element {
  return (
    <div class="legend">
      {SERIES.map((outcome) => {
        const series = data.counts[outcome];
        if (!series) return null;
        const number = bucket === undefined ? series.reduce((sum, one) => sum + one) : (series[bucket] ?? 0);
        const entry = [
          <Outcome value={outcome === "none" ? "no outcome" : outcome} />,
          <b>{count(number)}</b>,
        ];
        if (outcome === "none") return <span>{entry}</span>;
        return <Link to={{ outcome: outcome === chosen ? undefined : outcome }}>{entry}</Link>;
      })}
    </div>
  );
}

export function Chart({ activity: { data, error, isLoading }, filters }: ChartProps): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [bucket, setBucket] = useState<number>();
  const [isHeld, setHeld] = useState(false);
  const drawn = useRef(data);
  // Live tail must not redraw the chart under a drag.
  if (!isHeld) drawn.current = data;
  const shown = drawn.current;

  useLayoutEffect(() => {
    setBucket(undefined);
    if (!host.current || !shown?.total) return;
    return drawPlot(host.current, shown, {
      onHover: setBucket,
      onPick: (since, until) => go({ since: timeText(since), until: timeText(until) }),
    });
  }, [shown]);

  function hold(): void {
    setHeld(true);
    addEventListener("mouseup", () => setHeld(false), { once: true });
  }

  return (
    <section class="chart" aria-label="Activity" aria-busy={isLoading && data !== undefined}>
      <header>
        <h2>Activity</h2>
        {shown && shown.total > 0 && (
          <>
            <span class="hint">
              {bucket === undefined
                ? `${widthText(shown.bucketMs)} a bar · drag to pick a range`
                : `${timeText(shown.start + bucket * shown.bucketMs)} + ${widthText(shown.bucketMs)}`}
            </span>
            <Legend data={shown} bucket={bucket} chosen={filters.get("outcome")} />
          </>
        )}
      </header>
      {shown?.total ? (
        <div
          key="plot"
          ref={host}
          class="plot"
          role="img"
          aria-label="Records over time, by outcome"
          onPointerDown={hold}
        />
      ) : (
        <div key="blank" class="plot blank">
          <Message text={isLoading ? "Counting…" : error ? "The chart could not be drawn." : "No activity"} />
        </div>
      )}
    </section>
  );
}

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Activity } from "../protocol.ts";
import { go } from "./address.ts";
import type { Resource } from "./api.ts";
import { count, OUTCOMES, widthText } from "./format.ts";
import { Message } from "./notice.tsx";
import { clockText, datedDay, shortDay, shortTime, timeParam } from "./time.ts";
import { Link, Outcome } from "./values.tsx";

/** From the top of a bar down. What went wrong lies on the baseline, where it is easiest to compare. */
const SERIES = ["none", ...OUTCOMES] as const;
const HOUR = 3_600_000;
const TICKS = [0, 0.25, 0.5, 0.75, 1];

function heightAt({ counts }: Activity, bucket: number, series: readonly string[] = SERIES): number {
  return series.reduce((sum, outcome) => sum + (counts[outcome]?.[bucket] ?? 0), 0);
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

/** One path for each outcome, in units of buckets and records. */
function barsOf(data: Activity, peak: number): JSX.Element[] {
  return SERIES.map((outcome, position) => {
    const bars = data.counts[outcome]?.map((number, bucket) => {
      // At least a sliver, so that one failure among thousands shows.
      const height = Math.max(heightAt(data, bucket, SERIES.slice(position)), peak / 50);
      return number ? `M${bucket + 0.1} ${peak}v${-height}h.8v${height}z` : "";
    });
    return <path data-outcome={outcome} d={bars?.join("")} />;
  });
}

function Plot({ data, onHover }: { data: Activity; onHover(bucket: number | undefined): void }): JSX.Element {
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const drawn = useRef(data);
  // Live must not redraw the chart under a drag.
  if (!drag) drawn.current = data;
  const { start, bucketMs, buckets } = drawn.current;
  const peak = Math.max(
    1,
    ...Array.from({ length: buckets }, (_, bucket) => heightAt(drawn.current, bucket)),
  );
  const bars = useMemo(() => barsOf(drawn.current, peak), [drawn.current]);
  const span = buckets * bucketMs;
  const tickText =
    span > 300 * 24 * HOUR ? datedDay : span > 96 * HOUR ? shortDay : span > HOUR / 6 ? shortTime : clockText;

  function bucketAt({ currentTarget, clientX }: JSX.TargetedPointerEvent<SVGSVGElement>): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.min(Math.max(Math.floor(((clientX - left) / width) * buckets), 0), buckets - 1);
  }

  function pick(from: number, to: number): void {
    const [since, until] = [Math.min(from, to), Math.max(from, to) + 1].map((bucket) =>
      timeParam(start + bucket * bucketMs),
    );
    go({ since, until });
  }

  return (
    <div class="plot">
      <span class="peak">{count(peak)}</span>
      <svg
        viewBox={`0 0 ${buckets} ${peak}`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Records over time, by outcome"
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          // Captured, so that a drag may end anywhere.
          event.currentTarget.setPointerCapture(event.pointerId);
          setDrag({ from: bucketAt(event), to: bucketAt(event) });
        }}
        onPointerMove={(event) => {
          onHover(bucketAt(event));
          if (drag) setDrag({ ...drag, to: bucketAt(event) });
        }}
        onPointerUp={(event) => drag && pick(drag.from, bucketAt(event))}
        onLostPointerCapture={() => setDrag(undefined)}
        onPointerLeave={() => onHover(undefined)}
      >
        {bars}
        {drag && (
          <rect
            class="picked"
            x={Math.min(drag.from, drag.to)}
            width={Math.abs(drag.to - drag.from) + 1}
            height={peak}
          />
        )}
      </svg>
      <div class="ticks">
        {TICKS.map((share) => (
          <span>{tickText(start + share * span)}</span>
        ))}
      </div>
    </div>
  );
}

interface ChartProps {
  activity: Resource<Activity>;
  filters: URLSearchParams;
}

export function Chart({ activity: { data, error, isLoading }, filters }: ChartProps): JSX.Element {
  const [hovered, setHovered] = useState<number>();
  const bucket = data && hovered !== undefined && hovered < data.buckets ? hovered : undefined;
  return (
    <section class="chart" aria-label="Activity" aria-busy={isLoading && data !== undefined}>
      <header>
        <h2>Activity</h2>
        {data && (
          <>
            <span class="hint">
              {bucket === undefined
                ? `${widthText(data.bucketMs)} a bar · drag to pick a range`
                : `${shortTime(data.start + bucket * data.bucketMs)} + ${widthText(data.bucketMs)}`}
            </span>
            <Legend data={data} bucket={bucket} chosen={filters.get("outcome")} />
          </>
        )}
      </header>
      {data ? (
        <Plot data={data} onHover={setHovered} />
      ) : (
        <div class="plot blank">
          <Message text={error?.message ?? "Counting…"} />
        </div>
      )}
    </section>
  );
}

import uPlot from "uplot";
import type { Activity } from "../protocol.ts";
import { OUTCOMES } from "./format.ts";

/** From the top of a bar down. What went wrong lies on the baseline, where it is easiest to compare. */
export const SERIES = ["none", ...OUTCOMES] as const;

const compact = new Intl.NumberFormat("en-US", { notation: "compact" });
const WHOLE_STEPS = Array.from({ length: 12 }, (_, power) => [1, 2, 5].map((n) => n * 10 ** power)).flat();
const DAY = "{MMM} {D}";
const DATED = `\n${DAY}`;
// By tick size: the usual label, and what is added at a new year, month and day.
const TIME_LABELS = [
  [365 * 86_400_000, "{YYYY}"],
  [28 * 86_400_000, "{MMM}", "\n{YYYY}"],
  [86_400_000, DAY, "\n{YYYY}"],
  [60_000, "{HH}:{mm}", DATED, null, DATED],
  [1000, "{HH}:{mm}:{ss}", DATED, null, DATED],
  [1, "{HH}:{mm}:{ss}.{fff}", DATED, null, DATED],
].map((labels) => [...labels, ...new Array(8 - labels.length).fill(null), 1]);

export interface PlotEvents {
  onHover(bucket: number | undefined): void;
  onPick(since: number, until: number): void;
}

function stacked({ start, bucketMs, buckets, counts }: Activity): uPlot.AlignedData {
  const indexes = Array.from({ length: buckets }, (_, index) => index);
  const heights = SERIES.map((outcome, position) =>
    indexes.map((index) =>
      counts[outcome]?.[index]
        ? SERIES.slice(position).reduce((sum, below) => sum + (counts[below]?.[index] ?? 0), 0)
        : null,
    ),
  );
  return [indexes.map((index) => start + (index + 0.5) * bucketMs), ...heights];
}

/** A canvas takes no `var()` and no `light-dark()`, so an element resolves them. */
function colourOf(host: HTMLElement, name: string): string {
  host.style.color = `var(--${name})`;
  return getComputedStyle(host).color;
}

/** Draws stacked bars into `host`, and gives the function that removes them. */
export function drawPlot(host: HTMLElement, activity: Activity, { onHover, onPick }: PlotEvents): () => void {
  const { start, bucketMs, buckets } = activity;
  const bucketAt = (left: number): number =>
    Math.min(Math.max(Math.floor((plot.posToVal(left, "x") - start) / bucketMs), 0), buckets - 1);
  const size = (): { width: number; height: number } => ({
    width: host.clientWidth,
    height: host.clientHeight,
  });
  const axis = {
    font: `11px ${getComputedStyle(host).fontFamily}`,
    stroke: () => colourOf(host, "muted"),
    ticks: { show: false },
    gap: 5,
  };
  const options: uPlot.Options = {
    ...size(),
    ms: 1,
    padding: [8, 16, 0, 0],
    tzDate: (time) => uPlot.tzDate(new Date(time), "Etc/UTC"),
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { setScale: false }, bind: { dblclick: () => null } },
    scales: {
      x: { range: [start, start + buckets * bucketMs] },
      y: { range: (_plot, _min, max) => [0, max || 1] },
    },
    axes: [
      { ...axis, size: 36, space: 90, values: TIME_LABELS, grid: { show: false }, lineGap: 1.25 },
      {
        ...axis,
        size: 48,
        space: 24,
        incrs: WHOLE_STEPS,
        values: (_plot, ticks) => ticks.map(compact.format),
        grid: { width: 1, stroke: () => colourOf(host, "line") },
      },
    ],
    series: [
      {},
      ...SERIES.map((outcome) => ({
        width: 0,
        fill: () => colourOf(host, outcome),
        points: { show: false },
        paths: uPlot.paths.bars?.({ size: [0.8, 40] }),
      })),
    ],
    hooks: {
      setCursor: [({ cursor: { left = -1 } }) => onHover(left < 0 ? undefined : bucketAt(left))],
      setSelect: [
        ({ select: { left, width } }) =>
          onPick(start + bucketAt(left) * bucketMs, start + (bucketAt(left + width) + 1) * bucketMs),
      ],
    },
  };
  const plot = new uPlot(options, stacked(activity), host);

  const resizing = new ResizeObserver(() => plot.setSize(size()));
  resizing.observe(host);
  const removal = new AbortController();
  const repaint = (): void => plot.redraw(false);
  addEventListener("themechange", repaint, removal);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint, removal);
  return () => {
    removal.abort();
    resizing.disconnect();
    plot.destroy();
  };
}

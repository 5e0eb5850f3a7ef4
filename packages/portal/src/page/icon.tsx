import type { JSX } from "preact";

const CIRCLE = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 1 0 0-12.5";

const PATHS = {
  alert: "M8 2 1.5 13.5h13zM8 6.5v3.2M8 11.6v.1",
  check: "m3.5 8.5 3 3 6-7",
  close: "m4 4 8 8M12 4l-8 8",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
  flag: "M3.5 14V2.5h9L10.5 6l2 3.5h-9",
  key: "M5 8a3 3 0 1 0 0 6a3 3 0 1 0 0-6M7.2 8.8 13.5 2.5M11 5l2 2",
  keyboard: "M1.5 4h13v8h-13zM4.3 6.7h.1M6.7 6.7h.1M9.2 6.7h.1M11.6 6.7h.1M5 9.5h6",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9M10.3 10.3 14 14",
  shield: "M8 1.5 2.5 3.5v4c0 3.5 2.3 5.7 5.5 7 3.2-1.3 5.5-3.5 5.5-7v-4zM5.7 8l1.7 1.7 3-3.4",
  spinner: "M8 1.75A6.25 6.25 0 1 1 1.75 8",
  theme: `${CIRCLE}v12.5M8 5h5M8 8h6M8 11h5`,
  unknown: `${CIRCLE}M5.5 8h5`,
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { go } from "./address.ts";
import { visible } from "./format.ts";
import { settings } from "./settings.ts";
import { timeOfParam, timeParam } from "./time.ts";

const RANGES: Record<string, string> = {
  "": "All time",
  ...(settings.isOwner && { "15m": "Last 15 minutes" }),
  "1h": "Last hour",
  "24h": "Last 24 hours",
  "7d": "Last 7 days",
  "30d": "Last 30 days",
  "90d": "Last 90 days",
};

interface BoundProps {
  name: "since" | "until";
  filters: URLSearchParams;
}

/** Takes the command's syntax. Enter or leaving applies it, and Escape cancels. */
function TimeBox({ name, filters }: BoundProps): JSX.Element {
  const applied = visible(filters.get(name) ?? "");
  const [draft, setDraft] = useState<string>();

  function apply({ value }: HTMLInputElement): void {
    if (value !== applied) go({ [name]: value.trim() });
    setDraft(undefined);
  }

  function onKeyDown({ key, currentTarget: box }: JSX.TargetedKeyboardEvent<HTMLInputElement>): void {
    if (key === "Escape") box.value = applied;
    if (key === "Escape" || key === "Enter") apply(box);
  }

  return (
    <label class="bound">
      <span>{name === "since" ? "From (UTC)" : "Before (UTC)"}</span>
      <input
        value={draft ?? applied}
        placeholder="7d, or a date"
        autocomplete="off"
        data-set={applied !== ""}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onKeyDown={onKeyDown}
        onBlur={({ currentTarget }) => apply(currentTarget)}
      />
    </label>
  );
}

/** Whole days in the reader's zone. The last one is included. */
function DateBox({ name, filters }: BoundProps): JSX.Element {
  const isEnd = name === "until";
  const shown = new Date(timeOfParam(filters.get(name) ?? "") - Number(isEnd));
  const value = new Date(+shown - shown.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 10) ?? "";

  function apply(date: string): void {
    // A year that is still being typed reads as 0002, then 0020.
    if (date.startsWith("0")) return;
    const day = new Date(`${date}T00:00`);
    go({ [name]: date && timeParam(day.setDate(day.getDate() + Number(isEnd))) });
  }

  return (
    <label class="bound">
      <span>{isEnd ? "To" : "From"}</span>
      <input
        type="date"
        max="9999-12-31"
        value={value}
        data-set={value !== ""}
        onChange={({ currentTarget }) => apply(currentTarget.value)}
      />
    </label>
  );
}

export function isPresetRange(filters: URLSearchParams): boolean {
  return !filters.has("until") && Object.hasOwn(RANGES, filters.get("since") ?? "");
}

export function Range({ filters }: Pick<BoundProps, "filters">): JSX.Element {
  const [wantsDates, setWantsDates] = useState(false);
  const isCustom = wantsDates || !isPresetRange(filters);
  const Bound = settings.isOwner ? TimeBox : DateBox;

  function pick(range: string): void {
    setWantsDates(range === "custom");
    if (range !== "custom") go({ since: range, until: undefined });
  }

  return (
    <>
      <select
        aria-label="Time range"
        value={isCustom ? "custom" : (filters.get("since") ?? "")}
        data-set={filters.has("since") || filters.has("until")}
        onChange={({ currentTarget }) => pick(currentTarget.value)}
      >
        {Object.entries({ ...RANGES, custom: "Choose dates" }).map(([range, label]) => (
          <option value={range}>{label}</option>
        ))}
      </select>
      {(isCustom || settings.isOwner) && (
        <div class="bounds" data-custom={isCustom}>
          <Bound name="since" filters={filters} />
          <Bound name="until" filters={filters} />
        </div>
      )}
    </>
  );
}

import type { AuditRecord } from "@sealtrail/core";
import type { JSX } from "preact";
import { FILTER_NAMES, type FilterName } from "../protocol.ts";
import { go } from "./address.ts";
import { OUTCOMES, visible } from "./format.ts";
import { Icon } from "./icon.tsx";
import { actionLabel, FILTER_LABELS, sentence } from "./names.ts";
import { ClearFilters } from "./notice.tsx";
import { isPresetRange, Range } from "./range.tsx";
import { SearchBox } from "./search-box.tsx";
import { settings } from "./settings.ts";
import { fullTime, timeOfParam } from "./time.ts";
import { Link, Text } from "./values.tsx";

const KINDS: Record<string, string> = {
  "": "Requests, events",
  request: "Requests",
  event: "Events",
  execution: "Executions",
  system: "System",
  all: "All kinds",
};
const OUTCOME_CHOICES: Record<string, string> = {
  "": "Any outcome",
  ...Object.fromEntries(OUTCOMES.map((outcome) => [outcome, sentence(outcome)])),
  [OUTCOMES.slice(1).join()]: "Not success",
};

interface FiltersProps {
  filters: URLSearchParams;
  /** A record that matches, which knows the names of the ids in the filter. */
  sample?: AuditRecord;
}

function Choice({
  name,
  filters,
  choices,
}: FiltersProps & { name: FilterName; choices: Record<string, string> }): JSX.Element {
  const value = filters.get(name) ?? "";
  const all = Object.hasOwn(choices, value) ? choices : { ...choices, [value]: visible(value) };
  return (
    <select
      aria-label={FILTER_LABELS[name]}
      value={value}
      data-set={value !== ""}
      onChange={({ currentTarget }) => go({ [name]: currentTarget.value })}
    >
      {Object.entries(all).map(([option, text]) => (
        <option value={option}>{text}</option>
      ))}
    </select>
  );
}

function chipText(name: FilterName, value: string, sample?: AuditRecord): string {
  if (settings.isOwner) return value;
  if (name === "action") return actionLabel(value);
  if (name === "since" || name === "until") return fullTime(timeOfParam(value) || value);
  const named = {
    principal_id: [{ id: sample?.principal_id, name: sample?.principal_name }],
    via_id: [sample?.via],
    target_id: [sample?.target, sample?.targets].flat(),
  };
  return named[name as keyof typeof named]?.find((one) => one?.id === value)?.name ?? value;
}

export function Filters({ filters, sample }: FiltersProps): JSX.Element {
  const hasControl = (name: FilterName): boolean =>
    name === "since" || name === "until"
      ? settings.isOwner || isPresetRange(filters)
      : name === "outcome" || (name === "kind" && settings.isOwner);
  const type = filters.has("target_id") ? filters.get("target_type") : null;
  const chips = FILTER_NAMES.filter(
    (name) => filters.has(name) && !hasControl(name) && !(type && name === "target_type"),
  );
  return (
    <search class="filters">
      <SearchBox filters={filters} />
      <Choice name="outcome" filters={filters} choices={OUTCOME_CHOICES} />
      {settings.isOwner && <Choice name="kind" filters={filters} choices={KINDS} />}
      <Range filters={filters} />
      {filters.size > 0 && (
        <div class="chips">
          {chips.map((name) => (
            <Link
              class="pill chip"
              to={{ [name]: undefined, ...(name === "target_id" && { target_type: undefined }) }}
              title="Remove this filter"
            >
              <span>{name === "target_id" && type ? visible(sentence(type)) : FILTER_LABELS[name]}</span>
              <Text
                value={filters
                  .getAll(name)
                  .map((value) => chipText(name, value, sample))
                  .join(", ")}
              />
              <Icon name="close" />
            </Link>
          ))}
          <ClearFilters />
        </div>
      )}
    </search>
  );
}

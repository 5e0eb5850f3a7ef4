import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FILTER_NAMES, type FilterName } from "../protocol.ts";
import { go } from "./address.ts";
import { useResource } from "./api.ts";
import { count, OUTCOMES, toSeconds, visible } from "./format.ts";
import { Icon } from "./icon.tsx";
import { ClearFilters } from "./notice.tsx";
import { Link, Text } from "./values.tsx";

const MINUTE = 60_000;
const RANGES: Record<string, number> = {
  "Last 15 minutes": 15 * MINUTE,
  "Last hour": 60 * MINUTE,
  "Last 24 hours": 24 * 60 * MINUTE,
  "Last 7 days": 7 * 24 * 60 * MINUTE,
  "Last 30 days": 30 * 24 * 60 * MINUTE,
};
const KINDS: Record<string, string> = {
  "": "Requests, events",
  request: "Requests",
  event: "Events",
  execution: "Executions",
  system: "System",
  all: "All kinds",
};
const OUTCOME_CHOICES: Record<string, string> = {
  "": "Any",
  ...Object.fromEntries(OUTCOMES.map((outcome) => [outcome, outcome])),
  [OUTCOMES.slice(1).join()]: "Not success",
};
const WITHOUT_FIELD: readonly FilterName[] = FILTER_NAMES.slice(FILTER_NAMES.indexOf("status"));

interface FieldProps {
  name: FilterName;
  label: string;
  filters: URLSearchParams;
}

function TextField({ name, label, filters }: FieldProps): JSX.Element {
  const isTime = name === "since" || name === "until";
  const applied = visible(filters.get(name) ?? "");
  const [draft, setDraft] = useState<string>();
  const [suggestionsAt, setSuggestionsAt] = useState<string>();
  const suggestions = useResource<{ value: string; count: number }[]>(suggestionsAt);

  function suggest(): void {
    const others = new URLSearchParams(filters);
    others.delete(name);
    if (!isTime) setSuggestionsAt(`values?field=${name}&${others}`);
  }

  function apply(text: string): void {
    go({ [name]: text.trim() });
    setDraft(undefined);
  }

  return (
    <label class={isTime ? "field time" : "field"}>
      <span>{label}</span>
      <input
        name={name}
        value={draft ?? applied}
        placeholder={isTime ? "YYYY-MM-DD hh:mm" : "Any"}
        list={`${name}-values`}
        autocomplete="off"
        spellcheck={false}
        data-set={applied !== ""}
        onPointerDown={suggest}
        onKeyDown={({ key }) => key === "ArrowDown" && suggest()}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onChange={({ currentTarget }) => apply(currentTarget.value)}
        onBlur={() => setDraft(undefined)}
      />
      <datalist id={`${name}-values`}>
        {suggestions.data
          ?.filter(({ value }) => visible(value) === value)
          .map((one) => (
            <option value={one.value} label={count(one.count, "record")} />
          ))}
      </datalist>
    </label>
  );
}

function Choice({
  name,
  label,
  filters,
  choices,
}: FieldProps & { choices: Record<string, string> }): JSX.Element {
  const value = filters.get(name) ?? "";
  const all = Object.hasOwn(choices, value) ? choices : { ...choices, [value]: visible(value) };
  return (
    <label class="field choice">
      <span>{label}</span>
      <select
        name={name}
        value={value}
        data-set={value !== ""}
        onChange={({ currentTarget }) => go({ [name]: currentTarget.value })}
      >
        {Object.entries(all).map(([option, text]) => (
          <option value={option}>{text}</option>
        ))}
      </select>
    </label>
  );
}

/** A choice here becomes a fixed time in the address, so that the address goes on meaning the same. */
function RangeChoice({ filters }: Pick<FieldProps, "filters">): JSX.Element {
  const [picked, setPicked] = useState<{ range: string; since?: string }>();
  const isPicked = picked?.since === filters.get("since") && !filters.has("until");
  const isBounded = filters.has("since") || filters.has("until");

  function pick(range: string): void {
    const length = RANGES[range];
    const since = length === undefined ? undefined : toSeconds(Date.now() - length);
    setPicked({ range, since });
    go({ since, until: undefined });
  }
  return (
    <label class="field choice range">
      {" "}
      <span>Range</span>
      <select
        value={isPicked ? picked.range : isBounded ? "Custom" : "All time"}
        onChange={({ currentTarget }) => pick(currentTarget.value)}
      >
        {["All time", ...Object.keys(RANGES), "Custom"].map((range) => (
          <option value={range} hidden={range === "Custom"}>
            {range}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Filters({ filters }: Pick<FieldProps, "filters">): JSX.Element {
  const [isUnfolded, setUnfolded] = useState(false);
  const chips = WITHOUT_FIELD.filter((name) => filters.has(name));
  return (
    <search class="filters" data-unfolded={isUnfolded}>
      <button type="button" class="fold" aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
        <Icon name="search" />
        Filters{filters.size > 0 && ` (${filters.size})`}
      </button>
      {filters.size > 0 && (
        <span class="fold">
          <ClearFilters />
        </span>
      )}
      <div class="fields">
        <TextField name="principal_id" label="Principal" filters={filters} />
        <TextField name="tenant_id" label="Tenant" filters={filters} />
        <TextField name="action" label="Action" filters={filters} />
        <TextField name="route" label="Route" filters={filters} />
        <Choice name="outcome" label="Outcome" filters={filters} choices={OUTCOME_CHOICES} />
        <Choice name="kind" label="Kind" filters={filters} choices={KINDS} />
        <RangeChoice filters={filters} />
        <TextField name="since" label="From (UTC)" filters={filters} />
        <TextField name="until" label="Before (UTC)" filters={filters} />
      </div>
      {chips.length > 0 && (
        <div class="chips">
          {chips.map((name) => (
            <Link class="pill chip" to={{ [name]: undefined }} title="Remove this filter">
              <span>{name}</span>
              <Text value={filters.get(name)} />
              <Icon name="close" />
            </Link>
          ))}{" "}
        </div>
      )}
    </search>
  );
}

import type { Target } from "@sealtrail/core";
import type { JSX } from "preact";
import type { CheckedRecord, FilterName } from "../protocol.ts";
import { type Changes, go, hrefOf } from "./address.ts";
import { escapeOf, HIDDEN, OUTCOMES, textOf, visible } from "./format.ts";
import { Icon } from "./icon.tsx";
import { sealVerdict } from "./verdict.ts";

/** Everything that comes from the store is shown through this. */
export function Text({ value }: { value: unknown }): JSX.Element {
  const pieces = textOf(value).split(HIDDEN);
  return (
    <bdi dir="ltr">
      {pieces.map((piece, index) => (index % 2 ? <span class="escape">{escapeOf(piece)}</span> : piece))}
    </bdi>
  );
}

type LinkProps = { to: Changes } & JSX.HTMLAttributes<HTMLAnchorElement>;

/** A real link, so that it can be copied or opened in a new tab. */
export function Link({ to, children, ...attributes }: LinkProps): JSX.Element {
  function follow(event: MouseEvent): void {
    event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
  }
  return (
    <a href={hrefOf(to)} onClick={follow} {...attributes}>
      {children}
    </a>
  );
}

interface FilterLinkProps {
  name: FilterName;
  value: unknown;
  /** Stands for the value, as a path does for its route. */
  shown?: unknown;
  /** Other filters that go with this one. */
  also?: Changes;
  tabIndex?: number;
}

export function FilterLink({
  name,
  value,
  shown = value,
  also,
  tabIndex,
}: FilterLinkProps): JSX.Element | null {
  if (value === undefined) return null;
  const to = { ...also, [name]: textOf(value) };
  return (
    <Link class="value" to={to} title={`Filter by ${name}: ${visible(value)}`} tabIndex={tabIndex}>
      {name === "outcome" ? <Outcome value={value} /> : <Text value={shown} />}
    </Link>
  );
}

export function Outcome({ value }: { value: unknown }): JSX.Element {
  return (
    <span class="outcome" data-outcome={OUTCOMES.find((one) => one === value) ?? "none"}>
      <Text value={value} />
    </span>
  );
}

export function SealMark({ row }: { row: CheckedRecord }): JSX.Element {
  const { tone, icon, label } = sealVerdict(row);
  return (
    <span class="seal" data-tone={tone} role="img" aria-label={label} title={label}>
      <Icon name={icon} />
    </span>
  );
}

export function TargetLink({ target, tabIndex }: { target?: Target; tabIndex?: number }): JSX.Element | null {
  if (!target) return null;
  return (
    <>
      <span class="type">
        <Text value={target.type} />
      </span>
      <FilterLink
        name="target_id"
        value={target.id}
        also={{ target_type: textOf(target.type) }}
        tabIndex={tabIndex}
      />
    </>
  );
}

import type { AuditRecord, Target } from "@sealtrail/core";
import type { JSX } from "preact";
import type { FilterName, SealCheck } from "../protocol.ts";
import { type Changes, go, hrefOf } from "./address.ts";
import { escapeOf, HIDDEN, OUTCOMES, textOf, visible } from "./format.ts";
import { Icon } from "./icon.tsx";
import { FILTER_LABELS } from "./names.ts";
import { settings } from "./settings.ts";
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
  /** Stands for the value, as a name does for an id. */
  shown?: unknown;
  /** Other filters that go with this one. */
  also?: Changes;
  tabIndex?: number;
}

export function FilterLink({ name, value, shown, also, tabIndex }: FilterLinkProps): JSX.Element | null {
  if (value === undefined) return null;
  if (settings.refused.includes(name)) return <Text value={shown ?? value} />;
  const to = { ...also, [name]: textOf(value) };
  return (
    <Link
      class="value"
      to={to}
      title={`Filter by ${FILTER_LABELS[name].toLowerCase()}: ${visible(value)}`}
      tabIndex={tabIndex}
    >
      {name === "outcome" ? <Outcome value={value} /> : <Text value={shown ?? value} />}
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

export function SealMark({ check }: { check?: SealCheck }): JSX.Element | null {
  if (!check) return null;
  const { tone, icon, label } = sealVerdict(check);
  return (
    <span class="seal" data-tone={tone} role="img" aria-label={label} title={label}>
      <Icon name={icon} />
    </span>
  );
}

interface PartProps {
  record: AuditRecord;
  tabIndex?: number;
}

export function Targets({
  record: { target, targets },
  tabIndex,
  withIds,
}: PartProps & { withIds?: boolean }): JSX.Element {
  // A record that was tampered with may hold anything here.
  const all = [target, targets].flat().filter(Boolean) as Target[];
  return (
    <>
      {all.map(({ type, id, name }) => (
        <span class="target">
          <span class="type">
            <Text value={type} />
          </span>{" "}
          <FilterLink
            name="target_id"
            value={id}
            shown={name}
            also={{ target_type: textOf(type) }}
            tabIndex={tabIndex}
          />
          {withIds && name !== undefined && (
            <span class="faint">
              {" "}
              <Text value={id} />
            </span>
          )}
        </span>
      ))}
    </>
  );
}

/** The principal, and whoever acted for them. */
export function Who({ record, tabIndex }: PartProps): JSX.Element {
  const { principal_id, principal_name, via, execution } = record;
  const id = principal_id ?? (execution?.step === "anchor" ? execution.principal_ref : undefined);
  const nobody = erasedParts(record).includes("actor") ? "erased" : settings.isOwner ? "" : "Unknown";
  return (
    <>
      {id === undefined && <i class="faint">{nobody}</i>}
      <FilterLink name="principal_id" value={id} shown={principal_name} tabIndex={tabIndex} />
      {via && " "}
      {via && (
        <span class="via">
          {"via "}
          {via.id === undefined ? (
            <Text value={via.type ?? "someone else"} />
          ) : (
            <FilterLink name="via_id" value={via.id} shown={via.name} tabIndex={tabIndex} />
          )}
        </span>
      )}
    </>
  );
}

export function erasedParts(record: AuditRecord): string[] {
  return (["actor", "content"] as const).filter(
    (part) => (record[`${part}_digest`] && !record[`${part}_salt`]) || [record.erased].flat().includes(part),
  );
}

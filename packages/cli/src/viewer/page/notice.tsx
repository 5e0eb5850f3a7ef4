import type { ComponentChildren, JSX } from "preact";
import { clearFilters } from "./address.ts";
import type { ApiError } from "./api.ts";
import { visible } from "./format.ts";
import { Icon, type IconName } from "./icon.tsx";
import type { Tone } from "./verdict.ts";

interface NoticeProps {
  icon: IconName;
  title: string;
  tone?: Tone;
  children: ComponentChildren;
}

/** Stands where there is nothing else to show, and says why. */
export function Notice({ icon, title, tone = "plain", children }: NoticeProps): JSX.Element {
  return (
    <div class="notice" data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      <Icon name={icon} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** Our messages put commands between backticks, and may quote recorded text. */
export function Message({ text }: { text: string }): JSX.Element {
  const pieces = visible(text).split(/`(sealtrail [a-z-]+|SEALTRAIL_\w+|--[a-z-]+)`/);
  return <p>{pieces.map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}</p>;
}

export function ClearFilters(): JSX.Element {
  return (
    <button type="button" onClick={clearFilters}>
      Clear filters
    </button>
  );
}

export function Failure({ error, retry }: { error: ApiError; retry(): void }): JSX.Element {
  const titles: Record<number, string> = { 0: "Connection lost", 400: "This filter cannot be used" };
  return (
    <Notice icon="alert" tone="bad" title={titles[error.status] ?? "The store could not be read"}>
      <Message text={error.message} />
      {error.status === 400 ? (
        <ClearFilters />
      ) : (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </Notice>
  );
}

export function Skeleton({ lines }: { lines: number }): JSX.Element {
  return (
    <div class="skeleton" role="status" aria-label="Loading">
      {Array.from({ length: lines }, () => (
        <div />
      ))}
    </div>
  );
}

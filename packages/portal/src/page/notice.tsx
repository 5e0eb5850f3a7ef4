import type { ComponentChildren, JSX } from "preact";
import { clearFilters, FIRST_PAGE, go } from "./address.ts";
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

const FAILURES: Record<number, string> = {
  0: "Connection lost",
  400: "This filter cannot be used",
  401: "You are not signed in",
  403: "This is not available to you",
  503: "That took too long",
};

export function Failure({
  error: { status, message },
  retry,
}: {
  error: ApiError;
  retry(): void;
}): JSX.Element {
  const isCursor = message.includes(" cursor: ");
  const isFilter = message.startsWith("Invalid ");
  return (
    <Notice
      icon="alert"
      tone="bad"
      title={isCursor ? "This page cannot be found" : (FAILURES[status] ?? "The records could not be read")}
    >
      <Message text={message.replace(/^Invalid \w+\. /, "")} />
      {isCursor ? (
        <button type="button" onClick={() => go(FIRST_PAGE)}>
          Show the newest
        </button>
      ) : isFilter ? (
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

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { changed } from "./address.ts";
import { type ApiError, apiUrl, ask } from "./api.ts";
import { Icon } from "./icon.tsx";
import { Message } from "./notice.tsx";
import { settings } from "./settings.ts";

const FORMATS = {
  csv: ["CSV", "For a spreadsheet"],
  ndjson: ["NDJSON", "For a program"],
  ...(settings.isOwner && { ocsf: ["OCSF", "For a security data lake"], ecs: ["ECS", "For Elastic"] }),
  ...(settings.proof && { proof: ["Proof", "Signed, for an auditor"] }),
};

/** A link cannot send the owner's token, so it gets a ticket. A tenant's has the app's cookie. */
async function linkTo(query: URLSearchParams): Promise<string> {
  if (!settings.isOwner) return apiUrl(`export?${query}`);
  const { ticket } = await ask<{ ticket: string }>(`ticket?${query}`);
  return apiUrl(`download?ticket=${ticket}`);
}

export function DownloadMenu({
  filters,
  disabled,
}: {
  filters: URLSearchParams;
  disabled: boolean;
}): JSX.Element {
  const menu = useRef<HTMLDivElement>(null);
  const [error, setError] = useState<ApiError>();

  async function download(format: string): Promise<void> {
    setError(undefined);
    const href = await linkTo(changed(filters, { format }));
    Object.assign(document.createElement("a"), { href, download: "" }).click();
    menu.current?.hidePopover();
  }
  return (
    <>
      <button type="button" popovertarget="download" aria-label="Download" disabled={disabled}>
        <Icon name="download" />
        <span class="minor">Download</span>
      </button>
      <div id="download" ref={menu} popover="auto">
        <h2>Download every record that matches</h2>
        {Object.entries(FORMATS).map(([format, [name, purpose]]) => (
          <button type="button" class="quiet" onClick={() => download(format).catch(setError)}>
            <b>{name}</b> {purpose}
          </button>
        ))}
        {error && <Message text={error.message} />}
      </div>
    </>
  );
}

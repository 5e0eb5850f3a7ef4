// The address is the page's only state, so that a reload, a bookmark and the back button all work.
import { useEffect, useState } from "preact/hooks";
import type { FilterName, Position } from "../protocol.ts";

/** What the address holds besides filters. */
const VIEW_NAMES = ["cursor", "live", "chain", "seq", "panel"] as const;

export type Changes = Partial<Record<FilterName | (typeof VIEW_NAMES)[number], string | undefined>>;

export const NO_PANEL: Changes = { chain: undefined, seq: undefined, panel: undefined };
export const VERIFICATION_PANEL: Changes = { ...NO_PANEL, panel: "verification" };

export function recordPanel({ chain, seq }: Position): Changes {
  return { panel: undefined, chain, seq: String(seq) };
}

export function isOpen(params: URLSearchParams, { chain, seq }: Position): boolean {
  return params.get("chain") === chain && params.get("seq") === String(seq);
}

export function useAddress(): URLSearchParams {
  const [search, setSearch] = useState(location.search);
  useEffect(() => {
    const follow = (): void => setSearch(location.search);
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  return new URLSearchParams(search);
}

/** Names that are not ours stay in, for the server to refuse. */
export function filtersOf(params: URLSearchParams): URLSearchParams {
  const filters = new URLSearchParams(params);
  for (const name of VIEW_NAMES) filters.delete(name);
  return filters;
}

export function hrefOf(changes: Changes): string {
  const params = new URLSearchParams(location.search);

  for (const [name, value] of Object.entries(changes)) {
    const isFilter = !VIEW_NAMES.some((one) => one === name);
    if (isFilter && (value || null) !== params.get(name)) params.delete("cursor");
    if (value) params.set(name, value);
    else params.delete(name);
  }

  return params.size > 0 ? `/?${params}` : "/";
}

export function go(changes: Changes): void {
  const href = hrefOf(changes);
  if (href === location.pathname + location.search) return;
  history.pushState(null, "", href);
  dispatchEvent(new PopStateEvent("popstate"));
}

export function clearFilters(): void {
  const names = [...filtersOf(new URLSearchParams(location.search)).keys()];
  go(Object.fromEntries(names.map((name) => [name, undefined])));
}

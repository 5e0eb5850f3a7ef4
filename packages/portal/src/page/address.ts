// The address is the page's only state, so that a reload, a bookmark and the back button all work.
import { useEffect, useState } from "preact/hooks";
import type { FilterName, Position } from "../protocol.ts";

/** What the address holds besides filters. */
const VIEW_NAMES = ["cursor", "as_of", "live", "top", "open", "chain", "seq", "panel"] as const;

export type Changes = Partial<Record<FilterName | (typeof VIEW_NAMES)[number], string | undefined>>;
/** The owner's records go by their position, and a tenant's, which have none, by their id. */
export type Openable = Partial<Position> & { id?: string };

export const FIRST_PAGE: Changes = { cursor: undefined, as_of: undefined };
export const NO_PANEL: Changes = { open: undefined, chain: undefined, seq: undefined, panel: undefined };
export const VERIFICATION_PANEL: Changes = { ...NO_PANEL, panel: "verification" };

export function recordPanel({ chain, seq, id }: Openable): Changes {
  return { ...NO_PANEL, ...(chain === undefined ? { open: id } : { chain, seq: String(seq) }) };
}

export function keyOf({ chain, seq, id }: Openable): string {
  return chain === undefined ? String(id) : `${seq} ${chain}`;
}

export function openKey(params: URLSearchParams): string | null {
  return params.has("seq") ? `${params.get("seq")} ${params.get("chain")}` : params.get("open");
}

export function useAddress(): URLSearchParams {
  const [search, setSearch] = useState(location.search);
  useEffect(() => {
    const follow = (): void => setSearch(location.search);
    addEventListener("popstate", follow);
    follow();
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

/** The query of `params` after `changes`. */
export function changed(
  params: URLSearchParams,
  changes: Record<string, string | null | undefined>,
): URLSearchParams {
  const result = new URLSearchParams(params);
  for (const [name, value] of Object.entries(changes)) {
    if (value) result.set(name, value);
    else result.delete(name);
  }
  return result;
}

export function hrefOf(changes: Changes): string {
  const now = new URLSearchParams(location.search);
  let next = changed(now, changes);
  if (String(filtersOf(next)) !== String(filtersOf(now))) next = changed(next, FIRST_PAGE);
  return `${location.pathname}${next.size > 0 ? "?" : ""}${next}${location.hash}`;
}

/** Cursors lead only to older records, so the history keeps those of the newer pages, also over a reload. */
export function newerCursors(): string[] {
  return Array.isArray(history.state) ? history.state : [];
}

export function go(changes: Changes, newer: string[] = newerCursors()): void {
  const href = hrefOf(changes);
  if (href === location.pathname + location.search + location.hash) return;
  history.pushState(new URL(href, location.href).searchParams.has("cursor") ? newer : [], "", href);
  dispatchEvent(new PopStateEvent("popstate"));
}

export function clearFilters(): void {
  const names = [...filtersOf(new URLSearchParams(location.search)).keys()];
  go({ ...FIRST_PAGE, ...Object.fromEntries(names.map((name) => [name, undefined])) });
}

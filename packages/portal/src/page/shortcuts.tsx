import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { clearFilters, go, NO_PANEL, openKey, VERIFICATION_PANEL } from "./address.ts";
import { Icon } from "./icon.tsx";
import { settings } from "./settings.ts";

interface Shortcut {
  key: string;
  does: string;
  run(): void;
}

function element(selector: string): HTMLElement | null {
  return document.querySelector(selector);
}

/** An open record follows the focus. */
function moveBy(step: number): void {
  const links = [...document.querySelectorAll<HTMLElement>(".records .open")];
  const from = element(".records .open:focus") ?? element(".records [aria-current] .open");
  const next = links[from ? links.indexOf(from) + step : 0];
  next?.focus();
  if (openKey(new URLSearchParams(location.search))) next?.click();
}

const SHORTCUTS: readonly Shortcut[] = [
  { key: "j", does: "Next record", run: () => moveBy(1) },
  { key: "k", does: "Previous record", run: () => moveBy(-1) },
  { key: "Escape", does: "Close the panel", run: () => go(NO_PANEL) },
  { key: "/", does: "Search", run: () => element("#search")?.focus() },
  { key: "c", does: "Clear the filters", run: clearFilters },
  { key: "n", does: "Older page", run: () => element("#older")?.click() },
  { key: "p", does: "Newer page", run: () => element("#newer")?.click() },
  { key: "l", does: "Live tail on or off", run: () => element("#live")?.click() },
  { key: "v", does: "Verification", run: () => settings.isOwner && go(VERIFICATION_PANEL) },
  { key: "?", does: "This list", run: () => element("#shortcuts")?.togglePopover() },
];

const ARROWS: Record<string, string> = { ArrowDown: "j", ArrowUp: "k" };

function onKeyDown(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape" && element(":popover-open")) return;
  if (target.matches("input, select")) return;
  const key = (target.closest(".records") && ARROWS[event.key]) ?? event.key;
  const shortcut = SHORTCUTS.find((one) => one.key === key);
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run();
}

export function useShortcuts(): void {
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}

export function ShortcutList(): JSX.Element {
  const name = "Keyboard shortcuts";
  return (
    <>
      <button type="button" class="quiet minor" popovertarget="shortcuts" aria-label={name} title={name}>
        <Icon name="keyboard" />
      </button>
      <div id="shortcuts" popover="auto">
        <h2>{name}</h2>
        {[{ key: "Enter", does: "Open the record" }, ...SHORTCUTS].map(({ key, does }) => (
          <p>
            {does} <kbd>{key}</kbd>
          </p>
        ))}
      </div>
    </>
  );
}

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Status } from "../protocol.ts";
import { VERIFICATION_PANEL } from "./address.ts";
import type { Resource } from "./api.ts";
import { count, visible } from "./format.ts";
import { Icon } from "./icon.tsx";
import { recall, remember, settings } from "./settings.ts";
import { ShortcutList } from "./shortcuts.tsx";
import { zoneText } from "./time.ts";
import { Link, Text } from "./values.tsx";
import { storeVerdict } from "./verdict.ts";

/** Follows the system until it is pressed. */
function ThemeButton(): JSX.Element {
  const [theme, setTheme] = useState(recall("theme") ?? "");
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme;
  }, [theme]);

  function toggle(): void {
    const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    remember("theme", isDark ? "light" : "dark");
    setTheme(isDark ? "light" : "dark");
  }
  return (
    <button type="button" class="quiet" aria-label="Switch theme" title="Switch theme" onClick={toggle}>
      <Icon name="theme" />
    </button>
  );
}

export function OwnerHeader({ status }: { status: Resource<Status> }): JSX.Element {
  const { tone, icon, label } = storeVerdict(status);
  const { result, label: store } = status.data ?? {};
  const facts = [
    [result?.report.gaps.length, "gap"],
    [result?.incompleteCount, "incomplete execution"],
    [result?.report.acknowledged.length, "acknowledged finding"],
  ] as const;
  return (
    <header class="masthead">
      <img src="?asset=icon.svg" alt="" width="20" height="20" />
      <h1>Sealtrail</h1>
      <span class="store" title={visible(store)}>
        <Text value={store} />
      </span>
      <nav aria-label="Verification">
        {facts.map(([number, noun]) =>
          number ? (
            <Link class="pill" data-tone="warn" to={VERIFICATION_PANEL}>
              {count(number, noun)}
            </Link>
          ) : null,
        )}
        <Link class="pill" data-tone={tone} to={VERIFICATION_PANEL}>
          <Icon name={icon} />
          {label}
        </Link>
      </nav>
      <ShortcutList />
      <ThemeButton />
    </header>
  );
}

export function PortalHeader(): JSX.Element {
  return (
    <header class="masthead">
      <h1>{settings.title}</h1>
      <span class="zone">Times are in {zoneText()}</span>
    </header>
  );
}

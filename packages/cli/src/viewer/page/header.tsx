import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Status } from "../protocol.ts";
import { VERIFICATION_PANEL } from "./address.ts";
import type { Resource } from "./api.ts";
import { count, visible } from "./format.ts";
import { Icon } from "./icon.tsx";
import { ShortcutList } from "./shortcuts.tsx";
import { Link, Text } from "./values.tsx";
import { storeVerdict } from "./verdict.ts";

const THEME_KEY = "sealtrail.theme";

/** Follows the system until it is pressed. */
function ThemeButton(): JSX.Element {
  const [theme, setTheme] = useState(localStorage.getItem(THEME_KEY) ?? "");
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme;
    dispatchEvent(new Event("themechange"));
  }, [theme]);

  function toggle(): void {
    const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.setItem(THEME_KEY, isDark ? "light" : "dark");
    setTheme(isDark ? "light" : "dark");
  }
  return (
    <button type="button" class="quiet" aria-label="Switch theme" title="Switch theme" onClick={toggle}>
      <Icon name="theme" />
    </button>
  );
}

export function Header({ status }: { status: Resource<Status> }): JSX.Element {
  const { tone, icon, label } = storeVerdict(status);
  const { result, label: store } = status.data ?? {};
  const facts = [
    [result?.report.gaps.length, "gap"],
    [result?.incompleteCount, "incomplete execution"],
  ] as const;
  return (
    <header class="masthead">
      <img src="/icon.svg" alt="" width="20" height="20" />
      <h1>Sealtrail</h1>
      <span class="store" title={visible(store)}>
        <Text value={store} />
      </span>
      <nav aria-label="Verification">
        {facts.map(([number, noun]) =>
          number ? (
            <Link class="pill minor" data-tone="warn" to={VERIFICATION_PANEL}>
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

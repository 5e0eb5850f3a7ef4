import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { go, NO_PANEL } from "./address.ts";
import { Icon } from "./icon.tsx";
import type { Verdict } from "./verdict.ts";

interface PanelProps {
  name: string;
  title: ComponentChildren;
  actions?: ComponentChildren;
  isBusy?: boolean;
  children: ComponentChildren;
}

/** Takes the focus when it opens, and gives it back to the table or to what opened it. */
export function Panel({ name, title, actions, isBusy, children }: PanelProps): JSX.Element {
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const element = panel.current;
    element?.focus();
    return () => {
      if (!element?.contains(document.activeElement)) return;
      const row = document.querySelector<HTMLElement>(".records .open[tabindex='0']");
      const target = opener?.isConnected && opener !== document.body ? opener : row;
      // On a narrow screen the page is hidden, and takes no focus, until the panel is gone.
      queueMicrotask(() => document.querySelector(".panel") || target?.focus());
    };
  }, []);
  return (
    <aside class="panel" ref={panel} aria-label={name} tabIndex={-1}>
      <header>
        <h2>{title}</h2>
        {actions}
        <button type="button" class="quiet" aria-label="Close" title="Close" onClick={() => go(NO_PANEL)}>
          <Icon name="close" />
        </button>
      </header>
      <div aria-busy={isBusy}>{children}</div>
    </aside>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function Banner({
  verdict,
  children,
}: {
  verdict: Verdict;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="banner" data-tone={verdict.tone}>
      <Icon name={verdict.icon} />
      <div>
        <strong>{verdict.label}</strong>
        {children}
      </div>
    </div>
  );
}

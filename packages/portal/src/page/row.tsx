import type { ComponentChildren, JSX } from "preact";
import { go, type Openable, recordPanel } from "./address.ts";
import { Link } from "./values.tsx";
import type { Tone } from "./verdict.ts";

export interface RowState {
  isCurrent: boolean;
  /** The table is one stop for the Tab key, and the arrows move within it. The panel has a row's links again. */
  isTabStop: boolean;
}

/** `keys` are those of the rows, and `open` is that of the record in the panel. */
export function rowState(keys: string[], open: string | null, key: string): RowState {
  return {
    isCurrent: key === open,
    isTabStop: key === (open !== null && keys.includes(open) ? open : keys[0]),
  };
}

interface Props extends RowState {
  at: Openable;
  tone?: Tone;
  class?: string;
  children: ComponentChildren;
}

/** A click anywhere on it opens the record. */
export function OpeningRow({ at, isCurrent, tone, class: name, children }: Props): JSX.Element {
  return (
    <tr
      class={name}
      aria-current={isCurrent || undefined}
      data-tone={tone}
      onClick={() => getSelection()?.isCollapsed && go(recordPanel(at))}
    >
      {children}
    </tr>
  );
}

export function TimeCell({ at, isTabStop, children }: Props): JSX.Element {
  return (
    <td class="time">
      <Link class="open" to={recordPanel(at)} tabIndex={isTabStop ? 0 : -1}>
        {children}
      </Link>
    </td>
  );
}

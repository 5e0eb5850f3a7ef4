import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { FILTER_NAMES, type FilterName, type TopValue } from "../protocol.ts";
import { type Changes, changed, go } from "./address.ts";
import { useResource } from "./api.ts";
import { count } from "./format.ts";
import { Icon } from "./icon.tsx";
import { FILTER_LABELS, isOffered } from "./names.ts";
import { COUNTED, changesOf, keyFor, narrowing, type Term, termsOf, valueLabel } from "./search.ts";
import { settings } from "./settings.ts";
import { Text } from "./values.tsx";

const MAX_SUGGESTIONS = 12;
/** Suggestions cost counts, which an id that is pasted and entered should not wait for. */
const PAUSE_MS = 250;
const PLACEHOLDER = settings.isOwner
  ? "Search for an id, address, path or word, or type key:value"
  : "Search for a person, an object or an address";

/** It either applies filters or completes the text. */
interface Suggestion {
  label: string;
  note: string;
  changes?: Changes;
  text?: string;
}

/** The most frequent values of a filter that hold `typed`, within the other filters. */
function useValues(name: FilterName | undefined, typed: string, filters: URLSearchParams): Suggestion[] {
  const field = name && isOffered(name) ? COUNTED[name] : undefined;
  const path = field && `values?${changed(filters, { field, [name as string]: undefined, text: undefined })}`;
  const { data = [], isLoading } = useResource<TopValue[]>(path);
  if (!name || isLoading) return [];
  return data
    .filter((top) => `${valueLabel(name, top)} ${top.value}`.toLowerCase().includes(typed.toLowerCase()))
    .map((top) => ({
      label: valueLabel(name, top),
      note: `${FILTER_LABELS[name]}${top.type ? ` (${top.type})` : ""} · ${count(top.count)}`,
      changes: narrowing(name, top),
    }));
}

function useSuggestions(text: string, isOpen: boolean, filters: URLSearchParams): Suggestion[] {
  const terms = termsOf(text);
  const last: Term = (/[^:\s]\s+$/.test(text) ? undefined : terms.pop()) ?? { value: "", index: text.length };
  const [hasPaused, setPaused] = useState(false);
  useEffect(() => {
    if (text === "") return setPaused(false);
    const timer = setTimeout(setPaused, PAUSE_MS, true);
    return () => clearTimeout(timer);
  }, [text]);
  const isWord = isOpen && hasPaused && !last.name && last.value !== "";
  const values = [
    ...useValues(isWord ? "principal_id" : isOpen ? last.name : undefined, last.value, filters),
    ...useValues(isWord ? "action" : undefined, last.value, filters),
    ...useValues(isWord ? "target_id" : undefined, last.value, filters),
  ].map((one) => ({ ...one, changes: { ...changesOf(terms.filter(({ name }) => name)), ...one.changes } }));
  const keys = FILTER_NAMES.filter(
    (name) =>
      !last.name && name !== "text" && isOffered(name) && keyFor(name).startsWith(last.value.toLowerCase()),
  ).map((name) => ({
    label: `${keyFor(name)}:`,
    note: FILTER_LABELS[name],
    text: `${text.slice(0, last.index)}${keyFor(name)}:`,
  }));
  return isOpen ? [...values.slice(0, MAX_SUGGESTIONS), ...keys] : [];
}

export function SearchBox({ filters }: { filters: URLSearchParams }): JSX.Element {
  const [text, setText] = useState("");
  const [isOpen, setOpen] = useState(false);
  const [active, setActive] = useState(-1);
  const suggestions = useSuggestions(text, isOpen, filters);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.children[active]?.scrollIntoView({ block: "nearest" }), [active]);

  function show(next: string, open: boolean): void {
    setText(next);
    setOpen(open);
    setActive(-1);
  }

  function choose({ changes, text: completed }: Partial<Suggestion>): void {
    if (changes) go(changes);
    show(completed ?? "", completed !== undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const input = event.currentTarget as HTMLInputElement;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step) {
      event.preventDefault();
      setOpen(true);
      setActive(Math.min(Math.max(active + step, -1), suggestions.length - 1));
    } else if (event.key === "Enter")
      choose(suggestions[active] ?? { changes: changesOf(termsOf(input.value)) });
    else if (event.key === "Escape") {
      if (!isOpen && text === "") input.blur();
      show("", false);
    }
  }

  return (
    <div class="search">
      <Icon name="search" />
      <input
        id="search"
        role="combobox"
        aria-label="Search"
        aria-autocomplete="list"
        aria-controls="suggestions"
        aria-expanded={suggestions.length > 0}
        aria-activedescendant={suggestions[active] && `suggestion-${active}`}
        placeholder={PLACEHOLDER}
        autocomplete="off"
        spellcheck={false}
        enterkeyhint="search"
        value={text}
        onInput={({ currentTarget }) => show(currentTarget.value, true)}
        onClick={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onKeyDown={onKeyDown}
      />
      <div
        id="suggestions"
        ref={list}
        role="listbox"
        aria-label="Suggestions"
        tabIndex={-1}
        hidden={suggestions.length === 0}
      >
        {suggestions.map((suggestion, index) => (
          <div
            id={`suggestion-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseDown={(event) => {
              // The box must keep the focus.
              event.preventDefault();
              choose(suggestion);
            }}
          >
            <span class="grow">
              <Text value={suggestion.label} />
            </span>
            <span class="faint">
              <Text value={suggestion.note} />
            </span>
          </div>
        ))}
      </div>
    </div>
  );
}

import type { JSX } from "preact";
import { Text } from "./values.tsx";

export interface Change {
  /** Such as `address.city` or `items[7].qty`. Empty if the whole value changed. */
  path: string;
  before: unknown;
  after: unknown;
}

function isTree(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function own(tree: unknown, key: string): unknown {
  return isTree(tree) && Object.hasOwn(tree, key) ? tree[key] : undefined;
}

/** Only what differs is stored, so equal leaves, such as two masked values, are changes too. */
function walk(before: unknown, after: unknown, path: string): Change[] {
  const sides = [before, after].filter((side) => side !== undefined);
  const keys = sides.every(isTree) ? [...new Set(sides.flatMap(Object.keys))] : [];
  if (keys.length === 0)
    return sides.length === 0 || (path === "" && sides.every(isTree)) ? [] : [{ path, before, after }];
  return keys
    .filter((key) => key !== "[length]" || own(before, key) !== own(after, key))
    .flatMap((key) =>
      walk(
        own(before, key),
        own(after, key),
        path === "" || key.startsWith("[") ? path + key : `${path}.${key}`,
      ),
    );
}

export function changesIn(details: unknown): Change[] {
  return walk(own(details, "before"), own(details, "after"), "");
}

export function withoutChanges(details: unknown): unknown {
  if (!isTree(details) || changesIn(details).length === 0) return details;
  const { before: _before, after: _after, ...rest } = details;
  return Object.keys(rest).length > 0 ? rest : undefined;
}

/** A text that could pass for another type gets quotes. */
export function Typed({ value }: { value: unknown }): JSX.Element {
  if (value === undefined) return <i class="faint">not set</i>;
  const isPlainText =
    typeof value === "string" &&
    !/^(|true|false|null|-?\d+(\.\d+)?(e[+-]?\d+)?|["{].*|\[(?![A-Z]).*)$/s.test(value);
  return (
    <span class={typeof value === "string" ? undefined : "literal"}>
      <Text value={isPlainText ? value : JSON.stringify(value)} />
    </span>
  );
}

export function Changes({
  changes,
  limit = changes.length,
}: {
  changes: Change[];
  limit?: number;
}): JSX.Element | null {
  if (changes.length === 0) return null;
  return (
    <ul class="changes">
      {changes.slice(0, limit).map(({ path, before, after }) => (
        <li>
          <span class="field">{path && [<Text value={path} />, ": "]}</span>
          <span>
            <span class="before">
              <Typed value={before} />
            </span>
            {" → "}
            <span class="after">
              <Typed value={after} />
            </span>
          </span>
        </li>
      ))}
      {changes.length > limit && <li class="faint">and {changes.length - limit} more</li>}
    </ul>
  );
}

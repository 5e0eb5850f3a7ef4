import { parseRoute, type RoutePart } from "./route-syntax.ts";
import { type Segment, stemOf } from "./segments.ts";
import type { Span } from "./spans.ts";

/** A `redactPaths` entry. Unlike in a route, every parameter is secret. */
export type Template = readonly RoutePart[];

const REST: RoutePart = { names: [], spansSegments: true };

export function parseTemplates(template: string): Template[] {
  const forms = parseRoute(template);
  const hasParameter = forms.flat().some((part) => typeof part !== "string");
  return hasParameter ? forms : forms.map((parts) => [...parts, REST]);
}

export function findTemplate(segments: readonly Segment[], template: Template, spans: Span[]): void {
  // One that starts with a literal also matches under a mount prefix.
  const lastStart = Math.min(
    segments.length - template.length,
    typeof template[0] === "string" ? Infinity : 0,
  );
  for (let first = 0; first <= lastStart; first++) {
    const at = (index: number): Segment => segments[first + index] as Segment;
    const matches = template.every(
      (part, index) => typeof part !== "string" || at(index).text === part || stemOf(at(index).text) === part,
    );
    if (!matches) continue;
    template.forEach((part, index) => {
      if (typeof part === "string") return;
      const last = part.spansSegments && index === template.length - 1 ? segments.at(-1) : at(index);
      spans.push({ start: at(index).start, end: (last as Segment).end });
    });
  }
}

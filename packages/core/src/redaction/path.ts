import { MAX_STRING_BYTES } from "../record/limits.ts";
import { createKeyReader } from "./keys.ts";
import { findInPath } from "./path-secrets.ts";
import type { Rules } from "./rules.ts";
import { segmentsOf } from "./segments.ts";
import type { Span } from "./spans.ts";
import { findSecrets, LOOKAHEAD, maskAndCut } from "./text.ts";

type Params = Readonly<Record<string, unknown>>;

/** A shorter value may be inside another segment by chance. */
const DISTINCTIVE_LENGTH = 8;

export function createPathRedactor(rules: Rules): (path: string, params?: Params) => string {
  const readKey = createKeyReader(rules, rules.isSecretPathParameter);
  return (path, params) => {
    const head = path.slice(0, MAX_STRING_BYTES + LOOKAHEAD);
    const spans = findSecrets(head, rules, true);
    // These two need whole segments, and a literal after a long secret may lie past the lookahead.
    findInPath(path, 0, rules, spans);
    for (const name in params) {
      if (readKey(name).secret) findParameter(path, params[name], spans);
    }
    return maskAndCut(head, spans, MAX_STRING_BYTES);
  };
}

/** Routers give a parameter's value and not its place, so every segment that holds the value is masked. */
function findParameter(path: string, value: unknown, spans: Span[]): void {
  const text = [value].flat().filter(isScalar).join("/").toLowerCase();
  const pieces = new Set(text.split("/").filter(Boolean));
  if (pieces.size === 0) return;
  const segments = segmentsOf(path);
  const whole = segments.filter((segment) => pieces.has(segment.text));
  const allFound = new Set(whole.map((segment) => segment.text)).size === pieces.size;
  const partial =
    allFound && text.length < DISTINCTIVE_LENGTH
      ? []
      : segments.filter((segment) => segment.text.includes(text));
  // If the app has rewritten the value, any segment may be the secret.
  for (const segment of allFound || partial.length > 0 ? [...whole, ...partial] : segments)
    spans.push(segment);
}

function isScalar(value: unknown): boolean {
  return typeof value === "string" || typeof value === "number" || typeof value === "bigint";
}

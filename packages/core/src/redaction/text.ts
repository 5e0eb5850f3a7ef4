import { isHexId } from "../record/hex-ids.ts";
import { cutText, MAX_STRING_BYTES, TRUNCATED } from "../record/limits.ts";
import { ASSIGNMENT_HINT, findAssignments } from "./assignments.ts";
import { COMMAND_HINT, findCommandSecrets } from "./commands.ts";
import { testOf } from "./hints.ts";
import { findInPaths } from "./path-secrets.ts";
import { decodeWithOrigins } from "./percent.ts";
import type { Rules } from "./rules.ts";
import { findShapes, SHAPE_HINT } from "./shapes.ts";
import { maskSpans, type Span, scan } from "./spans.ts";
import { findInsertedSecrets, SQL_HINT } from "./sql.ts";
import { findSecretCells } from "./text-tables.ts";
import { findUrlSecrets } from "./urls.ts";

/** How far past a cut the search goes, so that it recognises a secret that starts before the cut. */
export const LOOKAHEAD = 2048;
const MAX_DECODINGS = 3;

const HINTS = [{ marks: "%|:(?=\\\\?/)" }, ASSIGNMENT_HINT, SHAPE_HINT, COMMAND_HINT, SQL_HINT];
const mayHoldSecret = testOf(HINTS);
/** Also true of a path, and of what JSON escapes or UTF-8 widens. */
const needsAttention = testOf(HINTS, '/"\\\\\\0-\\x1f\\x7f-\\uffff');
const WORD = /[^\s&"]+/g;
const ESCAPE = /%[\da-f]{2}/i;

/** Whether a text is stored as it is, in `length + 2` bytes of JSON. Most are, and this takes one search. */
export function isPlainText(text: string, maxBytes: number = MAX_STRING_BYTES): boolean {
  return text.length <= maxBytes && (isHexId(text) || !needsAttention(text));
}

/** Masks the secrets in free text, and any `known` ones, then cuts it. Only the start of a long text is ever read. */
export function redactText(
  text: string,
  rules: Rules,
  maxBytes: number = MAX_STRING_BYTES,
  known: Span[] = [],
): string {
  const head = text.slice(0, maxBytes + LOOKAHEAD);
  return maskAndCut(head, isHexId(head) ? known : findSecrets(head, rules, false).concat(known), maxBytes);
}

export function maskAndCut(text: string, spans: Span[], maxBytes: number): string {
  if (spans.length === 0) return cutText(text, maxBytes);
  if (text.length < maxBytes + LOOKAHEAD) return cutText(maskSpans(text, spans), maxBytes);
  // Masking shortens the text, which must not pull in the lookahead: it may end in half a secret.
  return cutText(maskSpans(text, spans, maxBytes).toWellFormed() + TRUNCATED, maxBytes);
}

export function findSecrets(text: string, rules: Rules, inPath: boolean, decodings = 0): Span[] {
  const spans: Span[] = [];
  if (!inPath && text.includes("/")) findInPaths(text, rules, spans);
  if (text.includes("\n") || text.includes("\r")) findSecretCells(text, rules.isSecretField, spans);
  if (!mayHoldSecret(text)) return spans;
  findShapes(text, spans);
  findUrlSecrets(text, spans);
  findCommandSecrets(text, spans);
  findInsertedSecrets(text, rules.isSecretField, spans);
  findAssignments(text, rules, inPath, spans);
  if (!text.includes("%")) return spans;
  scan(text, WORD, ({ 0: word, index }, end) => {
    if (!ESCAPE.test(word)) return end;
    if (decodings === MAX_DECODINGS) return void spans.push({ start: index, end });
    const { text: decoded, origins } = decodeWithOrigins(word);
    for (const span of findSecrets(decoded, rules, false, decodings + 1)) {
      spans.push({
        start: index + (origins[span.start] as number),
        end: index + (origins[span.end] as number),
      });
    }
    return end;
  });
  return spans;
}

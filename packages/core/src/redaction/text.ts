import { unescape as percentDecode } from "node:querystring";
import { isPlainId } from "../record/hex-ids.ts";
import { cutText, MAX_STRING_BYTES, TRUNCATED } from "../record/limits.ts";
import { ASSIGNMENT_HINT, findAssignments } from "./assignments.ts";
import type { Rules } from "./rules.ts";
import { findShapes, SHAPE_HINT } from "./shapes.ts";
import { indexOrEnd, maskSpans, type Span, scan } from "./spans.ts";
import { findTemplates } from "./templates.ts";
import { findUrlSecrets } from "./urls.ts";

/** How far past a cut the search goes, so that it recognises a secret that starts before the cut. */
export const LOOKAHEAD = 2048;
const MAX_DECODINGS = 3;

const MAY_HOLD_SECRET = new RegExp(`%|:\\\\?/|${ASSIGNMENT_HINT}|${SHAPE_HINT}`);
const WORD = /[^\s&?/="]+/g;
const END_OF_PATH = /[?#]/g;
const END_OF_ENCODED_VALUE = /[\s&"]/g;

/** Masks the secrets in free text, then cuts it. Only the start of a long text is ever read. */
export function redactText(text: string, rules: Rules, maxBytes: number = MAX_STRING_BYTES): string {
  if (text.length <= maxBytes && isPlainId(text)) return text;
  const head = text.slice(0, maxBytes + LOOKAHEAD);
  return maskAndCut(head, findSecrets(head, rules, false), maxBytes);
}

export function maskAndCut(text: string, spans: Span[], maxBytes: number): string {
  if (spans.length === 0) return cutText(text, maxBytes);
  if (text.length < maxBytes + LOOKAHEAD) return cutText(maskSpans(text, spans), maxBytes);
  // Masking shortens the text, which must not pull in the lookahead: it may end in half a secret.
  return cutText(maskSpans(text, spans, maxBytes).toWellFormed() + TRUNCATED, maxBytes);
}

export function findSecrets(text: string, rules: Rules, inPath: boolean, decodings = 0): Span[] {
  const spans: Span[] = [];
  // Such as the request's own URL among a handler's details.
  if (!inPath && text[0] === "/") {
    findTemplates(text.slice(0, indexOrEnd(text, END_OF_PATH, 0)), 0, rules.templates, spans);
  }
  if (!MAY_HOLD_SECRET.test(text)) return spans;
  findShapes(text, spans);
  findUrlSecrets(text, rules.templates, spans);
  findAssignments(text, rules, inPath, spans);
  if (!text.includes("%")) return spans;
  scan(text, WORD, ({ 0: word, index }, end) => {
    if (!/%[\da-f]{2}/i.test(word)) return end;
    const hidden =
      decodings === MAX_DECODINGS || findSecrets(percentDecode(word), rules, false, decodings + 1).length > 0;
    if (!hidden) return end;
    const valueEnd = inPath ? end : indexOrEnd(text, END_OF_ENCODED_VALUE, end);
    spans.push({ start: index, end: valueEnd });
    return valueEnd;
  });
  return spans;
}

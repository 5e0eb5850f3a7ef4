import type { Json } from "../record/record.ts";
import { isObject } from "./plain.ts";

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[^\s,:"[\]{}]+|[[\]{}]/g;

export function looksLikeJson(text: string): boolean {
  const first = text[0];
  return (first === "{" || first === "[") && /^[[{\s]+"/.test(text);
}

/**
 * Valid JSON with each value replaced where its redacted copy differs, so that its spacing, key order and
 * long numbers stay as they were. If the copy lacks a key or an item, the result is the copy's own JSON.
 */
export function maskJsonText(text: string, copy: Json): string {
  const tokens = text.matchAll(TOKEN);
  const next = (): RegExpExecArray => tokens.next().value as RegExpExecArray;
  let result = "";
  let read = 0;

  const endOf = (first: RegExpExecArray): number => {
    for (let token = first, depth = 0; ; token = next()) {
      if (token[0] === "{" || token[0] === "[") depth++;
      else if (token[0] === "}" || token[0] === "]") depth--;
      if (depth === 0) return token.index + token[0].length;
    }
  };
  const visit = (token: RegExpExecArray, stored: Json): boolean => {
    const opens = token[0] === "{" || token[0] === "[";
    if (!opens || !isObject(stored)) {
      if (opens || JSON.parse(token[0]) !== stored) {
        result += text.slice(read, token.index) + JSON.stringify(stored);
        read = endOf(token);
      }
      return true;
    }
    for (let index = 0, member = next(); member[0] !== "}" && member[0] !== "]"; index++, member = next()) {
      const name: string = token[0] === "{" ? JSON.parse(member[0]) : String(index);
      if (!Object.hasOwn(stored, name)) return false;
      if (!visit(token[0] === "{" ? next() : member, Reflect.get(stored, name))) return false;
    }
    return true;
  };
  return visit(next(), copy) ? result + text.slice(read) : JSON.stringify(copy);
}

import type { KeyReader } from "./keys.ts";
import { isSecretInHeader, type NameTest } from "./names.ts";
import type { Fields } from "./plain.ts";
import type { Rules } from "./rules.ts";

const LABELS = ["name", "Name", "key", "Key", "field", "fieldname", "header", "path", "property"];
const LABELLED = [
  ...["value", "Value", "values", "val", "oldValue", "newValue", "old_value", "new_value"],
  ...["old", "new", "from", "to", "before", "after"],
];
const PRIVATE_JWK_MEMBERS = ["d", "p", "q", "dp", "dq", "qi", "k"];

export type SiblingTest = (holder: Fields, readKey: KeyReader) => boolean;

const hasSecretLabel: SiblingTest = (holder, readKey) =>
  LABELS.some((label) => namesSecret(holder[label], readKey));

/** Whether a field with a harmless name is made secret by those beside it, as in `{ name, value }`. */
export const SIBLING_TESTS: ReadonlyMap<string, SiblingTest> = new Map<string, SiblingTest>([
  ...LABELLED.map((name): [string, SiblingTest] => [name, hasSecretLabel]),
  ...PRIVATE_JWK_MEMBERS.map((name): [string, SiblingTest] => [name, (holder) => "kty" in holder]),
  ["code", (holder) => "grant_type" in holder || "redirect_uri" in holder],
]);

/** For the fields of an object that holds a request's query or headers, which have secret names of their own. */
export function secretNamesUnder(parent: string | undefined, rules: Rules): NameTest | undefined {
  if (parent === "query") return rules.isSecretParameter;
  return parent === "headers" ? (name) => isSecretInHeader(name) || rules.isAddedHeader(name) : undefined;
}

/** Whether an item is made secret by the one before it: `[name, value]`, or `["--token", value]`. */
export function isSecretByPosition(items: readonly unknown[], index: number, readKey: KeyReader): boolean {
  if (index === 0) return false;
  const label = items[index - 1];
  const labels = items.length === 2 || (typeof label === "string" && label.startsWith("--"));
  return labels && namesSecret(label, readKey);
}

function namesSecret(label: unknown, readKey: KeyReader): boolean {
  return typeof label === "string" && /^[\p{L}\d_ ./[\]-]{1,64}$/u.test(label) && readKey(label).secret;
}

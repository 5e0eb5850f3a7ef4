/**
 * JSON with no white space and object keys in UTF-16 code unit order, as in RFC 8785. Keys whose value
 * is `undefined` are left out. Objects that are already in order take the platform's fast path, so hot
 * code builds them that way.
 */
export function canonicalJson(value: unknown): string {
  return isInOrder(value) ? JSON.stringify(value) : sortedJson(value);
}

function isInOrder(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return true;
  if (Array.isArray(value)) return value.every(isInOrder);
  let previous = "";
  for (const key in value) {
    const item = (value as Record<string, unknown>)[key];
    if (item === undefined) continue;
    if (key < previous || (typeof item === "object" && !isInOrder(item))) return false;
    previous = key;
  }
  return true;
}

function sortedJson(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  if (Array.isArray(value)) return `[${value.map(sortedJson).join(",")}]`;
  let members = "";
  for (const key of Object.keys(value).sort()) {
    const item = (value as Record<string, unknown>)[key];
    if (item !== undefined) members += `,${JSON.stringify(key)}:${sortedJson(item)}`;
  }
  return `{${members.slice(1)}}`;
}

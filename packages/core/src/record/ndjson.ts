// JSON allows these raw, but some readers take them for line ends and terminals for commands or a change of direction.
const UNSAFE = /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

export function escapeUnsafe(json: string): string {
  return json.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function toNdjson(values: readonly unknown[]): string {
  return escapeUnsafe(values.map((value) => `${JSON.stringify(value)}\n`).join(""));
}

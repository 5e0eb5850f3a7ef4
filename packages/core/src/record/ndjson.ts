// JSON allows these raw, but some readers take them for line ends and terminals for commands.
const UNSAFE = /[\u007f-\u009f\u2028\u2029]/g;

export function toNdjson(values: readonly unknown[]): string {
  return values
    .map((value) => `${JSON.stringify(value)}\n`)
    .join("")
    .replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

declare module "*?bundle" {
  /** The named file and all that it imports, built into one text. See `scripts/bundle-import.ts`. */
  const source: string;
  export default source;
}

/** This module's own place, also in an app that was bundled as CommonJS. */
export function ownLocation(): string {
  return import.meta.url ?? __filename;
}

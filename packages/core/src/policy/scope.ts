import { unescape as percentDecode } from "node:querystring";

const ORIGIN = /^[a-z][a-z\d+.-]*:\/\/[^/?#]*/i;
const DOT_SEGMENT = /\/\.\.?(?:\/|$)/;

/** The path of a request target or a whole URL, still percent-encoded. */
export function pathOf(url: string): string {
  const target = url[0] === "/" ? url : url.replace(ORIGIN, "");
  const query = target.indexOf("?");
  const path = query === -1 ? target : target.slice(0, query);
  const fragment = path.indexOf("#");
  return (fragment === -1 ? path : path.slice(0, fragment)) || "/";
}

export function searchOf(url: string): string {
  const query = url.indexOf("?");
  return query === -1 || url.lastIndexOf("#", query) !== -1 ? "" : url.slice(query + 1);
}

/** The most that any router makes of a path: decoded, in any case, with `\`, `;` and `//` as separators. */
function loosely(path: string): string {
  return `${percentDecode(path).toLowerCase()}/`.replace(/[/\\;]+/g, "/");
}

/** Tells whether a path is left out of the trail. One that a router might read another way never is. */
export function createExclusion(
  routePrefix: string,
  excludePaths: readonly string[],
): (path: string) => boolean {
  const excluded = new Set(excludePaths);
  const prefix = loosely(routePrefix);
  if (prefix === "/") return (path) => excluded.has(path);
  return (path) => {
    if (excluded.has(path)) return true;
    if (path.startsWith(prefix)) return false;
    const reading = loosely(path);
    return reading[0] === "/" && !reading.startsWith(prefix) && !DOT_SEGMENT.test(reading);
  };
}

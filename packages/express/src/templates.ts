import { unescape as percentDecode } from "node:querystring";

import { type Layer, mountOf, stackBeneath } from "./layers.ts";

/** express-ws adds it to its routes, and to the URL that it has routed. */
const WEBSOCKET_SUFFIX = "/.websocket";

function mounted(mounts: string, given: string): string {
  const path = given.endsWith(WEBSOCKET_SUFFIX) ? given.slice(0, -WEBSOCKET_SUFFIX.length) || "/" : given;
  return path === "/" && mounts ? mounts : mounts + path;
}

/** The whole template of every route in a router and in the routers and apps beneath it. */
export function* declaredRoutes(stack: Layer[], mounts: string, above: Layer[][] = []): Generator<string> {
  // A router may be mounted inside itself.
  if (above.includes(stack)) return;
  for (const layer of stack) {
    const paths = [layer.route?.path].flat().filter((path) => typeof path === "string");
    yield* paths.map((path) => mounted(mounts, path));
    const beneath = stackBeneath(layer);
    if (beneath) yield* declaredRoutes(beneath, mounts + mountOf(layer), [...above, stack]);
  }
}

/** The whole template, or none if `mounts` does not account for every segment of the concrete `baseUrl`. */
export function joinTemplate(mounts: string, baseUrl: string, path: unknown): string | undefined {
  if (typeof path !== "string") return undefined;
  if (baseUrl === "") return mounted("", path);
  if (mounts.split("/").length !== baseUrl.split("/").length) return undefined;
  return mounted(mounts, path);
}

/** The parameters of a route that is at the end of `path`, whatever it is mounted under. */
export function paramsByPlace(template: string, path: string): Record<string, string> {
  const segments = path.split("/").filter(Boolean).reverse();
  const parts = template.split("/").filter(Boolean).reverse();
  return Object.fromEntries(
    parts.flatMap((part, at) =>
      [...part.matchAll(/:(\w+)/g)].map(([, name]) => [name, percentDecode(segments[at] ?? "")]),
    ),
  );
}

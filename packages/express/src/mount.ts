import { unescape as percentDecode } from "node:querystring";

/** A layer of Express's router: one middleware, mounted router, route or handler of a route. */
export interface Layer {
  handle: { stack?: Layer[] };
  route?: unknown;
  /** Express 5, from router 2.3. */
  rawPath?: unknown;
  /** Express 4. */
  regexp?: RegExp;
  keys?: { name: string | number }[];
}

/** The slash is before the group in early releases of Express 4, and inside it in later ones. */
const PARAMETER = /(?:\\\/\(\?:|\(\?:\\?\/)\(\[\^\\?\/\]\+\?\)\)/g;
const MOUNT_SOURCE = /^\^((?:\\\/(?:[\w~@:-]|\\[.-])+)*)\\\/\?\(\?=\\\/\|\$\)$/;
const templates = new WeakMap<Layer, string>();

/** Express 4 keeps only the pattern that it compiled, which can be read back if it is a plain one. */
function decompile({ regexp, keys = [] }: Layer): string {
  const names = keys.map(({ name }) => name);
  const source = regexp?.source.replace(PARAMETER, () => `\\/:${names.shift()}`) ?? "";
  return MOUNT_SOURCE.exec(source)?.[1]?.replaceAll("\\", "") ?? "";
}

/** The template that a layer is mounted at. Empty at the root, and where it is not known. */
export function mountOf(layer: Layer): string {
  let template = templates.get(layer);
  if (template === undefined) {
    template = typeof layer.rawPath === "string" ? layer.rawPath.replace(/\/+$/, "") : decompile(layer);
    templates.set(layer, template);
  }
  return template;
}

/** The whole template, or none if `mounts` does not account for every segment of the concrete `baseUrl`. */
export function joinTemplate(mounts: string, baseUrl: string, path: unknown): string | undefined {
  if (typeof path !== "string") return undefined;
  if (baseUrl === "") return path;
  if (mounts.split("/").length !== baseUrl.split("/").length) return undefined;
  return path === "/" ? mounts : mounts + path;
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

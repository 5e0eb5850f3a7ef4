import { relative, resolve } from "node:path";
import { build, type Plugin } from "esbuild";

export const BUNDLE_SUFFIX = /\?bundle$/;

/**
 * Builds a file into a module whose default export is the built text. The SQLite worker and the
 * viewer's page ship this way, because a separate file would be lost when a user bundles their app.
 */
export async function bundleAsText(path: string): Promise<string> {
  const forBrowser = /\.(tsx|css)$/.test(path);
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    write: false,
    // The worker keeps its names, for stack traces. Every app parses its text at start-up.
    minifyWhitespace: true,
    minifySyntax: true,
    minifyIdentifiers: forBrowser,
    platform: forBrowser ? "browser" : "node",
    format: forBrowser ? "iife" : "cjs",
    target: "es2022",
  });
  return `export default ${JSON.stringify(outputFiles[0]?.text)};`;
}

/** Gives esbuild `import text from "./file.ts?bundle"`. */
export const bundleImport: Plugin = {
  name: "bundle-import",
  setup(builder): void {
    builder.onResolve({ filter: BUNDLE_SUFFIX }, ({ path, resolveDir }) => ({
      // With its suffix, or tsup would take a style sheet for one of its own.
      path: relative(".", resolve(resolveDir, path)),
      namespace: "bundle",
    }));
    builder.onLoad({ filter: /./, namespace: "bundle" }, async ({ path }) => ({
      contents: await bundleAsText(resolve(path.replace(BUNDLE_SUFFIX, ""))),
    }));
  },
};

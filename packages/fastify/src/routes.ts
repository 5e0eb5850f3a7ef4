import type { FastifyInstance } from "fastify";

const BRANCH = /^(.*?)[├└]── (.*?)( \([A-Z, -]+\).*)?$/;
const INDENT = 4;
/** Routes that differ only in a parameter's name are printed as one, with `:id|:token`. */
const ALTERNATIVES = /:\w+(?:\|:\w+)+/g;

function spellings(template: string): string[] {
  const count = Math.max(1, ...(template.match(ALTERNATIVES) ?? []).map((names) => names.split("|").length));
  return Array.from({ length: count }, (_, at) =>
    template.replace(ALTERNATIVES, (names) => names.split("|")[at] ?? (names.split("|")[0] as string)),
  );
}

/** Every route's template, read from the printed tree, which is the only list that Fastify gives. */
export function declaredRoutes(fastify: FastifyInstance): string[] {
  const parents: string[] = [];
  return fastify
    .printRoutes({ commonPrefix: false })
    .split("\n")
    .flatMap((line) => {
      const [, indent, part = "", methods] = BRANCH.exec(line) ?? [];
      if (indent === undefined) return [];
      parents.length = indent.length / INDENT;
      parents.push(part);
      return methods ? spellings(parents.join("")) : [];
    });
}

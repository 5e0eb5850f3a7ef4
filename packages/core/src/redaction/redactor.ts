import type { Json } from "../record/record.ts";
import { redactBody } from "./body.ts";
import { type Changes, createChangeRedactor } from "./changes.ts";
import { createHeaderRedactor } from "./headers.ts";
import type { RedactorOptions } from "./options.ts";
import { createPathRedactor } from "./path.ts";
import { createQueryRedactor } from "./query.ts";
import { compileRules } from "./rules.ts";
import { createSnapshotter } from "./snapshot.ts";
import { redactText } from "./text.ts";

export type { RedactorOptions };

/** Turns what a request or a handler gave us into what may be stored. No method throws or changes its input. */
export interface Redactor {
  /**
   * Takes a whole route in the syntax of Express, Fastify or Hono. From then on its secret parameters are
   * masked in every path, URL and text. Idempotent, and one lookup for a route that is known.
   */
  learnRoute(template: string): void;
  /** Takes `[name, value, …]`, as in Node's `rawHeaders`. Gives canonical JSON, with every name in lower case. */
  headers(raw: readonly string[]): string;
  /** Takes the raw text after `?`. */
  query(search: string): Record<string, string | string[]> | undefined;
  /** Takes the path still percent-encoded, and the router's decoded parameters. */
  path(path: string, params?: Readonly<Record<string, unknown>>): string;
  /** For free text: masks by shape, then cuts with a marker. */
  text(text: string, maxBytes?: number): string;
  /** A deep copy within the limits. `undefined` for what JSON leaves out. */
  value(value: unknown): Json | undefined;
  /** Takes the body in whatever form the framework has it, and its Content-Length if known. */
  body(contentType: string | undefined, body: unknown, size?: number): Json | undefined;
  /** The keys that differ, and `{}` if none does. Each side takes at most half of a value's limit. */
  changes(before: unknown, after: unknown): Changes;
}

export function createRedactor(options: RedactorOptions): Redactor {
  const rules = compileRules(options);
  const snapshot = createSnapshotter(rules);
  return {
    learnRoute: (template) => rules.routes.learn(template),
    headers: createHeaderRedactor(options, rules),
    query: createQueryRedactor(rules),
    path: createPathRedactor(rules),
    text: (text, maxBytes) => redactText(text, rules, maxBytes),
    value: (value) => snapshot(value),
    body: (contentType, body, size) => redactBody(snapshot, contentType, body, size),
    changes: createChangeRedactor(rules, snapshot),
  };
}

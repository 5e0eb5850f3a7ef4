import { isCollection, isLinkWord, isOpaque, LINK_WORDS } from "./links.ts";
import type { NameTest } from "./names.ts";
import { parseRoute, type RoutePart } from "./route-syntax.ts";
import { type Segment, stemOf } from "./segments.ts";
import type { Span } from "./spans.ts";

/** Routes with no secret only spare segments from masking, so they get a smaller share. */
const MAX_PLAIN_ROUTES = 10_000;
const MAX_ROUTES = 20_000;
const MAX_TEMPLATE_LENGTH = 2048;
/** As in `/reset/USER/TOKEN` and `/password/reset/key/TOKEN`. */
const LINK_REACH = 3;

/** Harmless in `/countries/:code`, and a credential in `/verify-email/:code`. */
const LINK_PARAMETER = /(?:code|key|hash|ticket|nonce)$/i;
const ID_PARAMETER = /^id$|[_-]id$|[a-z]I[dD]$|^(?:slug|provider|email|locale|lang)$/;

/** `id` is known to be no credential, and of `other` nothing is known. */
type ParameterKind = "secret" | "secretRest" | "id" | "other";

class RouteNode {
  readonly literals: Map<string, RouteNode> = new Map();
  readonly parameters: Map<ParameterKind, RouteNode> = new Map();
  endsRoute: boolean = false;

  literalFor({ text }: Segment): RouteNode | undefined {
    return this.literals.get(text) ?? this.literals.get(stemOf(text));
  }

  /** Whether the segments from `index` on are exactly the rest of a route. */
  matches(segments: readonly Segment[], index: number): boolean {
    const segment = segments[index];
    if (!segment) return this.endsRoute;
    return [this.literalFor(segment), ...this.parameters.values()].some((next) =>
      next?.matches(segments, index + 1),
    );
  }
}

/** The app's routes, as a trie. It finds their secret parameters in any path, with no help from a router. */
export class RouteTable {
  readonly #isSecretName: NameTest;
  readonly #isKeptName: NameTest;
  readonly #root = new RouteNode();
  readonly #learned = new Set<string>();
  /** Patterns, of which one matches each path that may hold a secret. */
  readonly #hints = new Set([LINK_WORDS]);
  #hint: RegExp | undefined;

  constructor(isSecretName: NameTest, isKeptName: NameTest) {
    this.#isKeptName = isKeptName;
    this.#isSecretName = isSecretName;
  }

  learn(template: string): void {
    if (this.#learned.has(template) || this.#learned.size >= MAX_ROUTES) return;
    if (template.length > MAX_TEMPLATE_LENGTH) return;
    const forms = parseRoute(template).map((parts) => ({ parts, kinds: this.#kindsOf(parts) }));
    const hasSecret = forms.some(({ kinds }) => kinds.some(isSecret));
    if (!hasSecret && this.#learned.size >= MAX_PLAIN_ROUTES) return;
    this.#learned.add(template);
    for (const { parts, kinds } of forms) this.#add(parts, kinds);
  }

  /** A quick test that spares most paths from being split. */
  mayHoldSecret(text: string): boolean {
    this.#hint ??= new RegExp([...this.#hints].join("|"), "i");
    return this.#hint.test(text);
  }

  findSecrets(segments: readonly Segment[], spans: Span[]): void {
    const harmless = new Set<Segment>();
    const walk = (node: RouteNode, index: number, afterLiteral: boolean): void => {
      const segment = segments[index];
      if (!segment) return;
      const literal = node.literalFor(segment);
      if (literal) walk(literal, index + 1, true);
      const isLiteral = node.literals.has(segment.text);
      if (isLiteral) harmless.add(segment);
      for (const [kind, next] of node.parameters) {
        if (kind === "id" && afterLiteral) harmless.add(segment);
        // `/:token` alone matches every path, so there the segment must also look like a token.
        const isEvident =
          afterLiteral || isOpaque(segment.value) || matchesByLiteral(next, segments, index + 1);
        if (isSecret(kind) && !isLiteral && isEvident && !belongsToOtherRoute(node, next, segments, index)) {
          spans.push({
            start: segment.start,
            end: (kind === "secret" ? segment : (segments.at(-1) as Segment)).end,
          });
        }
        walk(next, index + 1, afterLiteral);
      }
    };
    walk(this.#root, 0, false);
    let reach = 0;
    segments.forEach((segment, index) => {
      // A proxy or a front end may put a prefix before a route.
      const mounted = index > 0 && this.#root.literalFor(segment);
      if (mounted) walk(mounted, index + 1, true);
      if (reach-- > 0 && !harmless.has(segment) && isOpaque(segment.value)) spans.push(segment);
      if (isLinkWord(segment.text)) reach = isCollection(segment.text) ? 1 : LINK_REACH;
    });
  }

  #kindsOf(parts: readonly RoutePart[]): (ParameterKind | undefined)[] {
    return parts.map((part, index) => {
      if (typeof part === "string") return undefined;
      if (part.names.every((name) => this.#isKeptName(name) && !this.#isSecretName(name))) return "id";
      const link = parts
        .slice(Math.max(0, index - LINK_REACH), index)
        .findLast((before): before is string => typeof before === "string" && isLinkWord(before));
      const secret = part.names.some(
        (name) => this.#isSecretName(name) || (link && LINK_PARAMETER.test(name)),
      );
      if (secret) return part.spansSegments ? "secretRest" : "secret";
      // In `/accept-invitation/:id` the id is the credential.
      const isOwnId = (name: string): boolean =>
        name === "id" || isLinkWord(name.replace(/_?id$/i, "").toLowerCase());
      const mayBeCredential = link !== undefined && !isCollection(link) && part.names.some(isOwnId);
      return part.names.every((name) => ID_PARAMETER.test(name)) && !mayBeCredential ? "id" : "other";
    });
  }

  #add(parts: readonly RoutePart[], kinds: readonly (ParameterKind | undefined)[]): void {
    let node = this.#root;
    let hint = "/";
    for (const [index, part] of parts.entries()) {
      const kind = kinds[index];
      // A wildcard says nothing of what lies under it.
      if (typeof part !== "string" && part.spansSegments && !isSecret(kind)) return;
      if (typeof part === "string") hint = /^\w+/.exec(part)?.[0].replace(/.+/, "\\b$&\\b") ?? "/";
      if (isSecret(kind)) {
        this.#hints.add(hint);
        this.#hint = undefined;
      }
      node = typeof part === "string" ? childOf(node.literals, part) : childOf(node.parameters, kind);
    }
    node.endsRoute = true;
  }
}

function isSecret(kind: ParameterKind | undefined): boolean {
  return kind === "secret" || kind === "secretRest";
}

function childOf<Key>(children: Map<Key, RouteNode>, key: Key): RouteNode {
  const child = children.get(key) ?? new RouteNode();
  children.set(key, child);
  return child;
}

function matchesByLiteral(node: RouteNode, segments: readonly Segment[], index: number): boolean {
  const segment = segments[index];
  return segment !== undefined && node.literalFor(segment) !== undefined;
}

/** Beside `/invites/:token`, the path `/invites/42/resend` belongs to `/invites/:id/resend`. */
function belongsToOtherRoute(
  node: RouteNode,
  secret: RouteNode,
  segments: readonly Segment[],
  index: number,
): boolean {
  const id = node.parameters.get("id");
  return (
    id !== undefined &&
    matchesByLiteral(id, segments, index + 1) &&
    id.matches(segments, index + 1) &&
    !secret.matches(segments, index + 1)
  );
}

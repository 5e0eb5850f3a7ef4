import * as z from "zod/mini";
import { invalidInput } from "../base/errors.ts";
import { parseInput } from "../base/input.ts";
import { SEAL_TEXT_FIELDS } from "../format/entry.ts";
import { type CheckedFilter, type Filter, identitySchema, type Selection } from "../ports/filter.ts";
import type { ActivityCount, Countable, TimeSpan, ValueCount } from "../ports/reader.ts";
import type { IdLike } from "../record/identity.ts";
import { DEFAULT_KINDS, KINDS, type Kind } from "../record/record.ts";
import { type ExportOptions, exportSchema, exportStream } from "./export.ts";
import { type Feed, type FeedQuery, feedSchema, readFeed } from "./feed.ts";
import { type Page, type Query, queryPage, querySchema } from "./query.ts";
import { checkFilter, type Trail } from "./trail.ts";

const PRIVATE_FIELDS = ["headers", "body", "via"] as const;
/** Numbers would tell how busy the other tenants are, and a digest with its salt would confirm a guess at a hidden field. */
const SEAL_FIELDS = ["chain", "seq", ...SEAL_TEXT_FIELDS] as const;

/** What a tenant's own people may see. By default: events and named requests, with no headers, bodies or seals. */
export interface Grant {
  tenant_id: IdLike;
  /** Also the requests whose handler named no action. */
  all_requests?: boolean;
  /** Without `via`, only its type is shown. */
  fields?: readonly (typeof PRIVATE_FIELDS)[number][];
  /** Allows proof exports, which hold the records' seals. */
  proof?: boolean;
}

const grantSchema = z.strictObject({
  tenant_id: identitySchema,
  all_requests: z._default(z.boolean(), false),
  fields: z._default(z.array(z.enum(PRIVATE_FIELDS)), []),
  proof: z._default(z.boolean(), false),
});

export interface Bounds extends Pick<Selection, "tenant_id" | "named_only" | "hidden" | "timeout_ms"> {
  /** Default: all. */
  kinds?: readonly Kind[];
  proof: boolean;
}

export function boundsOf(grant: Grant): Bounds & { tenant_id: string } {
  const { tenant_id, all_requests, fields, proof } = parseInput("grant", grantSchema, grant);
  const hidden = [...SEAL_FIELDS, ...PRIVATE_FIELDS.filter((field) => !fields.includes(field))];
  return { tenant_id, named_only: !all_requests, hidden, kinds: DEFAULT_KINDS, proof };
}

function notGranted(name: string): never {
  throw invalidInput(`Invalid filter. ${name}: is not available in this audit log.`, {
    reason: "not_granted",
  });
}

/** Reads a trail within bounds. Every read takes its selection from `select`, which is what enforces them. */
export class Scope {
  readonly #trail: () => Trail | Promise<Trail>;
  readonly #bounds: Bounds;
  readonly kinds: readonly Kind[];
  /** Filtering or counting by one of these would tell of a hidden field. */
  readonly refused: readonly string[];

  constructor(trail: () => Trail | Promise<Trail>, bounds: Bounds) {
    this.#trail = trail;
    this.#bounds = bounds;
    this.kinds = bounds.kinds ?? KINDS;
    this.refused = bounds.hidden?.includes("via") ? ["via_id"] : [];
  }

  /** A filter that reaches past the bounds is refused, so that nobody takes an empty answer for the truth. */
  select(filter: CheckedFilter): Selection {
    const { tenant_id = filter.tenant_id, kinds, named_only, hidden, timeout_ms } = this.#bounds;
    if (filter.tenant_id !== undefined && filter.tenant_id !== tenant_id) notGranted("tenant_id");
    if (filter.kind?.some((kind) => !this.kinds.includes(kind))) notGranted("kind");
    for (const name of this.refused) if (name in filter) notGranted(name);
    return {
      ...filter,
      ...(tenant_id !== undefined && { tenant_id }),
      ...(kinds && { kind: filter.kind ?? [...kinds] }),
      named_only,
      hidden,
      timeout_ms,
    };
  }

  async query(query: Query = {}): Promise<Page> {
    const { limit, cursor, ...filter } = parseInput("query", querySchema, query);
    return queryPage((await this.#trail()).reader, { ...this.select(filter), limit, cursor });
  }

  async feed(query: FeedQuery = {}): Promise<Feed> {
    const { after, limit, ...filter } = parseInput("feed query", feedSchema, query);
    return readFeed(await this.#trail(), this.select(filter), { after, limit });
  }

  export(options: ExportOptions = {}): ReadableStream<Uint8Array> {
    const { format, proof, checkpoints, signal, ...filter } = parseInput(
      "export options",
      exportSchema,
      options,
    );
    if (proof && !this.#bounds.proof) notGranted("proof");
    const selection = this.select(filter);
    // The seals are what a proof consists of.
    if (proof)
      selection.hidden = selection.hidden?.filter((field) => PRIVATE_FIELDS.includes(field as never));
    return exportStream(this.#trail(), { format, proof, checkpoints, signal, selection });
  }

  async countValues(filter: Filter, field: Countable, limit: number): Promise<ValueCount[]> {
    if (this.refused.includes(field)) notGranted(field);
    return (await this.#trail()).reader.countValues(this.select(checkFilter(filter)), field, limit);
  }

  async activity(filter: Filter, bucketMs: number): Promise<ActivityCount[]> {
    return (await this.#trail()).reader.activity(this.select(checkFilter(filter)), bucketMs);
  }

  async timeSpan(filter: Filter): Promise<TimeSpan | undefined> {
    return (await this.#trail()).reader.timeSpan(this.select(checkFilter(filter)));
  }
}

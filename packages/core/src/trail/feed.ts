import { createHash } from "node:crypto";
import * as z from "zod/mini";
import { invalidInput } from "../base/errors.ts";
import { withoutHidden } from "../encode/hidden.ts";
import { decryptCursor, encryptCursor } from "../format/cursor-cipher.ts";
import {
  type Filter,
  filterShape,
  refusingUndefined,
  SCOPING_FILTERS,
  type Selection,
} from "../ports/filter.ts";
import type { AuditRecord } from "../record/record.ts";
import { readNext, subscribeTo } from "./follow.ts";
import { MARK_LENGTH, MARKS, markOf, type Position, type Positions } from "./position.ts";
import { limitSchema } from "./query.ts";
import type { Trail } from "./trail.ts";

export interface FeedQuery extends Filter {
  /** The `cursor` of an earlier answer. Without it, the feed starts at the oldest record. */
  after?: string;
  /** Default 100, and at most 1,000. */
  limit?: number;
}

export interface Feed {
  /** In the order of storing. After a failover or a restore, some may come a second time. */
  records: AuditRecord[];
  /** Always there, also when there are no records. */
  cursor: string;
}

export const feedSchema = refusingUndefined(
  SCOPING_FILTERS,
  z.strictObject({
    ...filterShape,
    after: z.optional(z.string()),
    limit: limitSchema,
  }),
);

// A cursor has the same fields for each chain, all of one width, so that its length tells nothing of any count.
const FIELD = new RegExp(`.{${MARK_LENGTH}}`, "g");
const FIELDS_PER_CHAIN = 3 + MARKS;

function chainTag(chain: string): string {
  return markOf(createHash("sha256").update(chain).digest("hex"));
}

function pack(chains: readonly string[], positions: Positions): string {
  const fields = chains.flatMap((chain) => {
    const { seq = 0, hash, earlier = [] } = positions.get(chain) ?? {};
    const marks = Array.from({ length: MARKS }, (_, index) => markOf(earlier[index]));
    return [chainTag(chain), seq.toString(16).padStart(MARK_LENGTH, "0"), markOf(hash), ...marks];
  });
  return Buffer.from(fields.join(""), "hex").toString("base64");
}

function unpack(chains: readonly string[], text: string): Positions {
  const names = new Map(chains.map((chain) => [chainTag(chain), chain]));
  const fields = Buffer.from(text, "base64").toString("hex").match(FIELD) ?? [];
  const positions = new Map<string, Position>();
  for (let start = 0; start < fields.length; start += FIELDS_PER_CHAIN) {
    const [tag = "", seq = "", hash = null, ...earlier] = fields.slice(start, start + FIELDS_PER_CHAIN);
    const chain = names.get(tag);
    if (chain !== undefined) positions.set(chain, { seq: Number.parseInt(seq, 16), hash, earlier });
  }
  return positions;
}

/** With the selection's `timeout_ms`, it answers with what it has found by then. */
export async function readFeed(
  { reader, keys }: Trail,
  selection: Selection,
  { after, limit }: { after?: string; limit: number },
): Promise<Feed> {
  const { store_id } = await reader.meta();
  const extents = await reader.chains();
  const label = JSON.stringify(["feed", store_id, selection.tenant_id]);
  const packed = after === undefined ? "" : decryptCursor(keys(), label, after);
  if (packed === undefined) {
    throw invalidInput(
      "Invalid feed query. after: expected a cursor that this feed gave. This one is damaged, or belongs to " +
        "another store, another tenant or a key that is no longer in use.",
      { reason: "bad_cursor" },
    );
  }
  const given = unpack(
    extents.map(({ chain }) => chain),
    packed,
  );
  const { records, positions, passed } = await readNext(reader, subscribeTo(selection), given, {
    limit,
    withinMs: selection.timeout_ms,
  });
  const chains = passed.map(({ extent }) => extent.chain);
  return {
    records: records.map((record) => withoutHidden(record, selection)),
    cursor: encryptCursor(keys(), label, pack(chains, positions)),
  };
}

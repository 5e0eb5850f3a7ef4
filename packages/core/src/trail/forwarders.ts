import * as z from "zod/mini";
import { chainType } from "../format/chains.ts";
import { decryptCursor, encryptCursor } from "../format/cursor-cipher.ts";
import type { Selection } from "../ports/filter.ts";
import { matches } from "../ports/matching.ts";
import type { AuditRecord } from "../record/record.ts";
import { DEFAULT_KINDS } from "../record/record.ts";
import { readNext, type Subscription, subscribeTo } from "./follow.ts";
import type { Positions } from "./position.ts";
import type { Trail } from "./trail.ts";

const CURSOR = "cursor/";
const INTEREST = "forwarder/";

/** What a forwarder sends. The store keeps it, so that pruning can wait for those records alone. */
export interface Interest {
  executions: boolean;
  /** Absent if it sends every record. */
  selection?: Selection;
  /** Epoch milliseconds. */
  since?: number;
}

export interface KnownForwarder {
  name: string;
  /** It needs nothing of the chain up to this `seq`. */
  sentThrough(chain: string): number;
  /** Whether it has yet to send the record. */
  awaits(record: AuditRecord): boolean;
}

const cursorSchema = z.record(
  z.string(),
  z.object({
    seq: z.int().check(z.gte(0)),
    hash: z.nullable(z.string()),
    earlier: z.optional(z.array(z.string())),
  }),
);
const interestSchema = z.object({
  executions: z.boolean(),
  selection: z.optional(z.string()),
  since: z.optional(z.number()),
});

/** A damaged value counts as none, which makes a forwarder repeat records and pruning keep them. */
function parseState<Value>(schema: z.ZodMiniType<Value>, text: string | undefined): Value | undefined {
  try {
    return schema.parse(JSON.parse(text ?? ""), { jitless: true });
  } catch {
    return undefined;
  }
}

async function readState({ reader }: Trail, name: string): Promise<string | undefined> {
  return (await reader.state(name)).get(name);
}

export function subscriptionOf({ executions, selection, since }: Interest): Subscription {
  const isWanted = (chain: string): boolean => executions || chainType(chain) !== "execution";
  if (!selection && since === undefined) return { follows: isWanted };
  const kinds = selection ? DEFAULT_KINDS : [...DEFAULT_KINDS, "system" as const];
  const narrowed = subscribeTo({
    ...selection,
    kind: selection?.kind ?? [...kinds, ...(executions ? ["execution" as const] : [])],
    since: since === undefined ? selection?.since : Math.max(since, selection?.since ?? 0),
  });
  return { ...narrowed, follows: (chain) => isWanted(chain) && narrowed.follows(chain) };
}

export async function readCursor(trail: Trail, name: string): Promise<Positions> {
  return new Map(Object.entries(parseState(cursorSchema, await readState(trail, CURSOR + name)) ?? {}));
}

export function saveCursor({ ledger }: Trail, name: string, positions: Positions): Promise<void> {
  return ledger.saveState({ [CURSOR + name]: JSON.stringify(Object.fromEntries(positions)) });
}

/**
 * A name keeps the `since` of its first start. Otherwise `since: new Date()` would drop, at every restart, whatever
 * was still unsent.
 */
export async function withFirstSince(trail: Trail, name: string, interest: Interest): Promise<Interest> {
  const earlier = parseState(interestSchema, await readState(trail, INTEREST + name));
  const isNew = !earlier && (await readCursor(trail, name)).size === 0;
  return isNew ? interest : { ...interest, since: earlier?.since };
}

/** The filter is encrypted, as it may name someone who is later erased. */
export function saveInterest({ ledger, keys }: Trail, name: string, interest: Interest): Promise<void> {
  const selection = interest.selection && encryptCursor(keys(), INTEREST, JSON.stringify(interest.selection));
  return ledger.saveState({ [INTEREST + name]: JSON.stringify({ ...interest, selection }) });
}

async function forwarderNames({ reader }: Trail): Promise<string[]> {
  const states = await Promise.all([reader.state(CURSOR), reader.state(INTEREST)]);
  const names = states.flatMap((state) => [...state.keys()].map((key) => key.slice(key.indexOf("/") + 1)));
  return [...new Set(names)].sort();
}

/** Says whether there was one of that name. */
export async function forgetForwarder(trail: Trail, name: string): Promise<boolean> {
  if (!(await forwarderNames(trail)).includes(name)) return false;
  await trail.ledger.saveState({ [CURSOR + name]: null, [INTEREST + name]: null });
  return true;
}

/** A filter that cannot be read counts as none. A forwarder of format 1 left only its cursor. */
async function readInterest(trail: Trail, name: string, cursor: Positions): Promise<Interest> {
  const saved = parseState(interestSchema, await readState(trail, INTEREST + name));
  if (!saved) return { executions: [...cursor.keys()].some((chain) => chainType(chain) === "execution") };
  const selection = saved.selection && decryptCursor(trail.keys(), INTEREST, saved.selection);
  return { ...saved, selection: selection ? JSON.parse(selection) : undefined };
}

/** Every forwarder that has started on this store and was not forgotten, running or not. */
export async function readForwarders(trail: Trail): Promise<KnownForwarder[]> {
  const read = async (name: string): Promise<KnownForwarder> => {
    const cursor = await readCursor(trail, name);
    const { follows, selection } = subscriptionOf(await readInterest(trail, name, cursor));
    const { positions } = await readNext(trail.reader, { follows }, cursor, { limit: 0 });
    const sentThrough = (chain: string): number =>
      follows(chain) ? (positions.get(chain)?.seq ?? 0) : Number.POSITIVE_INFINITY;
    const awaits = (record: AuditRecord): boolean =>
      record.seq > sentThrough(record.chain) && (!selection || matches(record, selection));
    return { name, sentThrough, awaits };
  };
  return Promise.all((await forwarderNames(trail)).map(read));
}

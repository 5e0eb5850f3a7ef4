import * as z from "zod/mini";
import { invalidInput } from "../base/errors.ts";
import { parseInput } from "../base/input.ts";
import { toEntry } from "../format/entry.ts";
import { identitySchema, refusingUndefined, type Selection } from "../ports/filter.ts";
import { principalOf, targetsOf } from "../ports/matching.ts";
import type { StoreReader } from "../ports/reader.ts";
import { type IdLike, toIdentity } from "../record/identity.ts";
import type { AuditRecord, Kind, Target } from "../record/record.ts";
import { queryPage } from "./query.ts";
import type { Trail } from "./trail.ts";

export interface SubjectDescription {
  id: IdLike;
  tenant_id?: IdLike;
  all_tenants?: boolean;
}

/** A bare id that is found in several tenants is refused. */
export type Subject = IdLike | SubjectDescription;

export interface CheckedSubject {
  id: string;
  tenant_id?: string;
  all_tenants?: boolean;
}

export interface SubjectExport {
  subject: { id: string; tenant_id?: string };
  /** Oldest first. The subject's own records are whole; of others' there is the envelope and the subject's share. */
  records: AuditRecord[];
  /** The anchors of the subject's executions. */
  executions: AuditRecord[];
}

export interface SubjectStream extends Pick<SubjectExport, "subject"> {
  records: AsyncIterable<AuditRecord>;
  executions: AsyncIterable<AuditRecord>;
}

export const SUBJECT_KINDS: Kind[] = ["request", "event", "execution"];
const PAGE_RECORDS = 100;
const MAX_TENANTS_COUNTED = 1000;

const subjectShape = {
  id: identitySchema,
  tenant_id: z.optional(identitySchema),
  all_tenants: z.optional(z.boolean()),
};

/** `more` has the fields that may stand beside the subject's. */
export function readSubject<More extends z.core.$ZodShape>(
  given: unknown,
  more: More,
): CheckedSubject & z.output<z.ZodMiniObject<More>> {
  const isDescription = typeof given === "object" && given !== null && toIdentity(given) === undefined;
  const schema = refusingUndefined(["tenant_id"], z.strictObject({ ...more, ...subjectShape }));
  const subject = parseInput("subject", schema, isDescription ? given : { id: given }) as CheckedSubject;
  if (subject.tenant_id && subject.all_tenants) {
    throw invalidInput("Invalid subject. Give tenant_id or all_tenants, not both.");
  }
  return subject as never;
}

/** Together they give every record that names the subject. */
export function selectionsOf(trail: Trail, { id, tenant_id }: CheckedSubject, kind: Kind[]): Selection[] {
  const roles = [
    { principal_id: id },
    { via_id: id },
    ...trail.subjectTypes.map((type) => ({ target: { type, id } })),
  ];
  return roles.map((role) => ({ ...role, tenant_id, kind }));
}

export async function refuseAmbiguous(trail: Trail, subject: CheckedSubject): Promise<void> {
  if (subject.tenant_id || subject.all_tenants) return;
  const counts = await Promise.all(
    selectionsOf(trail, subject, SUBJECT_KINDS).map((selection) =>
      trail.reader.countValues(selection, "tenant_id", MAX_TENANTS_COUNTED),
    ),
  );
  const { size } = new Set(counts.flat().map(({ value }) => value));
  if (size < 2) return;
  throw invalidInput(
    `That id is found in ${size} tenants, where it may be different people. Name one with tenant_id, or ask ` +
      "for all of them with all_tenants.",
    { reason: "ambiguous_subject" },
  );
}

/** A store pages from the newest, so the pages are found first and then read again in reverse. */
async function* oldestFirst(
  reader: StoreReader,
  selection: Selection,
  signal: AbortSignal | undefined,
): AsyncGenerator<AuditRecord, undefined> {
  const read = (cursor: string | undefined): ReturnType<typeof queryPage> => {
    signal?.throwIfAborted();
    return queryPage(reader, { ...selection, limit: PAGE_RECORDS, cursor });
  };
  const starts: (string | undefined)[] = [undefined];
  for (let page = await read(undefined); page.cursor; page = await read(page.cursor))
    starts.push(page.cursor);
  let floor = "";
  for (const start of starts.reverse()) {
    const records: AuditRecord[] = [];
    let cursor = start;
    // More than once only if late records have arrived in this page since.
    do {
      const page = await read(cursor);
      records.push(...page.records.filter(({ id }) => id >= floor));
      cursor = page.cursor;
    } while (cursor && cursor > floor);
    yield* records.reverse();
    floor = start ?? floor;
  }
}

/** Merges by id, and gives a record that several have only once. */
async function* merged(sources: AsyncGenerator<AuditRecord, undefined>[]): AsyncGenerator<AuditRecord> {
  const heads = await Promise.all(
    sources.map(async (source) => ({ source, record: (await source.next()).value })),
  );
  for (;;) {
    const [oldest] = heads.flatMap(({ record }) => record ?? []).sort((a, b) => (a.id < b.id ? -1 : 1));
    if (!oldest) return;
    yield oldest;
    for (const head of heads)
      if (head.record?.id === oldest.id) head.record = (await head.source.next()).value;
  }
}

/** Of another person's record: the envelope, the subject's own targets, and their origin if they acted for that person. */
function subjectsView(record: AuditRecord, id: string, targetTypes: readonly string[]): AuditRecord {
  if (principalOf(record, record) === id) return record;
  const { chain, seq, via, ip, headers, request_id, trace_id } = record;
  const isTheirs = (target: Target): boolean => target.id === id && targetTypes.includes(target.type);
  const [target, ...targets] = targetsOf(record).filter(isTheirs);
  const envelope = JSON.parse(toEntry(record).envelope);
  delete envelope.execution?.principal_ref;
  return {
    ...envelope,
    ...(via?.id === id && { via, ip, headers, request_id, trace_id }),
    ...(target && { target }),
    ...(targets.length > 0 && { targets }),
    chain,
    seq,
  };
}

/** Holds a page at a time, however many records the subject has. */
export async function streamSubject(
  trail: Trail,
  given: Subject,
  signal?: AbortSignal,
): Promise<SubjectStream> {
  const subject = readSubject(given, {});
  const { id, tenant_id } = subject;
  signal?.throwIfAborted();
  await refuseAmbiguous(trail, subject);
  async function* read(kind: Kind[]): AsyncGenerator<AuditRecord> {
    const sources = selectionsOf(trail, subject, kind).map((one) => oldestFirst(trail.reader, one, signal));
    for await (const record of merged(sources)) yield subjectsView(record, id, trail.subjectTypes);
  }
  return {
    subject: { id, ...(tenant_id && { tenant_id }) },
    records: read(["request", "event"]),
    executions: read(["execution"]),
  };
}

export async function exportSubject(
  trail: Trail,
  given: Subject,
  signal?: AbortSignal,
): Promise<SubjectExport> {
  const stream = await streamSubject(trail, given, signal);
  const found: SubjectExport = { subject: stream.subject, records: [], executions: [] };
  for (const list of ["records", "executions"] as const) {
    for await (const record of stream[list]) found[list].push(record);
  }
  return found;
}

/** The records that naming a tenant leaves out, though they may be the same person's. */
export async function countWithoutTenant(
  trail: Trail,
  { id, tenant_id }: CheckedSubject,
  signal?: AbortSignal,
): Promise<number> {
  if (tenant_id === undefined) return 0;
  const sources = selectionsOf(trail, { id }, ["request", "event"]).map((one) =>
    oldestFirst(trail.reader, one, signal),
  );
  let count = 0;
  for await (const record of merged(sources)) if (record.tenant_id === undefined) count++;
  return count;
}

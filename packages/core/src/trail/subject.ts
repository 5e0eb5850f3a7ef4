import * as z from "zod";
import { invalidInput } from "../base/errors.ts";
import { parseInput } from "../base/input.ts";
import { toEntry } from "../format/entry.ts";
import type { ErasedSubject } from "../ports/store.ts";
import { type IdLike, toIdentity } from "../record/identity.ts";
import type { AuditRecord } from "../record/record.ts";
import type { Snapshot } from "../storage/sql/database.ts";
import { RECORD_FIELDS, type RecordRow, readRecord } from "../storage/sql/row.ts";
import { placeholders, scanChain } from "../storage/sql/scan.ts";
import { type CheckedFilter, identitySchema, refusingUndefined } from "./filter.ts";
import { selectionOf } from "./selection.ts";

/** A bare id that is found in several tenants is refused. */
export type Subject = IdLike | { id: IdLike; tenant_id?: IdLike; all_tenants?: boolean };

export interface SubjectQuery extends ErasedSubject {
  allTenants: boolean;
}

/** Where a subject stands in a store. */
export interface Appearances {
  /** By chain and `seq`. A record in which the subject has both roles counts as their own. */
  roles: Map<string, Map<number, "principal" | "target">>;
  /** Their anchors, which can be neither erased nor pruned. */
  executions: Map<string, Set<number>>;
}

export interface SubjectExport {
  subject: { id: string; tenant_id?: string };
  /** Oldest first. The subject's own records are whole; of others' there is the envelope and the target. */
  records: AuditRecord[];
  /** The anchors of the subject's executions. */
  executions: AuditRecord[];
}

const subjectSchema = refusingUndefined(
  ["tenant_id"],
  z
    .strictObject({
      id: identitySchema,
      tenant_id: identitySchema.optional(),
      all_tenants: z.boolean().optional(),
    })
    .refine(
      ({ tenant_id, all_tenants }) => !(tenant_id && all_tenants),
      "give tenant_id or all_tenants, not both",
    ),
);

export function readSubject(given: Subject, targetTypes: readonly string[]): SubjectQuery {
  const isDescription = typeof given === "object" && given !== null && toIdentity(given) === undefined;
  const { id, tenant_id, all_tenants } = parseInput(
    "subject",
    subjectSchema,
    isDescription ? given : { id: given },
  );
  return { id, tenant_id, targetTypes, allTenants: all_tenants === true };
}

export async function findAppearances(snapshot: Snapshot, subject: SubjectQuery): Promise<Appearances> {
  const { id, tenant_id, targetTypes } = subject;
  const found: Appearances = { roles: new Map(), executions: new Map() };
  const tenants = new Set<string>();
  const find = async (filter: CheckedFilter): Promise<{ chain: string; seq: number }[]> => {
    const { sql, values } = await selectionOf(snapshot, { ...filter, tenant_id });
    const rows = await snapshot.all<{ chain: string; seq: number; tenant_id: string | null }>(
      `SELECT chain, seq, tenant_id ${sql}`,
      values,
    );
    for (const row of rows) if (row.tenant_id !== null) tenants.add(row.tenant_id);
    return rows;
  };
  const searches = [
    ...targetTypes.map((type) => ({ role: "target" as const, filter: { target: { type, id } } })),
    { role: "principal" as const, filter: { principal_id: id } },
  ];
  for (const { role, filter } of searches) {
    for (const { chain, seq } of await find(filter)) {
      found.roles.set(chain, (found.roles.get(chain) ?? new Map()).set(seq, role));
    }
  }
  for (const { chain, seq } of await find({ principal_id: id, kind: ["execution"] })) {
    found.executions.set(chain, (found.executions.get(chain) ?? new Set()).add(seq));
  }
  if (tenants.size > 1 && !subject.allTenants) {
    throw invalidInput(
      `That id is found in ${tenants.size} tenants, where it may be different people. Name one with ` +
        "tenant_id, or ask for all of them with all_tenants.",
      { reason: "ambiguous_subject" },
    );
  }
  return found;
}

const SEQS_PER_STEP = 400;

/** Reads the named rows of a chain, in order, a few at a time. */
export async function* readRows<Result extends { seq: number }>(
  snapshot: Snapshot,
  request: { chain: string; fields: string; seqs: Iterable<number> },
  signal: AbortSignal | undefined,
): AsyncGenerator<Result[]> {
  const { chain, fields } = request;
  const seqs = [...request.seqs].sort((a, b) => a - b);
  for (let start = 0; start < seqs.length; start += SEQS_PER_STEP) {
    const values = seqs.slice(start, start + SEQS_PER_STEP);
    const only = { where: `seq IN (${placeholders(values)})`, values };
    yield* scanChain<Result>(snapshot, { chain, fields, only }, signal);
  }
}

export async function exportSubject(
  snapshot: Snapshot,
  subject: SubjectQuery,
  signal: AbortSignal | undefined,
): Promise<SubjectExport> {
  const { roles, executions: anchors } = await findAppearances(snapshot, subject);
  const records: AuditRecord[] = [];
  const executions: AuditRecord[] = [];
  for (const [chain, roleOf] of roles) {
    const request = { chain, fields: RECORD_FIELDS, seqs: roleOf.keys() };
    for await (const rows of readRows<RecordRow>(snapshot, request, signal)) {
      records.push(...rows.flatMap((row) => subjectsView(readRecord(row), subject) ?? []));
    }
  }
  for (const [chain, seqs] of anchors) {
    for await (const rows of readRows<RecordRow>(snapshot, { chain, fields: RECORD_FIELDS, seqs }, signal)) {
      executions.push(...rows.map(readRecord));
    }
  }
  const { id, tenant_id } = subject;
  records.sort((a, b) => (a.id < b.id ? -1 : 1));
  return { subject: { id, ...(tenant_id && { tenant_id }) }, records, executions };
}

/** Judged by the record itself: an edited index column must not hand one person's record to another. */
function subjectsView(record: AuditRecord, subject: SubjectQuery): AuditRecord | undefined {
  const { principal_id, tenant_id, target, chain, seq } = record;
  if (subject.tenant_id !== undefined && tenant_id !== subject.tenant_id) return undefined;
  if (principal_id === subject.id) return record;
  if (target?.id !== subject.id || !subject.targetTypes.includes(target.type)) return undefined;
  return { ...JSON.parse(toEntry(record).envelope), target, chain, seq };
}

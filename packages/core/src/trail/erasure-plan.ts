import type { StoredEntry } from "../format/entry.ts";
import { principalOf } from "../ports/matching.ts";
import { type Fault, type Named, readLeniently } from "../ports/removal-check.ts";
import { personalParts } from "../ports/subject.ts";
import { idPrefixAt } from "../record/id.ts";
import type { AuditRecord, ErasablePart } from "../record/record.ts";
import type { Amender } from "./amender.ts";
import { readEntry, scanPages } from "./pages.ts";
import { type CheckedSubject, SUBJECT_KINDS, selectionsOf } from "./subject.ts";
import type { Trail } from "./trail.ts";

/** An older request that is not in the store was pruned or lost, and needs no tombstone. */
const OPEN_AT_MOST_MS = 7 * 24 * 3_600_000;

export interface ErasureScope extends CheckedSubject {
  parts: readonly ErasablePart[];
}

/** A record with parts to erase. */
export interface Mark {
  chain: string;
  seq: number;
  parts: ErasablePart[];
  /** The subject acted in it, for themselves or for another. */
  acted: boolean;
  size: number;
  /** A request that only its event ties to the subject. It is erased first, or a second run could not find it. */
  isParent?: boolean;
  /** It fails its check, which was acknowledged. */
  isDamaged: boolean;
}

/** Judges the records that name one subject. */
export class ErasurePlan {
  /** By chain and `seq`, like the three below. */
  readonly marks: Map<string, Mark> = new Map();
  readonly held: Set<string> = new Set();
  readonly failed: Map<string, Fault & { chain: string; seq: number }> = new Map();
  readonly anchors: Set<string> = new Set();
  /** The ids of the requests whose events have the subject as a target. */
  readonly parents: Set<string> = new Set();
  /** Those of them that are not stored, and began lately enough to be open still. */
  readonly openRequests: Set<string> = new Set();
  hasRetiredKey: boolean = false;
  readonly #trail: Trail;
  readonly #scope: ErasureScope;
  readonly #amender: Amender;

  constructor(trail: Trail, scope: ErasureScope, amender: Amender) {
    this.#trail = trail;
    this.#scope = scope;
    this.#amender = amender;
  }

  async search(signal: AbortSignal | undefined): Promise<this> {
    const { reader } = this.#trail;
    for (const { chain, first_seq, last_seq } of await reader.chains()) {
      for (const selection of selectionsOf(this.#trail, this.#scope, SUBJECT_KINDS)) {
        const request = { chain, after: first_seq - 1, through: last_seq, selection, check: true };
        for await (const { result } of scanPages(reader, request, { name: "entries" }, signal)) {
          for (const entry of result.entries) await this.#consider(entry);
        }
      }
      for (const range of this.#amender.damaged.rangesIn(chain)) {
        for await (const { result } of scanPages(
          reader,
          { ...range, check: true },
          { name: "entries" },
          signal,
        )) {
          for (const entry of result.entries)
            if (this.partsOf(readLeniently(entry)).length > 0) await this.#consider(entry);
        }
      }
    }
    return this;
  }

  /** Also for a record that waits in a journal, where an event comes before its request. */
  partsOf(record: Named): ErasablePart[] {
    const { id, tenant_id, parts } = this.#scope;
    const { subjectTypes } = this.#trail;
    const isSubject = (other: string, type?: string): boolean =>
      other === id &&
      (tenant_id ?? record.tenant_id) === record.tenant_id &&
      (!type || subjectTypes.includes(type));
    if (record.parent_id && personalParts({}, record, isSubject).length > 0)
      this.parents.add(record.parent_id);
    const own = personalParts(
      { principal_id: principalOf(record, record), via: record.via },
      record,
      isSubject,
    );
    return parts.filter((part) => own.includes(part) || (part === "content" && this.parents.has(record.id)));
  }

  async #consider(entry: StoredEntry): Promise<void> {
    const record = readLeniently(entry);
    if (!this.#mark(entry, record)?.parts.includes("content")) return;
    if (!record.parent_id || !this.parents.has(record.parent_id)) return;
    const { reader } = this.#trail;
    const [parent] = await reader.query({ id: record.parent_id, kind: ["request"] }, { limit: 1 });
    if (!parent) {
      if (record.parent_id > idPrefixAt(Date.now() - OPEN_AT_MOST_MS))
        this.openRequests.add(record.parent_id);
      return;
    }
    const stored = await readEntry(reader, parent.chain, parent.seq);
    const mark = stored && this.#mark(stored, readLeniently(stored));
    if (mark) mark.isParent = true;
    if (this.held.has(placeOf(parent))) {
      // The event stays too, so that an erasure after the release can still find the request.
      this.marks.delete(placeOf(entry));
      this.held.add(placeOf(entry));
    }
  }

  #mark(entry: StoredEntry, record: AuditRecord): Mark | undefined {
    const { check, damaged } = this.#amender;
    const { chain, seq } = entry;
    const place = placeOf(entry);
    const acted = [principalOf(record, record), record.via?.id].includes(this.#scope.id);
    if (record.execution?.step === "anchor" && principalOf(record, record) === this.#scope.id)
      this.anchors.add(place);
    const fault = check.findFault(entry);
    if (fault && !damaged.reasonFor(entry)) {
      this.failed.set(place, { ...fault, chain, seq });
      return undefined;
    }
    const parts = this.partsOf(record).filter((part) => entry[part] !== null);
    if (parts.length === 0) return undefined;
    if (check.isHeld(record)) {
      this.held.add(place);
      return undefined;
    }
    this.hasRetiredKey ||= check.settings.retired.includes(entry.key_id ?? "");
    const size = (entry.actor?.length ?? 0) + (entry.content?.length ?? 0);
    const mark = { ...this.marks.get(place), chain, seq, parts, acted, size, isDamaged: fault !== undefined };
    this.marks.set(place, mark);
    return mark;
  }
}

function placeOf({ chain, seq }: { chain: string; seq: number }): string {
  return `${seq} ${chain}`;
}

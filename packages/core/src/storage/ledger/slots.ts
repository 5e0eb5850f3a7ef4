import { randomBytes, randomInt } from "node:crypto";
import { chainSlot } from "../../format/chains.ts";
import { readRecord } from "../../format/entry.ts";
import type { ChainEnd } from "../../ports/database.ts";
import { timeOfId } from "../../record/id.ts";

const IDLE_MS = 60_000;
/** Each lost race costs a few round trips, during which gated requests wait. */
const MAX_BUSY_TRIES = 2;

interface Candidate {
  slot: string;
  writtenAt: number;
  hasStopped: boolean;
  /** A process of 0.1.0 may still be writing there. */
  isFormat1: boolean;
}

function candidatesOf(ends: readonly ChainEnd[]): Candidate[] {
  const bySlot = new Map<string, Candidate>();
  for (const { entry } of ends) {
    const { v, action } = readRecord(entry);
    const slot = chainSlot(entry.chain);
    const other = bySlot.get(slot);
    bySlot.set(slot, {
      slot,
      writtenAt: Math.max(timeOfId(String(entry.id)) || 0, other?.writtenAt ?? 0),
      hasStopped: action === "audit.stopped" || other?.hasStopped === true,
      isFormat1: v === 1 || other?.isFormat1 === true,
    });
  }
  return [...bySlot.values()];
}

/** Processes that were killed together start together, and must not all try the same slot. */
function longestSilent(candidates: Candidate[]): Candidate[] {
  const now = Date.now();
  const silenceOf = ({ writtenAt }: Candidate): number => Math.abs(now - writtenAt);
  const longest = Math.max(...candidates.map(silenceOf));
  return candidates.filter((candidate) => silenceOf(candidate) >= longest / 2);
}

/**
 * Chooses the pair of chains that a writer extends. Nothing is reserved: two writers in one slot meet at the unique
 * number of its next record, and the loser comes here again. A slot that looks busy may be a killed process's, so a
 * new writer tries one of those before it adds a slot. That keeps the number of slots near the most processes that
 * ever ran at once. A writer that is pushed out never pushes out another.
 */
export class SlotChooser {
  /** When another writer last beat this one there. */
  readonly #lostAt: Map<string, number> = new Map();
  /** The time of each slot's last record at this writer's first look. One that differs has a living writer. */
  #firstSeen: Map<string, number> | undefined;
  #busyTries: number = 0;

  choose(ends: readonly ChainEnd[], lost: string | undefined): string {
    const now = performance.now();
    if (lost !== undefined) this.#lostAt.set(lost, now);
    const all = candidatesOf(ends);
    this.#firstSeen ??= new Map(all.map(({ slot, writtenAt }) => [slot, writtenAt]));
    const open = all.filter(
      ({ slot, isFormat1 }) => !isFormat1 && now - (this.#lostAt.get(slot) ?? -IDLE_MS) >= IDLE_MS,
    );
    const free = open.filter(
      ({ hasStopped, writtenAt }) => hasStopped || Math.abs(Date.now() - writtenAt) > IDLE_MS,
    );
    const busy = longestSilent(
      open.filter(({ slot, writtenAt }) => this.#firstSeen?.get(slot) === writtenAt),
    );
    const mayTryBusy = ++this.#busyTries <= MAX_BUSY_TRIES;
    const choices = free.length > 0 ? free : mayTryBusy ? busy : [];
    if (choices.length > 0) return (choices[randomInt(choices.length)] as Candidate).slot;
    return all.some(({ slot }) => slot === "") ? randomBytes(3).toString("hex") : "";
  }

  /** A commit in the chosen slot has succeeded. */
  confirm(): void {
    this.#busyTries = MAX_BUSY_TRIES;
  }
}

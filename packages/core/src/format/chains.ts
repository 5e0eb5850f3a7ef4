import { randomBytes } from "node:crypto";

/** A store's one chain of erasures, removals, holds and the like. Nothing is ever removed from it. */
export const CONTROL_CHAIN = "control:";

export type ChainType = "trail" | "execution" | "run" | "control";

function chainName(type: ChainType, instance: string, slot: string): string {
  return `${type}${slot && `.${slot}`}:${instance}`;
}

/** Requests and events. Each writer of an instance has a slot of its own, and the first slot has no name. */
export function trailChain(instance: string, slot: string = ""): string {
  return chainName("trail", instance, slot);
}

/** The steps of executions. */
export function executionChain(instance: string, slot: string = ""): string {
  return chainName("execution", instance, slot);
}

/** What one run of a process sent to a write-only sink. Such a run counts as a store of its own. */
export function runChain(instance: string, storeId: string): string {
  return `run:${instance}:${storeId.slice(0, 16)}`;
}

/** A `ChainType`, unless the name was forged. */
export function chainType(chain: string): string {
  return chain.slice(0, chain.search(/[.:]/));
}

export function chainSlot(chain: string): string {
  return chain.slice(chainType(chain).length + 1, chain.indexOf(":"));
}

/** Of a trail or execution chain. */
export function chainInstance(chain: string): string {
  return chain.slice(chain.indexOf(":") + 1);
}

/** It stands as the `prev_hash` of each chain's first record. */
export function newStoreId(): string {
  return randomBytes(32).toString("hex");
}

export interface Head {
  chain: string;
  seq: number;
  hash: string;
}

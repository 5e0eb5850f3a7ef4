import { randomBytes } from "node:crypto";

/** Requests, events and the system records about them. */
export function trailChain(instance: string): string {
  return `trail:${instance}`;
}

/** Never pruned or erased. */
export function executionChain(instance: string): string {
  return `execution:${instance}`;
}

/** What one run of a process sent to a write-only sink. Such a run counts as a store of its own. */
export function runChain(instance: string, storeId: string): string {
  return `run:${instance}:${storeId.slice(0, 16)}`;
}

export function chainType(chain: string): string {
  return chain.slice(0, chain.indexOf(":"));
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

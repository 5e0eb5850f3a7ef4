import type { Columns } from "./columns.ts";

/** Where an object or a list stands. */
export interface Place {
  /** The name of the nearest field above it. */
  name: string | undefined;
  inSecret: boolean;
  inList: boolean;
  /** Of the table whose row or rows it is. */
  columns: Columns | undefined;
  /** Of which it is the arguments. */
  program: string | undefined;
}

export function placeUnder(name: string | undefined, inSecret: boolean): Place {
  return { name, inSecret, inList: false, columns: undefined, program: undefined };
}

export const TOP: Place = placeUnder(undefined, false);

/** Whether `ofField` keeps every field here whose key is ordinary. */
export function isOrdinaryPlace({ name, inSecret, columns }: Place): boolean {
  return !inSecret && !columns?.keys && name !== "query" && name !== "headers" && name !== "session";
}

import type { Columns } from "./columns.ts";
import type { Fields } from "./plain.ts";

/** Where an object or a list stands. */
export interface Place {
  /** The name of the nearest field above it. */
  name: string | undefined;
  /** The object that has that field. */
  holder: Fields | undefined;
  inSecret: boolean;
  inList: boolean;
  /** Of the table whose row or rows it is. */
  columns: Columns | undefined;
  /** Of which it is the arguments. */
  program: string | undefined;
}

export function placeUnder(name: string | undefined, inSecret: boolean, holder?: Fields): Place {
  return { name, holder, inSecret, inList: false, columns: undefined, program: undefined };
}

export const TOP: Place = placeUnder(undefined, false);

/** Whether `ofField` keeps every field here whose key is ordinary. */
export function isOrdinaryPlace({ name, inSecret, columns }: Place): boolean {
  return !inSecret && !columns?.keys && name !== "query" && name !== "headers" && name !== "session";
}

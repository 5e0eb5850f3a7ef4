import { hash } from "node:crypto";
import { isNamed } from "../../ports/matching.ts";
import type { Envelope } from "../../record/record.ts";
import type { ColumnType } from "./driver.ts";

const MAX_CACHED = 5000;

/** The values of an envelope that many records share. They are stored once, and a row holds their number. */
export type Shape = Pick<
  Envelope,
  | "action"
  | "erased"
  | "error"
  | "instance_id"
  | "kind"
  | "method"
  | "outcome"
  | "route"
  | "sampling_rate"
  | "severity"
  | "status"
  | "v"
>;

/** The members that queries filter on, each as JSON, which a database stores without altering it. */
export const SHAPE_FILTERS = ["kind", "action", "outcome", "method", "route", "status"] as const;

export interface ShapeRow extends Record<(typeof SHAPE_FILTERS)[number], string | null> {
  id: number;
  fields: string;
  named: number;
}

export const SHAPE_COLUMNS: Readonly<Record<keyof ShapeRow, ColumnType>> = {
  id: "int64",
  fields: "text",
  named: "int32",
  kind: "text",
  action: "text",
  outcome: "text",
  method: "text",
  route: "text",
  status: "text",
};

export function jsonOrNull(value: unknown): string | null {
  return value === undefined ? null : JSON.stringify(value);
}

export function shapeRow(id: number, fields: string): ShapeRow {
  const shape: Shape = JSON.parse(fields);
  const filters = SHAPE_FILTERS.map((name) => [name, jsonOrNull(shape[name])]);
  return { id, fields, named: Number(isNamed(shape)), ...Object.fromEntries(filters) };
}

/**
 * Numbers shapes by their content, so that writers need not agree on anything and a failover can undo nothing.
 * The store's salt keeps a caller from making two shapes with one number.
 */
export class ShapeNumbers {
  readonly #salt: string;
  readonly #rows: Map<string, ShapeRow> = new Map();

  constructor(salt: string) {
    this.#salt = salt;
  }

  /** A `variant` gives the same shape another number. */
  rowOf(envelope: Envelope, variant: string = ""): ShapeRow {
    const {
      action,
      erased,
      error,
      instance_id,
      kind,
      method,
      outcome,
      route,
      sampling_rate,
      severity,
      status,
      v,
    } = envelope;
    const shape: Shape = {
      action,
      erased,
      error,
      instance_id,
      kind,
      method,
      outcome,
      route,
      sampling_rate,
      severity,
      status,
      v,
    };
    const fields = JSON.stringify(shape);
    let row = this.#rows.get(fields + variant);
    if (!row) {
      if (this.#rows.size >= MAX_CACHED) this.#rows.clear();
      const digest = hash("sha256", this.#salt + fields + variant, "buffer");
      row = shapeRow(Number(digest.readBigUInt64BE() >> 11n), fields);
      this.#rows.set(fields + variant, row);
    }
    return row;
  }
}

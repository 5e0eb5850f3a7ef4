import type { AuditRecord, Filter } from "@sealtrail/core";
import { COUNTABLE, type Countable, invalidInput, type Scope, targetsOf } from "@sealtrail/core/internal";
import type { TopValue } from "./protocol.ts";
import { readFilter } from "./selection.ts";

const MAX_VALUES = 20;

interface Naming {
  filter(value: TopValue): Filter;
  name(record: AuditRecord, value: TopValue): string | undefined;
}

const NAMINGS: Partial<Record<Countable, Naming>> = {
  principal_id: { filter: ({ value }) => ({ principal_id: value }), name: (record) => record.principal_name },
  via_id: { filter: ({ value }) => ({ via_id: value }), name: (record) => record.via?.name },
  target: {
    filter: ({ type, value }) => ({ target: { type, id: value } }),
    name: (record, { type, value }) =>
      targetsOf(record).find((one) => one.type === type && one.id === value)?.name,
  },
};

/** The most frequent values of `field` among the records that match, with names for those that are ids. */
export async function topValues(scope: Scope, params: URLSearchParams): Promise<TopValue[]> {
  const field = COUNTABLE.find((one) => one === params.get("field"));
  if (!field) throw invalidInput(`Invalid filter. field: expected one of ${COUNTABLE.join(", ")}.`);
  const values: TopValue[] = await scope.countValues(readFilter(params, ["field"]), field, MAX_VALUES);
  const naming = NAMINGS[field];
  if (!naming) return values;
  for (const value of values) {
    const { records } = await scope.query({ ...naming.filter(value), limit: 5 });
    value.name = records.map((record) => naming.name(record, value)).find(Boolean);
  }
  return values;
}

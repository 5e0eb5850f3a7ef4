import { type ParsedParts, parseParts } from "../format/entry.ts";
import { STEP_ACTIONS } from "../record/execution-state.ts";
import { findEditedColumn, ROW_FIELDS, type Row } from "../storage/sql/row.ts";
import { type Inspected, Inspector, type InspectorSettings } from "./inspect.ts";

// Some drivers end a text at a NUL, as substr does. It then reads as before, but no query matches it.
const FILTERED = `concat(id, kind, action, outcome, tenant_id, route, audit_ref, parent_id, principal_id,
  request_id, target_type, target_id)`;
export const INSPECTED_FIELDS = `${ROW_FIELDS}, CASE WHEN substr(${FILTERED}, 1) <> ${FILTERED} THEN 1 END AS has_nul`;

type InspectedRow = Row & { has_nul: 1 | null };

export interface InspectedPage {
  records: Inspected[];
  anchors: number;
}

export function rowInspector(settings: InspectorSettings): (rows: InspectedRow[]) => InspectedPage {
  const inspector = Inspector.from(settings);
  return (rows) => ({
    records: inspector.condense(rows.map((row) => inspectRow(inspector, row))),
    anchors: rows.filter(({ action }) => action === STEP_ACTIONS.anchor).length,
  });
}

function inspectRow(inspector: Inspector, row: InspectedRow): Inspected {
  let parts: ParsedParts | undefined;
  let edit: string | undefined = "holds texts that are no record";
  try {
    parts = parseParts(row);
    const column = findEditedColumn(row, parts);
    edit = column && `has a column ${column} that its seal contradicts`;
  } catch {
    // Their seal says so, unless they were rehashed and there is no key.
  }
  edit ??= row.has_nul ? "has a NUL in a column that queries filter on" : undefined;
  return inspector.inspect(row, parts?.envelope?.kind, edit);
}

import { chainInstance, chainType, executionChain } from "../../format/chains.ts";
import type { Execution } from "../../record/execution.ts";
import { applyStep, STEP_ACTIONS } from "../../record/execution-state.ts";
import type { Envelope } from "../../record/record.ts";
import { columnText, type Row } from "./row.ts";
import { listChains, placeholders, type View } from "./scan.ts";

const REFS_PER_QUERY = 1000;

/** An execution's state is kept nowhere but in its sealed steps, so there is no copy to disagree with them. */
async function foldSteps(
  { all, tables }: View,
  instance: string,
  refs: string[],
): Promise<Map<string, Execution>> {
  const executions = new Map<string, Execution>();
  for (let start = 0; start < refs.length; start += REFS_PER_QUERY) {
    const some = refs.slice(start, start + REFS_PER_QUERY);
    // Filtered and ordered here, so that no planner prefers the index of the whole chain.
    const rows = await all<Pick<Row, "chain" | "seq" | "envelope">>(
      `SELECT chain, seq, envelope FROM ${tables.entries} WHERE audit_ref IN (${placeholders(some)})`,
      some,
    );
    for (const row of rows
      .filter(({ chain }) => chain === executionChain(instance))
      .sort((a, b) => a.seq - b.seq)) {
      const { audit_ref, execution: payload }: Envelope = JSON.parse(row.envelope);
      if (!audit_ref || !payload) continue;
      const execution = applyStep({ instance, audit_ref }, executions.get(audit_ref), payload);
      if (execution) executions.set(audit_ref, execution);
    }
  }
  return executions;
}

export function loadExecutions(
  view: View,
  instance: string,
  refs: string[],
): Promise<Map<string, Execution>> {
  return foldSteps(view, instance, refs.map(columnText));
}

/** Oldest first within each instance. */
export async function listIncomplete(view: View, onlyInstance?: string): Promise<Execution[]> {
  const instances = onlyInstance
    ? [onlyInstance]
    : (await listChains(view)).filter((chain) => chainType(chain) === "execution").map(chainInstance);
  const rows = await view.all<{ audit_ref: string; chain: string }>(
    `SELECT audit_ref, chain FROM ${view.tables.entries} WHERE audit_ref IS NOT NULL GROUP BY audit_ref, chain
     HAVING count(*) FILTER (WHERE action = '${STEP_ACTIONS.anchor}') >
            count(*) FILTER (WHERE action = '${STEP_ACTIONS.final}')`,
  );
  const found: Execution[][] = [];
  for (const instance of instances) {
    const refs = rows
      .filter(({ chain }) => chain === executionChain(instance))
      .map(({ audit_ref }) => audit_ref);
    found.push([...(await foldSteps(view, instance, refs)).values()]);
  }
  return found.flat();
}

export async function countAnchors({ all, tables }: View, chain: string): Promise<number> {
  const [row] = await all<{ anchors: number }>(`SELECT anchors FROM ${tables.chains} WHERE chain = ?`, [
    chain,
  ]);
  return row?.anchors ?? 0;
}

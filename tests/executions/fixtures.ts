import { randomUUID } from "node:crypto";
import { vi } from "vitest";

export const READ = { principal_ref: "user-1", operation_id: "payout.get", access: "read" };
export const WRITE = { principal_ref: "user-1", operation_id: "payout.create", access: "write" };
export const DESCRIBE = { principal_ref: "user-1", activity: "describe" };

export const observation = (fields = {}) => ({ observation_id: randomUUID(), outcome: "success", ...fields });
export const prepared = (id = "attempt-1", fields = {}) => ({ id, instance: "default", ...fields });
export const fakeAttempt = (prepare = () => prepared()) => ({ prepare: vi.fn(prepare), abort: vi.fn() });
export const recordOf = async (service, ref) => (await service.executions.resolve(ref)).record;
export const refusalOf = (work) =>
  work.then(
    () => Promise.reject(new Error("It was not refused.")),
    (error) => error,
  );

/** The stored steps, oldest first. */
export async function stepsOf(service) {
  const { records } = await service.query({ kind: "execution", limit: 1000 });
  return records.sort((a, b) => a.seq - b.seq).map(({ execution }) => execution.step);
}

/** Applies a fault only to the commits that carry the named step. */
export const onStep = (step, fault) => (batch, commit) =>
  batch.steps.some(({ draft }) => draft.includes(`"step":"${step}"`)) ? fault(batch, commit) : undefined;

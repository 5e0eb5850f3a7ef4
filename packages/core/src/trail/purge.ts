import * as z from "zod/mini";
import { parseInput } from "../base/input.ts";
import { identitySchema, LATEST_TIME } from "../ports/filter.ts";
import { newStamp } from "../record/id.ts";
import type { IdLike } from "../record/identity.ts";
import { ERASABLE_PARTS } from "../record/record.ts";
import type { Amender } from "./amender.ts";
import { clearJournals, type JournalEraser } from "./erasure.ts";
import { heldError } from "./holds.ts";
import { type OrderRequest, orderShape, withoutIds } from "./order.ts";
import type { Progress } from "./preconditions.ts";
import { type Kept, type Removal, removeExpired } from "./removal.ts";
import { SUBJECT_KINDS } from "./subject.ts";
import type { Trail } from "./trail.ts";

export interface PurgeRequest extends OrderRequest, Progress {}

export interface Purge {
  purged: number;
  /** Absent if none of the tenant's records is left. */
  kept?: Kept;
  /** Records in journals that could not be reached, if there are any. */
  left_in_journals?: number;
}

const purgeSchema = z.strictObject({
  ...orderShape,
  tenant_id: identitySchema,
  signal: z.optional(z.instanceof(AbortSignal)),
  onProgress: z.optional(z.unknown()),
});

/** Removes a tenant's records from every instance, whether or not they were forwarded. */
export async function purgeTenant(
  trail: Trail,
  tenant: IdLike,
  request: PurgeRequest,
  eraseFromJournals?: JournalEraser,
): Promise<Purge> {
  const { tenant_id, dryRun, signal, ...given } = parseInput("purge", purgeSchema, {
    ...request,
    tenant_id: tenant,
  });
  const beforeId = newStamp().id;
  let latest: Amender | undefined;
  const remove = (): Promise<Removal> =>
    removeExpired(trail, "purged", {
      rules: [{ match: { tenant_id, kind: SUBJECT_KINDS }, before: LATEST_TIME }],
      order: withoutIds(given, [tenant_id]),
      isPurge: true,
      dryRun,
      signal,
      onProgress: request.onProgress,
      async prepare(amender, preconditions) {
        // Journals and late records lose their parts even if the store has nothing to remove.
        if (!latest && !dryRun && amender.check.settings.sealed) await preconditions.requireNoLoss();
        latest = amender;
        if (amender.check.holdsOn("tenant_id", tenant_id).length === 0) return;
        throw heldError(
          "The tenant is under a legal hold, which stops the purge. `sealtrail holds` lists the holds.",
        );
      },
    });
  const first = await remove();
  if (dryRun || !latest) return { purged: first.removed, ...(first.kept && { kept: first.kept }) };

  // A tombstone knows of no holds, and would take the parts of a late record that is under one.
  if (!first.kept?.held)
    await trail.ledger.markErased({ tenant_id, targetTypes: [], parts: ERASABLE_PARTS }, beforeId);
  const journals = await clearJournals(eraseFromJournals, latest, beforeId, (record) =>
    record.tenant_id === tenant_id ? ERASABLE_PARTS : [],
  );
  // For what was stored during the first walk, before the tombstone.
  const { removed, kept } = await remove();
  await trail.ledger.scrub();
  if (!kept?.held) return { purged: first.removed + removed, ...(kept && { kept }), ...journals };
  throw heldError(
    `The tenant's records are purged, but for ${kept.held} that a person's legal hold keeps. Purge again once it is released.`,
  );
}

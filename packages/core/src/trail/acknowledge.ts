import * as z from "zod/mini";
import { invalidInput, writeFailed } from "../base/errors.ts";
import { parseInput } from "../base/input.ts";
import { CONTROL_CHAIN } from "../format/chains.ts";
import { readPublicKey } from "../format/checkpoint.ts";
import type { OutboxSource } from "../ports/outbox.ts";
import type { Order, TreeHead } from "../record/control.ts";
import { systemDraft } from "../record/draft.ts";
import { MAX_ACKNOWLEDGED } from "../verify/findings.ts";
import type { Finding } from "../verify/problems.ts";
import type { Problem } from "../verify/report.ts";
import type { ToolOptions } from "../verify/verifier.ts";
import { walkTrees } from "./heads.ts";
import { renewHolds } from "./holds.ts";
import { CONTROL_INSTANCE, type OrderRequest, orderShape } from "./order.ts";
import { refusal } from "./refusal.ts";
import type { Trail } from "./trail.ts";
import { isSealed, readControl, walkStore } from "./verify-store.ts";

const FINDINGS_PER_RECORD = 250;
/** These say that the store or the checkpoint is the wrong one, which no acknowledgement mends. */
const NEVER_ACKNOWLEDGED: readonly Problem["reason"][] = ["wrong_store", "nothing_checked"];
const LOSSES: readonly Problem["reason"][] = ["break", "cut_off", "rolled_back", "chain_removed"];
const HOLDS_MAY_BE_MISSING =
  "Legal holds may be missing: those placed during the lost time are gone, and so are its erasures and purges. " +
  "Check `sealtrail holds` and place them again before anything is pruned or erased. Then repeat those orders.";

export interface Acknowledgement {
  /** What was acknowledged. Nothing is recorded if there is nothing. */
  problems: Problem[];
  problem_count: number;
  /** Present if records were lost: what to do about the holds that may have gone with them. */
  warning?: string;
}

export interface AcknowledgementPlan extends Acknowledgement {
  /** Records exactly these findings, whatever has happened since. */
  record(order: Order): Promise<void>;
}

export interface KeyRetirement {
  key_id: string;
  /** False if it was retired before. */
  retired_now: boolean;
}

const orderSchema = z.strictObject(orderShape);
type Evidence = Omit<ToolOptions, "publicKey">;

function mayHideHold({ chain, reason }: Finding): boolean {
  return LOSSES.includes(reason) || chain === CONTROL_CHAIN;
}

async function recordFindings(
  trail: Trail,
  { by, reason }: Order,
  all: readonly Finding[],
  heads: TreeHead[],
): Promise<void> {
  const warning = all.some(mayHideHold) && { holds_may_be_missing: true };
  for (let start = 0; start < all.length; start += FINDINGS_PER_RECORD) {
    const findings = all
      .slice(start, start + FINDINGS_PER_RECORD)
      .map(({ chain, seq, through, reason, mark }) => ({ chain, seq, through, reason, mark }));
    const facts = { by, reason, findings, heads: start === 0 ? heads : [], ...warning };
    await trail.ledger.amend({ draft: systemDraft(CONTROL_INSTANCE, "audit.acknowledged", facts) });
  }
}

/** Verifies the whole store. A head that is lost shows, and can be acknowledged, only with its checkpoint. */
export async function planAcknowledgement(
  trail: Trail,
  options: Evidence = {},
): Promise<AcknowledgementPlan> {
  const refuse = (why: string): Error =>
    writeFailed(`Nothing was acknowledged. ${why}`, { reason: "not_acknowledged" });
  if (!(await isSealed(trail))) throw refuse("The store has no seals, so it never verifies.");
  const { verifier, conclusion, chains, save } = await walkTrees(trail, { options });
  const { problems, problem_count } = conclusion.report;
  const { open } = verifier.findings;
  const wrong = problems.find(({ reason }) => NEVER_ACKNOWLEDGED.includes(reason));
  if (wrong) throw refuse(wrong.message);
  if (!open)
    throw refuse(
      `There are more than ${MAX_ACKNOWLEDGED} findings. Keep this store as evidence, and start a new one.`,
    );

  const record = async (given: Order): Promise<void> => {
    const order = parseInput("order", orderSchema, given);
    if (problem_count === 0) return;
    await recordFindings(
      trail,
      order,
      open,
      chains.map(({ head }) => head),
    );
    await save((await readControl(trail)).records);
  };
  return {
    problems,
    problem_count,
    ...(open.some(mayHideHold) && { warning: HOLDS_MAY_BE_MISSING }),
    record,
  };
}

/**
 * A damaged record that is erased or purged is no longer as it was acknowledged. This carries the acknowledgement
 * over to what is now found at those records, and to nothing else.
 */
export async function acknowledgeAgain(
  trail: Trail,
  order: Order,
  changed: readonly { chain: string; seq: number }[],
): Promise<void> {
  if (changed.length === 0) return;
  const places = new Set(changed.map(({ chain, seq }) => `${seq} ${chain}`));
  const { verifier } = await walkStore(trail, {});
  // A record whose hash was edited no longer excuses the link to the next, once it is gone.
  const isAtOne = ({ chain, seq, through, reason }: Finding): boolean =>
    seq === through &&
    (places.has(`${seq} ${chain}`) || (reason === "broken_link" && places.has(`${seq - 1} ${chain}`)));
  const findings = (verifier.findings.open ?? []).filter((one) => isAtOne(one) && !mayHideHold(one));
  await recordFindings(trail, order, findings, []);
}

export async function acknowledge(
  trail: Trail,
  request: OrderRequest,
  options?: Evidence,
): Promise<Acknowledgement> {
  const { dryRun, ...order } = parseInput("order", orderSchema, request);
  const { record, ...found } = await planAcknowledgement(trail, options);
  if (!dryRun) await record(order);
  return found;
}

/** Verifies everything anew, since the key may have leaked and so may have vouched for the trees that are kept. */
async function verifiedHeads(trail: Trail): Promise<{ heads: TreeHead[]; save?(): Promise<void> }> {
  if (!(await isSealed(trail))) return { heads: [] };
  const { conclusion, chains, save } = await walkTrees(trail, {});
  const problem = conclusion.report.problems.find(({ reason }) => reason !== "nothing_checked");
  if (problem)
    throw refusal(
      `The key was not retired, because the trail does not verify. ${problem.message}`,
      problem.reason,
    );
  return { heads: chains.map(({ head }) => head), save };
}

/** From then on the key seals nothing that verifies, and what it sealed before verifies without it. */
export async function retireKey(
  trail: Trail,
  keyId: string,
  request: OrderRequest,
  { generated, outbox }: { generated?: true; outbox?: Pick<OutboxSource, "countWaiting"> | undefined } = {},
): Promise<KeyRetirement> {
  const { dryRun, ...order } = parseInput("order", orderSchema, request);
  const key_id = parseInput(
    "key id",
    z
      .string()
      .check(z.trim(), z.toLowerCase(), z.regex(/^[0-9a-f]{16}$/, "expected the 16 hex digits of a key_id")),
    keyId,
  );
  const keys = trail.keys();
  const key = keys.find(key_id);
  if (key === keys.current)
    throw invalidInput(`The key ${key_id} is the current one. Rotate to a new key first.`);
  if ((await readControl(trail)).retired.has(key_id)) return { key_id, retired_now: false };
  if (!key) {
    const known =
      keys.all
        .slice(1)
        .map(({ id }) => id)
        .join(", ") || "none";
    throw invalidInput(
      `The key ${key_id} is not among the previous keys (${known}). It is needed once more, to check what it sealed.`,
    );
  }
  const waiting = await outbox?.countWaiting(trail, key_id);
  if (waiting) {
    throw invalidInput(
      `The key ${key_id} was not retired, because events wait under it in the outbox (${waiting}). Let a service of their instance seal them, with that key among its previous ones.`,
      { reason: "outbox_waiting" },
    );
  }
  if (dryRun) return verifiedHeads(trail).then(() => ({ key_id, retired_now: true }));

  await renewHolds(trail, key_id);
  // Writers are stopped from using the key first, so that it seals nothing past the heads.
  const name = `key/${key_id}`;
  const before = (await trail.reader.state(name)).get(name) ?? null;
  await trail.ledger.saveState({ [`key/${keys.current.id}`]: "active", [name]: "retired" });
  const { heads, save } = await verifiedHeads(trail).catch(async (error: unknown) => {
    await trail.ledger.saveState({ [name]: before });
    throw error;
  });
  const facts = { ...order, key_id, public_key: readPublicKey(key.publicKey()), generated, heads };
  for (;;) {
    const { retired, last_seq } = await readControl(trail);
    if (retired.has(key_id)) return { key_id, retired_now: false };
    const draft = systemDraft(CONTROL_INSTANCE, "audit.key_retired", facts);
    if (await trail.ledger.amend({ draft, after: last_seq, state: { [name]: "retired" } })) break;
  }
  await save?.();
  return { key_id, retired_now: true };
}

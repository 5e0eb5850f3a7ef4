import * as z from "zod/mini";
import { type AuditError, invalidInput, writeFailed } from "../base/errors.ts";
import { parseInput } from "../base/input.ts";
import { decrypt, encrypt } from "../format/cipher.ts";
import { type Key, unknownKeyMessage } from "../format/keys.ts";
import { identitySchema } from "../ports/filter.ts";
import { type HoldKey, subjectToken } from "../ports/removal-check.ts";
import type { ControlFacts, ControlRecord, Order } from "../record/control.ts";
import { systemDraft } from "../record/draft.ts";
import type { IdLike } from "../record/identity.ts";
import { CONTROL_INSTANCE, type OrderRequest, orderShape, withoutIds } from "./order.ts";
import type { Trail } from "./trail.ts";
import { readControl } from "./verify-store.ts";

export type HoldRequest = OrderRequest & ({ tenant_id: IdLike } | { principal_id: IdLike });
export type ReleaseRequest = HoldRequest & {
  /** Which one, where there are several on the same tenant or person. */
  hold?: number;
};

export interface Hold extends Order {
  /** Its number, which is the `seq` of its `audit.held`. 0 for one that a dry run did not place. */
  hold: number;
  time: string;
  tenant_id?: string;
  principal_id?: string;
}

type HeldFacts = ControlFacts["audit.held"];
export type ActiveHold = HeldFacts & Pick<Hold, "hold" | "time">;

/** While a hold lasts, its id is kept encrypted under this name and its token, to list it and to renew it. */
const HELD_ID = "hold/";

const holdShape = {
  ...orderShape,
  tenant_id: z.optional(identitySchema),
  principal_id: z.optional(identitySchema),
};
const holdSchema = z.strictObject(holdShape);
const releaseSchema = z.strictObject({ ...holdShape, hold: z.optional(z.int().check(z.positive())) });

function subjectOf({ tenant_id, principal_id }: z.output<typeof holdSchema>): { key: HoldKey; id: string } {
  if (tenant_id && !principal_id) return { key: "tenant_id", id: tenant_id };
  if (principal_id && !tenant_id) return { key: "principal_id", id: principal_id };
  throw invalidInput("Invalid hold. Give either tenant_id or principal_id.");
}

export function heldError(message: string): AuditError {
  return writeFailed(message, { reason: "held" });
}

export function activeHolds(control: readonly ControlRecord[]): ActiveHold[] {
  const holds = new Map<number, ActiveHold>();
  for (const { action, seq, time, system } of control) {
    if (action === "audit.held") holds.set(seq, { ...system, hold: seq, time });
    if (action === "audit.released") holds.delete(system.hold);
  }
  return [...holds.values()];
}

/** Throws if it is not here: nobody could then tell what the hold covers. */
export function keyOfHold(trail: Trail, { hold, subject }: ActiveHold): Key {
  const [id = ""] = subject.split(".");
  const key = trail.keys().find(id);
  if (key) return key;
  throw writeFailed(`Hold ${hold} is ${unknownKeyMessage(id)}.`, { reason: "unknown_key" });
}

async function readHolds(trail: Trail): Promise<ActiveHold[]> {
  return activeHolds((await readControl(trail)).records);
}

async function holdsOn(trail: Trail, key: HoldKey, id: string): Promise<ActiveHold[]> {
  return (await readHolds(trail)).filter(
    (one) => one.subject === subjectToken(keyOfHold(trail, one), key, id),
  );
}

/** `undefined` if the unsealed copy was deleted or changed. The hold is in force all the same. */
async function readHeldId(trail: Trail, held: ActiveHold): Promise<string | undefined> {
  const name = HELD_ID + held.subject;
  const stored = (await trail.reader.state(name)).get(name) ?? "";
  const key = keyOfHold(trail, held).holdKey();
  try {
    return decrypt(key, name, Buffer.from(stored, "base64"));
  } catch {
    return undefined;
  }
}

function shown({ hold, time, by, reason, key }: ActiveHold, id: string | undefined): Hold {
  return { hold, time, by, reason, [key]: id };
}

async function place(trail: Trail, id: string, facts: Omit<HeldFacts, "subject">): Promise<void> {
  const { current } = trail.keys();
  const subject = subjectToken(current, facts.key, id);
  const name = HELD_ID + subject;
  await trail.ledger.amend({
    draft: systemDraft(CONTROL_INSTANCE, "audit.held", { ...facts, subject }),
    state: { [name]: encrypt(current.holdKey(), name, id).toString("base64") },
  });
}

async function lift(trail: Trail, held: ActiveHold, order: Order, all: ActiveHold[]): Promise<void> {
  const isLast = !all.some((other) => other.hold !== held.hold && other.subject === held.subject);
  await trail.ledger.amend({
    draft: systemDraft(CONTROL_INSTANCE, "audit.released", { ...order, hold: held.hold }),
    state: isLast ? { [HELD_ID + held.subject]: null } : {},
  });
}

/** The same order given twice is one hold. Another reason makes another, which is released on its own. */
export async function hold(trail: Trail, request: HoldRequest): Promise<Hold> {
  const checked = parseInput("hold", holdSchema, request);
  const { key, id } = subjectOf(checked);
  const order = withoutIds(checked, [id]);
  const target_types = key === "principal_id" ? [...trail.subjectTypes] : undefined;
  const find = async (): Promise<ActiveHold | undefined> =>
    (await holdsOn(trail, key, id)).find(
      (one) =>
        one.by === order.by && one.reason === order.reason && `${one.target_types}` === `${target_types}`,
    );
  const earlier = await find();
  if (earlier) return shown(earlier, id);
  if (checked.dryRun) return { hold: 0, time: new Date().toISOString(), ...order, [key]: id };
  await place(trail, id, { ...order, key, target_types });
  const placed = await find();
  if (!placed) throw writeFailed("The hold was released as soon as it was placed.");
  return shown(placed, id);
}

/** Gives the hold that it released. */
export async function release(trail: Trail, request: ReleaseRequest): Promise<Hold> {
  const checked = parseInput("release", releaseSchema, request);
  const { key, id } = subjectOf(checked);
  const all = await holdsOn(trail, key, id);
  const [held, another] = all.filter((one) => one.hold === (checked.hold ?? one.hold));
  const who = key === "tenant_id" ? "That tenant" : "That person";
  if (!held) {
    const which = checked.hold ? `not under hold ${checked.hold}` : "under no hold";
    throw invalidInput(`Nothing was released. ${who} is ${which}.`, { reason: "not_held" });
  }
  if (another) {
    const list = all.map((one) => `${one.hold} (${one.reason})`).join(", ");
    throw invalidInput(
      `Nothing was released. ${who} is under several holds: ${list}. Name one by its number.`,
      {
        reason: "ambiguous_hold",
      },
    );
  }
  if (!checked.dryRun) await lift(trail, held, withoutIds(checked, [id]), all);
  return shown(held, id);
}

/** Those in force, oldest first. */
export async function listHolds(trail: Trail): Promise<Hold[]> {
  return Promise.all(
    (await readHolds(trail)).map(async (held) => shown(held, await readHeldId(trail, held))),
  );
}

/** Places the holds that depend on a key anew under the current one, so that it can be retired. */
export async function renewHolds(trail: Trail, keyId: string): Promise<void> {
  const left = (await readHolds(trail)).filter(({ subject }) => subject.startsWith(`${keyId}.`));
  for (let held = left.shift(); held; held = left.shift()) {
    const { by, reason, key, target_types } = held;
    const id = await readHeldId(trail, held);
    if (id === undefined) {
      throw heldError(`Hold ${held.hold} needs the key ${keyId}. Place a new hold, and release that one.`);
    }
    const renewed = subjectToken(trail.keys().current, key, id);
    const isRenewed = (one: ActiveHold): boolean =>
      one.subject === renewed && one.by === by && one.reason === reason;
    if (!(await holdsOn(trail, key, id)).some(isRenewed))
      await place(trail, id, { by, reason, key, target_types });
    await lift(trail, held, { by, reason: `Placed anew under the key ${trail.keys().current.id}` }, left);
  }
}

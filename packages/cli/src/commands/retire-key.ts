import { retireKey } from "@sealtrail/core/internal";
import type { Command } from "commander";
import { define } from "../arguments/command.ts";
import { type OrderOptions, withOrder } from "../arguments/order.ts";
import { type OutboxOptions, outboxOf, withOutbox } from "../journals.ts";
import { withTrail } from "../store.ts";
import { type ConfirmOptions, confirm, withConfirmation } from "../terminal/confirm.ts";
import { print, printJson } from "../terminal/output.ts";

async function retire(
  options: ConfirmOptions & OutboxOptions & Required<OrderOptions>,
  keyId: string,
): Promise<void> {
  const order = { by: options.by, reason: options.reason };
  await withTrail(options, async (trail) => {
    const outbox = await outboxOf(options);
    let result = await retireKey(trail, keyId, { ...order, dryRun: true }, { outbox });
    const plan = [
      `The key ${result.key_id} will be retired. A process that still seals with it will be refused.`,
    ];
    if (result.retired_now) {
      if (!(await confirm(options, result, plan))) return;
      result = await retireKey(trail, keyId, order, { outbox });
    }
    const line = `The key ${result.key_id} ${result.retired_now ? "is" : "was already"} retired. You can take it out of SEALTRAIL_PREVIOUS_KEYS.`;
    await (options.json ? printJson([result]) : print([line]));
  });
}

export function addRetireKey(program: Command): void {
  const command = program
    .command("retire-key")
    .description("stop trusting an earlier key, and stop needing it")
    .argument("<key id>", "the key_id of its records; the key itself must be in SEALTRAIL_PREVIOUS_KEYS");
  const examples = ['sealtrail retire-key 7a48c23ac15b2321 --by ops --reason "yearly rotation"'];
  define(withConfirmation(withOrder(withOutbox(command), "required")), examples, retire);
}

import { keepCheckpoint, takeCheckpoint } from "@sealtrail/core/internal";
import { type Command, Option } from "commander";
import { define, type GlobalOptions } from "../arguments/command.ts";
import { withTrail } from "../store.ts";
import { printJson, tell } from "../terminal/output.ts";

/** Fewer records are checked again in a moment, which is not worth a write to the store. */
const WORTH_SAVING = 5000;

async function sign(options: GlobalOptions & { to?: string }): Promise<void> {
  const checkpoint = await withTrail(options, (trail) => takeCheckpoint(trail, { saveFrom: WORTH_SAVING }));
  const warning = options.to ? await keepCheckpoint(checkpoint, { to: options.to }) : undefined;
  if (warning) tell(warning);
  await printJson([checkpoint]);
}

export function addCheckpoint(program: Command): void {
  const command = program
    .command("checkpoint")
    .description("sign what every chain holds now; keep the result outside the store")
    .addOption(
      new Option("--to <place>", "also keep it in a folder or s3://bucket/prefix").env(
        "SEALTRAIL_CHECKPOINTS",
      ),
    );
  define(
    command,
    ["sealtrail checkpoint > checkpoint.json", "sealtrail checkpoint --to s3://evidence/audit"],
    sign,
  );
}

import type { Command } from "commander";
import { define } from "../arguments/command.ts";
import { withTrail } from "../store.ts";
import { printJson } from "../terminal/output.ts";

export function addCheckpoint(program: Command): void {
  const command = program
    .command("checkpoint")
    .description("sign where every chain ends now; keep the result outside the store");
  define(command, ["sealtrail checkpoint > checkpoint.json"], async (options) =>
    printJson([await withTrail(options, (trail) => trail.checkpoint())]),
  );
}

import type { Command } from "commander";
import { define } from "../arguments/command.ts";
import { withTrail } from "../store.ts";
import { printJson, write } from "../terminal/output.ts";

export function addPublicKey(program: Command): void {
  const command = program
    .command("public-key")
    .description("print the key that verifies checkpoints, as PEM");
  define(command, ["sealtrail public-key > public.pem"], async (options) => {
    const key = await withTrail(options, async (trail) => trail.keys().current);
    await (options.json
      ? printJson([{ key_id: key.id, public_key: key.publicKey() }])
      : write(key.publicKey()));
  });
}

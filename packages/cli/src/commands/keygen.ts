import { newSecret } from "@sealtrail/core/internal";
import type { Command } from "commander";
import { define } from "../arguments/command.ts";
import { print, printJson } from "../terminal/output.ts";

export function addKeygen(program: Command): void {
  const command = program.command("keygen").description("print a new secret key, and store it nowhere");
  define(command, ['export SEALTRAIL_SECRET_KEY="$(sealtrail keygen)"'], ({ json }) =>
    json ? printJson([{ secret_key: newSecret() }]) : print([newSecret()]),
  );
}

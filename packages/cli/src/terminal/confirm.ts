import { createInterface } from "node:readline";
import { invalidInput } from "@sealtrail/core/internal";
import type { Command } from "commander";
import type { GlobalOptions } from "../arguments/command.ts";
import { print, printJson, tell } from "./output.ts";

export interface ConfirmOptions extends GlobalOptions {
  yes?: boolean;
  dryRun?: boolean;
}

export function withConfirmation(command: Command): Command {
  return command.option("-y, --yes", "do not ask").option("--dry-run", "show what would be done, and stop");
}

/** Shows a plan, and says whether to carry it out. It throws unless that is agreed or this is a dry run. */
export async function confirm(options: ConfirmOptions, plan: object, lines: string[]): Promise<boolean> {
  if (options.dryRun) {
    await (options.json ? printJson([{ dry_run: true, ...plan }]) : print(lines));
    return false;
  }
  tell(...lines);
  if (options.yes) return true;
  if (!process.stdin.isTTY)
    throw invalidInput("Nothing was changed. There is no terminal to ask on: add --yes.");
  process.stderr.write('This cannot be undone. Type "yes" to go on: ');
  const input = createInterface({ input: process.stdin });
  const { value = "" } = await input[Symbol.asyncIterator]().next();
  input.close();
  if (/^y(es)?$/i.test(value.trim())) return true;
  throw invalidInput("Nothing was changed.");
}

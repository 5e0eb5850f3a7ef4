#!/usr/bin/env node
import { messageOf } from "@sealtrail/core/internal";
import { CommanderError } from "commander";
import { EXIT, exitCodeOf } from "./exit.ts";
import { createProgram } from "./program.ts";
import { OutputClosed, tell } from "./terminal/output.ts";

function fail(error: unknown): void {
  if (error instanceof OutputClosed) return;
  // Commander has printed its own message.
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.trouble;
  else {
    tell(`error: ${messageOf(error)}`);
    process.exitCode = exitCodeOf(error);
  }
}

// Node's own code for a crash is 1, which here means tampering.
process.on("uncaughtException", (error) => {
  fail(error);
  process.exit(EXIT.trouble);
});
// Each write hears of its own failure.
process.stdout.on("error", () => {});
process.stderr.on("error", () => {});

// Stands if the event loop empties before the command has ended.
function endedEarly(): void {
  process.exitCode = EXIT.trouble;
}
process.once("beforeExit", endedEarly);
createProgram()
  .parseAsync()
  .catch(fail)
  .finally(() => process.off("beforeExit", endedEarly));

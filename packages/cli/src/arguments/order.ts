import type { Command } from "commander";
import { once } from "./command.ts";

export interface OrderOptions {
  by?: string;
  reason?: string;
}

/** Both stay in the trail for good. */
export function withOrder(command: Command, need: "required" | "optional"): Command {
  const add = need === "required" ? "requiredOption" : "option";
  return command[add]("--by <who>", "who ordered it; recorded for good", once)[add](
    "--reason <text>",
    "why, such as a ticket's number; recorded for good",
    once,
  );
}

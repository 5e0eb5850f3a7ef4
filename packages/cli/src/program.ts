import { Command, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addAcknowledge } from "./commands/acknowledge.ts";
import { addCheckpoint } from "./commands/checkpoint.ts";
import { addExport } from "./commands/export.ts";
import { addForward } from "./commands/forward.ts";
import { addHold, addHolds, addRelease } from "./commands/hold.ts";
import { addIncomplete } from "./commands/incomplete.ts";
import { addKeygen } from "./commands/keygen.ts";
import { addMigrate } from "./commands/migrate.ts";
import { addPrune } from "./commands/prune.ts";
import { addPublicKey } from "./commands/public-key.ts";
import { addPurge } from "./commands/purge.ts";
import { addQuery } from "./commands/query.ts";
import { addReplay } from "./commands/replay.ts";
import { addRetireKey } from "./commands/retire-key.ts";
import { addStats } from "./commands/stats.ts";
import { addSubject } from "./commands/subject.ts";
import { addTail } from "./commands/tail.ts";
import { addVerify } from "./commands/verify.ts";
import { addView } from "./commands/view.ts";

const GROUPS: Record<string, ((program: Command) => void)[]> = {
  "Read:": [addQuery, addTail, addStats, addIncomplete, addView],
  "Prove:": [addVerify, addExport, addCheckpoint, addPublicKey],
  "Manage:": [
    addSubject,
    addPrune,
    addPurge,
    addHold,
    addRelease,
    addHolds,
    addAcknowledge,
    addRetireKey,
    addReplay,
    addForward,
    addMigrate,
    addKeygen,
  ],
};

const FOOTER = `
Environment:
  SEALTRAIL_DIR            the folder of the SQLite store (default: .audit)
  SEALTRAIL_SECRET_KEY     the key (default: secret.key beside a SQLite store)
  SEALTRAIL_PREVIOUS_KEYS  earlier keys, separated by commas

Exit codes: 0 done or intact, 1 tampering, 2 a usage or I/O error or a missing key.

Examples:
  sealtrail query --principal u_42 --since 7d
  sealtrail verify
  sealtrail help export`;

export function createProgram(): Command {
  const program = new Command("sealtrail")
    .description("Read, verify and manage a Sealtrail audit trail.")
    .version(manifest.version)
    .addOption(
      new Option("--db <path or url>", "a SQLite file, its folder, or postgres://...").env("SEALTRAIL_DB"),
    )
    .option("--schema <name>", "the PostgreSQL schema")
    .option("--json", "print JSON for programs; records go one to a line")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help for usage and examples.")
    .addHelpText("after", FOOTER)
    .exitOverride();
  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of commands) add(program);
  }
  return program.commandsGroup("Help:").helpCommand(true);
}

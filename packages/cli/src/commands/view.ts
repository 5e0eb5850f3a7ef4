import type { Command } from "commander";
import { define, wholeNumber } from "../arguments/command.ts";
import { labelOf, ownPlace, withTrail } from "../store.ts";
import { print, printJson, tell } from "../terminal/output.ts";
import { type ProofOptions, readProof, withProof } from "../verify/files.ts";

async function view(options: ProofOptions & { port?: number }): Promise<void> {
  const proof = await readProof(options, ownPlace());
  const { startViewer } = await import("../viewer/server.ts");
  await withTrail(options, async (trail) => {
    // A store that cannot be read is reported here, and not in the browser.
    await trail.reader.chains();
    const viewer = await startViewer({ trail, label: labelOf(options), port: options.port, ...proof });
    try {
      await (options.json ? printJson([{ url: viewer.url }]) : print([viewer.url]));
      tell("Open this address in a browser on this machine. Press Ctrl-C to stop.");
      // Ctrl-C ends the process at once, also during a check that SQLite cannot interrupt.
      await new Promise(() => {});
    } finally {
      await viewer.close();
    }
  });
}

export function addView(program: Command): void {
  const command = program
    .command("view")
    .description("browse the trail in a local, read-only web page")
    .option("--port <number>", "the port on this machine (default: any free one)", wholeNumber(0, 65_535));
  define(
    withProof(command),
    ["sealtrail view", "sealtrail view --port 4400 --checkpoint checkpoint.json"],
    view,
  );
}

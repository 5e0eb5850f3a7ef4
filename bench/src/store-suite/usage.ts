// Loaded before a measured program. It reports for all of the process's threads.
import { writeSync } from "node:fs";

process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));

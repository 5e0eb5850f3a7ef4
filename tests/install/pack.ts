import { cpSync, existsSync, mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkout, run } from "./run.ts";

/** A repository with the work tree's files, committed or not, and nothing installed or built. */
async function copyCheckout(source) {
  const { stdout } = await run(checkout, ["git", "ls-files", "-coz", "--exclude-standard"]);
  for (const file of stdout.split("\0")) {
    if (file && existsSync(join(checkout, file))) cpSync(join(checkout, file), join(source, file));
  }
  const git = ["git", "-c", "user.name=sealtrail", "-c", "user.email=", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], ["commit", "-qm", "Snapshot"]])
    await run(source, [...git, ...args]);
}

/** Packs once for a project's tests, as a release would. The scoped packages take a minute more. */
export default async function pack(project) {
  const work = realpathSync(mkdtempSync(join(tmpdir(), "sealtrail-install-")));
  const remove = () => rm(work, { recursive: true, force: true });
  const source = join(work, "source");
  try {
    await copyCheckout(source);
    await run(source, ["npm", "run", "setup"]);
    await run(source, ["npm", "pack"]);
    if (project.name === "scoped") await run(source, ["npm", "run", "pack:scoped"]);
  } catch (error) {
    await remove();
    throw error;
  }
  project.provide("packed", { work, source });
  return remove;
}

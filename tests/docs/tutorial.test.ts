import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, it, vi } from "vitest";
import { startProgram } from "../support/child.ts";
import { scratchFolder } from "../support/scratch.ts";
import { readPage, root } from "./pages.ts";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Links the packages that the command names, in place of a download. `sealtrail` is the build. */
function install(command, cwd) {
  for (const name of command.match(/^npm install (.*)/)[1].split(" ")) {
    const link = join(cwd, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(root, "examples/node_modules", name), link);
  }
}

async function shell(script, cwd) {
  const npx = `npx() { "${process.execPath}" "node_modules/$1/dist/cli.js" "\${@:2}"; }`;
  const env = { ...process.env, no_proxy: "127.0.0.1" };
  return (await promisify(execFile)("bash", ["-ec", `${npx}\n${script}`], { cwd, env })).stdout;
}

/** In the page's output, an ellipsis stands for any text. */
function patternOf(output) {
  const pieces = output.split("…").map((piece) => piece.trim().replace(/[^\w\s]/g, "\\$&"));
  return new RegExp(pieces.join(".*"), "s");
}

it("the tutorial's blocks, in order, lead to a customer's page and a proof", async () => {
  const cwd = scratchFolder();
  const port = await freePort();
  const [installing, app, ...steps] = readPage("docs/tutorial.md").blocks.map((block) => ({
    ...block,
    code: block.code.replaceAll("3000", port),
  }));
  install(installing.code, cwd);
  writeFileSync(join(cwd, "app.mjs"), app.code);
  expect(await startProgram("app.mjs", { cwd }).nextLine()).toBe("Listening");

  const outputs = [];
  for (const [at, { language, code }] of steps.entries()) {
    if (language !== "sh") continue;
    const printed = steps[at + 1]?.language === "text" ? steps[at + 1].code : undefined;
    const run = async () => {
      const output = await shell(code, cwd);
      if (printed) expect(output).toMatch(patternOf(printed));
      return output;
    };
    // Another process sees a record only once its batch is stored.
    outputs.push(await (code.includes("sealtrail query") ? vi.waitFor(run, { timeout: 10_000 }) : run()));
  }

  const [answers, listed, shown] = outputs;
  expect(answers).toBe("Promoted\nPromoted\nPaid\n");
  expect(listed).not.toContain("hunter2");
  expect(JSON.parse(shown).records.map(({ target }) => target.id)).toEqual(["kim"]);
  expect(readFileSync(join(cwd, "acme.ndjson"), "utf8")).not.toMatch(/globex|"lee"/);

  const signIn = await fetch(`http://127.0.0.1:${port}/sign-in/alice`, { redirect: "manual" });
  const cookie = signIn.headers.get("set-cookie").split(";")[0];
  const page = await fetch(new URL(signIn.headers.get("location"), signIn.url), { headers: { cookie } });
  expect(await page.text()).toContain("<title>Audit log</title>");
});

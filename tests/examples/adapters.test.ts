import { join } from "node:path";
import { build } from "esbuild";
import { beforeAll, expect, it, vi } from "vitest";
import { runProgram, startProgram } from "../support/child.ts";
import { scratchFolder } from "../support/scratch.ts";

const examples = join(import.meta.dirname, "../../examples");
const cli = join(examples, "../dist/cli.js");

beforeAll(() =>
  build({
    entryPoints: [join(examples, "nest/main.ts")],
    outdir: join(examples, "nest/dist"),
    bundle: true,
    packages: "external",
    format: "esm",
  }),
);

it.each([
  ["trpc.js", "/trpc/payout.create", {}, "mutation payout.create"],
  ["graphql.js", "/graphql", { query: "mutation { pay }" }, "mutation pay"],
  ["fetch.js", "/payouts", {}, "POST /payouts"],
  ["nest/dist/main.js", "/payouts", {}, "payout.create"],
])("%s records a gated call and a refused one", async (file, path, json, action) => {
  const cwd = scratchFolder();
  const origin = await startProgram(join(examples, file), { cwd, env: { PORT: "0" } }).nextLine();
  for (const authorization of ["Bearer demo-secret-1", "Bearer wrong"]) {
    const headers = { authorization, "content-type": "application/json" };
    await (await fetch(origin + path, { method: "POST", headers, body: JSON.stringify(json) })).text();
  }
  await vi.waitFor(async () => {
    const { stdout } = await runProgram(cli, { cwd, args: ["query", "--json", "--action", action] });
    const records = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(
      records.map((record) => [record.outcome, record.principal_id, "audit_ref" in record]).sort(),
    ).toEqual([
      ["denied", undefined, false],
      ["success", "u_1", true],
    ]);
  }, 30_000);
});

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { prune, toNdjson } from "sealtrail/internal";
import { expect, test } from "vitest";
import { exportOf, logMany, moment, TRAIL, trailAt } from "../evidence/trails.ts";
import { condaBin } from "../support/conda.ts";
import { scratchFolder, scratchService } from "../support/scratch.ts";

const GOPATH = "/usr/share/gocode";

test("Go's sumdb/tlog gives our roots, also after removals and a pruning", async () => {
  expect(
    existsSync(join(GOPATH, "src/golang.org/x/mod/sumdb/tlog")),
    "Install Debian's golang-golang-x-mod-dev",
  ).toBe(true);
  const { service, path } = scratchService();
  const trail = trailAt(path);
  const hashes = [];
  const heads = [];
  const moments = [];
  for (const [round, count] of [...Array(40).fill(1), 22, 1, 1, 63, 129, 700, 3000, 17_000, 1, 1].entries()) {
    await logMany(service, count, (index) => ({ action: index % 3 ? "note.added" : "note.read" }));
    for (const { chain, seq, hash } of await exportOf(trail)) if (chain === TRAIL) hashes[seq - 1] ??= hash;
    heads.push((await service.checkpoint()).heads.find(({ chain }) => chain === TRAIL));
    moments.push(await moment());
    if (round === 44 || round === 47) await prune(trail, { before: moments[round - 1] });
    if (round === 45) await prune(trail, { before: moments[round - 1], filter: { action: "note.read" } });
  }
  expect((await exportOf(trail)).find(({ chain }) => chain === TRAIL).seq).toBeGreaterThan(3000);

  const env = {
    ...process.env,
    GOPATH,
    GOCACHE: scratchFolder(),
    HOME: scratchFolder(),
    GO111MODULE: "off",
    GOTOOLCHAIN: "local",
    GOPROXY: "off",
    CGO_ENABLED: "0",
  };
  const program = fileURLToPath(new URL("tlog/main.go", import.meta.url));
  const input = toNdjson(heads.map(({ seq }) => hashes.slice(0, seq)));
  const roots = execFileSync(join(await condaBin("go-nocgo"), "go"), ["run", program], {
    env,
    input,
    encoding: "utf8",
  });
  expect(roots.trimEnd().split("\n")).toEqual(heads.map(({ root }) => root));
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { buildProgram, runProgram, startProgram } from "../support/child.ts";
import { SECRET_KEY, scratchFolder, scratchService } from "../support/scratch.ts";
import { range, until } from "../support/sinks.ts";
import { readStore } from "../support/stored.ts";
import { observation, WRITE } from "./fixtures.ts";

const envFor = (folder) => ({ SEALTRAIL_DIR: folder, SEALTRAIL_SECRET_KEY: SECRET_KEY });

test("processes that race share one capacity, one link and one final", async () => {
  const program = await buildProgram(`
    import { createAuditService } from "sealtrail";
    const { name, refs, same, other } = JSON.parse(process.argv[2]);
    const { executions } = createAuditService({ gate: { capacity: 50, timeoutMs: 30_000 } });
    const answers = [
      await executions.linkAttempt(refs[0], { id: name, instance: "default" }),
      await executions.appendFinal(refs[1], same),
      await executions.appendFinal(refs[2], other),
    ].map(({ answer }) => answer);
    let allowed = 0;
    for (let n = 0; n < 30; n++) allowed += (await executions.anchor(${JSON.stringify(WRITE)})).decision === "allow";
    console.log(JSON.stringify({ answers, allowed }));
  `);
  const folder = scratchFolder();
  const { service } = scratchService({ path: join(folder, "audit.db") });
  const refs = await Promise.all(range(3).map(() => service.executions.anchor(WRITE)));
  const same = observation();
  const ends = await Promise.all(
    ["a", "b", "c"].map((name) =>
      runProgram(program, {
        args: [JSON.stringify({ name, refs, same, other: observation() })],
        env: envFor(folder),
      }),
    ),
  );
  const results = ends.map(({ stdout }) => JSON.parse(stdout));
  expect(range(3).map((step) => results.map(({ answers }) => answers[step]).sort())).toEqual([
    ["AttemptLinkConflict", "AttemptLinkConflict", "AttemptLinked"],
    ["FinalAppended", "FinalRepeated", "FinalRepeated"],
    ["FinalAppended", "FinalConflict", "FinalConflict"],
  ]);
  expect(results.reduce((sum, { allowed }) => sum + allowed, 0)).toBe(47);
  // This process last saw that execution open.
  expect((await service.executions.appendFinal(refs[2], observation())).answer).toBe("FinalConflict");
  expect((await service.verifyChainIntegrity()).ok).toBe(true);
});

// Each request is a principal of its own, so that the handler can name itself without Sealtrail's help.
const SERVER = `
import { openSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { auditGate, auditHono } from "sealtrail/hono";
const started = openSync(process.env.SEALTRAIL_DIR + "/started", "a");
const app = new Hono();
app.use(auditHono());
app.post("/payouts/:who", (c, next) => { c.set("user", { id: c.req.param("who") }); return next(); }, auditGate(), async (c) => {
  writeSync(started, c.req.param("who") + "\\n");
  await sleep(Math.random() * 10);
  return c.json({ paid: true });
});
serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => console.log(port));
`;
const KILLS = process.env.SEALTRAIL_DRILL === "full" ? 50 : 3;

test(`a loaded server is killed ${KILLS} times`, { timeout: KILLS * 30_000 }, async () => {
  const program = await buildProgram(SERVER);
  const folder = scratchFolder();
  const completed = [];
  let sent = 0;
  for (const round of range(KILLS)) {
    const server = startProgram(program, { env: envFor(folder) });
    const port = await server.nextLine();
    const client = async () => {
      for (;;) {
        const response = await fetch(`http://127.0.0.1:${port}/payouts/${sent++}`, { method: "POST" });
        if (response.headers.get("audit-status") === "complete")
          completed.push(response.headers.get("audit-ref"));
        await response.arrayBuffer();
      }
    };
    const enough = completed.length + 64;
    const clients = Promise.allSettled(range(32).map(client));
    await until(() => expect(completed.length).toBeGreaterThan(enough));
    await sleep((round * 37) % 200);
    server.child.kill("SIGKILL");
    await Promise.all([server.ended, clients]);
  }

  const { records, verification, incomplete } = await readStore(join(folder, "audit.db"));
  const anchors = records.filter(({ action }) => action === "audit.anchor");
  const anchored = new Set(anchors.map(({ execution }) => execution.principal_ref));
  const finished = new Set(
    records.filter(({ action }) => action === "audit.final").map(({ audit_ref }) => audit_ref),
  );
  const started = readFileSync(join(folder, "started"), "utf8").trim().split("\n");
  expect(started.filter((who) => !anchored.has(who))).toEqual([]);
  expect(new Set(started).size).toBe(started.length);
  expect(completed.filter((ref) => !finished.has(ref))).toEqual([]);
  expect(incomplete.map(({ audit_ref }) => audit_ref)).toEqual(
    anchors.map(({ audit_ref }) => audit_ref).filter((ref) => !finished.has(ref)),
  );
  expect(verification.problems).toEqual([]);
  expect(verification.unstopped_runs).toHaveLength(KILLS);
  if (KILLS > 3)
    console.log(
      `${started.length} handlers ran, ${completed.length} answers were complete, ${incomplete.length} executions are incomplete.`,
    );
});

test("a checkpoint does not hide that another writer has finished an execution", async () => {
  const path = join(scratchFolder(), "audit.db");
  const { service } = scratchService({ path });
  const ref = await service.executions.anchor(WRITE);
  await scratchService({ path }).service.executions.appendFinal(ref, observation());
  await service.checkpoint();
  expect(await service.executions.appendFinal(ref, observation())).toEqual({
    ok: false,
    answer: "FinalConflict",
  });
});

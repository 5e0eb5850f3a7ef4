import { beforeAll, expect, it } from "vitest";
import { buildProgram, runProgram, startProgram } from "../support/child.ts";
import { describePostgres } from "../support/postgres.ts";
import { SECRET_KEY, scratchFolder } from "../support/scratch.ts";
import {
  actionsIn,
  eventually,
  holdTables,
  newTarget,
  PAYOUT,
  problemsOf,
  relayTo,
  serviceOn,
} from "./fixtures.ts";

const SOURCE = `
  import { createAuditService } from "sealtrail";
  import { postgresSink } from "sealtrail/postgres";
  const [target, task] = process.argv.slice(2);
  const gate = { capacity: 50, timeoutMs: 30_000 };
  const service = createAuditService({ sink: postgresSink(JSON.parse(target)), gate });
  service.log({ action: "script.ran" });
  let ran = 0;
  for (let n = 0; task === "gate" && n < 20; n++) {
    await service.execute(${JSON.stringify(PAYOUT)}, () => ran++).catch(() => {});
  }
  if (task === "close") await service.close({ timeoutMs: 200 });
  console.log(ran);
`;

describePostgres("processes on one PostgreSQL", (postgres) => {
  let program = "";
  beforeAll(async () => {
    program = await buildProgram(SOURCE);
  });
  const launch = (target, task, folder = scratchFolder()) => ({
    args: [JSON.stringify(target), task],
    env: { SEALTRAIL_SECRET_KEY: SECRET_KEY, SEALTRAIL_DIR: folder },
  });

  it("create the store together, share one capacity, and end by themselves", async () => {
    const target = newTarget(postgres);
    const ends = await Promise.all(
      Array.from({ length: 4 }, () => runProgram(program, launch(target, "gate"))),
    );
    expect(ends.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
    expect(ends.map(({ stderr }) => stderr).join("")).not.toContain("Cannot use");
    expect(ends.reduce((sum, { stdout }) => sum + Number(stdout), 0)).toBe(50);
    const service = serviceOn(target);
    expect(await actionsIn(service)).toEqual(Array(4).fill("script.ran"));
    const { ok, chains } = await service.verifyChainIntegrity();
    const steps = chains.filter(({ chain }) => chain.startsWith("execution"));
    expect({ ok, steps: steps.reduce((sum, { last_seq }) => sum + last_seq, 0) }).toEqual({
      ok: true,
      steps: 100,
    });
    expect(steps.length).toBeLessThanOrEqual(4);
  });

  it("do not hang on a locked table", async () => {
    const target = newTarget(postgres);
    const held = serviceOn(target);
    await held.flush();
    const letGo = await holdTables(target);
    held.log({ action: "waited" });
    await eventually(() => expect(held.health().error?.reason).toBe("locked"));
    await letGo();
    expect(await actionsIn(held)).toEqual(["waited"]);
  });

  it("go on beside one that lost its network in a commit", async () => {
    const target = newTarget(postgres);
    const relay = await relayTo(postgres.url);
    const cutOff = serviceOn({ ...target, connectionString: relay.url }, { outbox: false });
    await cutOff.flush();
    let isCut = false;
    relay.pass = (_, { statements }) => {
      isCut ||= statements.some(({ text }) => text === "COMMIT");
      return !isCut;
    };
    cutOff.log({ action: "cut.off" });
    await eventually(() => expect(isCut).toBe(true));
    const other = serviceOn(target);
    other.log({ action: "went.on" });
    await eventually(async () => expect(await actionsIn(other)).toEqual(["went.on"]));

    relay.pass = () => true;
    await eventually(async () => expect(await actionsIn(cutOff)).toEqual(["cut.off", "went.on"]));
    expect(await problemsOf(other)).toEqual([]);
  });

  it.each(["log", "close"])(
    "end after %s when the server never answers, and the next one stores their records",
    async (task) => {
      const relay = await relayTo(postgres.url);
      const target = { ...newTarget(postgres), connectionString: relay.url };
      const folder = scratchFolder();
      relay.pass = () => false;
      expect(await startProgram(program, launch(target, task, folder)).ended).toMatchObject({ code: 0 });
      relay.pass = () => true;
      await runProgram(program, launch(target, "log", folder));
      expect(await actionsIn(serviceOn(target))).toEqual(["script.ran", "script.ran"]);
    },
  );
});

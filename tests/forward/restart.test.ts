import { expect, it } from "vitest";
import { buildProgram, runProgram, startProgram } from "../support/child.ts";
import { SECRET_KEY, scratchService } from "../support/scratch.ts";
import { range, startReceiver } from "./receiver.ts";

const program = await buildProgram(`
  import { createAuditService, sqliteSink } from "sealtrail";
  const [path, url, mode] = process.argv.slice(2);
  const service = createAuditService({ sink: sqliteSink({ path }) });
  const forwarder = service.forward({ name: "siem", url, batchSize: 25 });
  await service.log({ action: "job.ran" });
  if (mode === "wait") await forwarder.caughtUp();
`);
const env = { SEALTRAIL_SECRET_KEY: SECRET_KEY };

it("delivers every record though it is killed again and again and the receiver keeps failing", async () => {
  const { service, path } = scratchService();
  await Promise.all(range(1, 400).map((n) => service.log({ action: "note.added", details: { n } })));
  let running = null;
  let calls = 0;
  const kill = (status) => running.child.kill("SIGKILL") && status;
  const script = [
    () => 200,
    () => 503,
    () => 200,
    () => kill(200),
    () => 200,
    (response) => void response.destroy(),
    () => 200,
    () => 200,
    () => kill(500),
  ];
  const receiver = await startReceiver((_, response) => script[calls++ % script.length](response));
  let kills = 0;
  for (;;) {
    running = startProgram(program, { args: [path, receiver.url, "wait"], env });
    const { code, signal, stderr } = await running.ended;
    if (code === 0) break;
    expect(signal, stderr).toBe("SIGKILL");
    kills++;
  }
  expect(kills).toBeGreaterThanOrEqual(4);
  expect(receiver.seqs()).toEqual(range(1, receiver.seqs().length));
  const delivered = receiver.accepted.map(({ details }) => details?.n).filter(Boolean);
  expect([...new Set(delivered)]).toEqual(range(1, 400));
  // Each kill repeats one batch at most.
  expect(delivered.length).toBeLessThanOrEqual(400 + kills * 25);
});

it.each([200, 503])("lets a script end by itself when the receiver answers %i", async (status) => {
  const { service, path } = scratchService();
  await service.close();
  const receiver = await startReceiver(() => status);
  expect(await runProgram(program, { args: [path, receiver.url], env })).toMatchObject({ code: 0 });
});

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { AwsClient } from "aws4fetch";
import { keepCheckpoint, readKeptCheckpoints } from "sealtrail/internal";
import { beforeAll, expect, it } from "vitest";
import { many, workplace } from "../cli/run.ts";
import { condaBin } from "../support/conda.ts";
import { freePort, serverFolder } from "../support/postgres.ts";
import { CREDENTIALS, s3Environment } from "../support/s3.ts";
import { scratchService } from "../support/scratch.ts";
import { startServer } from "./servers.ts";

const port = await freePort();
const s3 = { endpoint: `http://127.0.0.1:${port}`, credentials: CREDENTIALS };
const client = new AwsClient({ ...CREDENTIALS, service: "s3", region: "us-east-1", retries: 0 });
const call = (method, path, init) => client.fetch(`${s3.endpoint}/${path}`, { method, ...init });
const listed = async (path, name) =>
  [...(await (await call("GET", path)).text()).matchAll(new RegExp(`<${name}>(.*?)<`, "g"))].map(
    ([, text]) => text,
  );

beforeAll(async () => {
  const cwd = serverFolder();
  const credentials = [{ accessKey: CREDENTIALS.accessKeyId, secretKey: CREDENTIALS.secretAccessKey }];
  const identities = [{ name: "test", credentials, actions: ["Admin", "Read", "Write", "List"] }];
  writeFileSync(join(cwd, "s3.json"), JSON.stringify({ identities }));
  const args = ["server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"];
  args.push("-master.volumeSizeLimitMB=64", "-volume.max=50");
  args.push("-s3", `-s3.port=${port}`, "-s3.port.iceberg=0", "-s3.config=s3.json");
  for (const part of ["master", "volume", "filer"]) args.push(`-${part}.port=${await freePort()}`);
  for (const part of ["master", "volume", "filer", "s3"]) args.push(`-${part}.port.grpc=${await freePort()}`);
  const weed = join(await condaBin("seaweedfs"), "weed");
  const stop = await startServer(
    weed,
    args,
    { cwd, env: { HOME: cwd } },
    async () => (await call("PUT", "plain")).ok,
  );
  await call("PUT", "locked", { headers: { "x-amz-bucket-object-lock-enabled": "true" } });
  return stop;
});

it("archives a trail that the command verifies, until an object is deleted", async () => {
  const { seed, run } = workplace(s3Environment(s3));
  await seed(many(1100));
  // One record to an object, so that the listing has several pages.
  expect(await run("forward --name archive --url s3://plain/trail --batch-size 1 --once")).toMatchObject({
    code: 0,
  });
  const whole = await run("verify --file s3://plain/trail --json");
  expect(JSON.parse(whole.stdout)).toMatchObject({ verdict: "intact", checked: 1100 });
  await call("DELETE", `plain/${(await listed("plain?list-type=2&prefix=trail/", "Key"))[7]}`);
  expect(await run("verify --file s3://plain/trail")).toMatchObject({ code: 1 });
});

it("locks checkpoints, and finds those that were hidden or replaced", async () => {
  const { service } = scratchService();
  const to = "s3://locked/our checkpoints";
  const checkpoints = [];
  for (const action of ["a", "b", "c"]) {
    await service.log({ action });
    checkpoints.push(await service.checkpoint());
    expect(await keepCheckpoint(checkpoints.at(-1), { to, s3, lockDays: 1 })).toBeUndefined();
  }
  const notes = [expect.stringContaining("compliance mode")];
  expect(await readKeptCheckpoints(to, s3)).toEqual({ checkpoints, problems: [], notes });

  const keys = await listed("locked?versions", "Key");
  const [versionId] = await listed("locked?versions", "VersionId");
  expect((await call("DELETE", `locked/${keys[0]}?versionId=${versionId}`)).status).toBe(403);
  await call("DELETE", `locked/${keys[0]}`);
  await call("PUT", `locked/${keys[2]}`, { body: "{}" });
  const problems = [{ reason: "hidden_checkpoint" }, { reason: "replaced_checkpoint" }];
  expect(await readKeptCheckpoints(to, s3)).toMatchObject({ checkpoints, problems });
});

it("names a bucket without a lock, a missing bucket and a wrong secret", async () => {
  const checkpoint = await scratchService().service.checkpoint();
  expect(await keepCheckpoint(checkpoint, { to: "s3://plain/kept", s3 })).toContain("no Object Lock");
  expect(await readKeptCheckpoints("s3://plain/kept", s3)).toMatchObject({
    checkpoints: [checkpoint],
    notes: [expect.stringContaining("no Object Lock")],
  });
  await expect(readKeptCheckpoints("s3://absent", s3)).rejects.toThrow("NoSuchBucket");
  const wrong = { ...s3, credentials: { ...CREDENTIALS, secretAccessKey: "wrong" } };
  await expect(keepCheckpoint(checkpoint, { to: "s3://locked", s3: wrong })).rejects.toThrow("403");
});

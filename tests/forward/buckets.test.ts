import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { keepCheckpoint, readKeptCheckpoints } from "sealtrail/internal";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { many, workplace } from "../cli/run.ts";
import { CREDENTIALS, s3Environment, startBucket } from "../support/s3.ts";
import { scratchFolder, scratchService } from "../support/scratch.ts";
import { eventually, logNumbers, numbersIn } from "./fixtures.ts";
import { parseLines, range } from "./receiver.ts";

const TO = "s3://audit/R&D checkpoints/";

describe("an archive", () => {
  it("is gzipped NDJSON, and outlasts an outage", async () => {
    const bucket = await startBucket();
    const { service, warnings } = scratchService();
    await logNumbers(service, range(1, 9));
    bucket.failure = 503;
    const s3 = { ...bucket.s3, credentials: async () => ({ ...CREDENTIALS, sessionToken: "t0ken" }) };
    const forwarder = service.forward({ name: "archive", url: "s3://audit/trail", s3, batchSize: 4 });
    await eventually(() => expect(warnings.join()).toContain("The bucket answered 503 (SlowDown)"));
    bucket.failure = undefined;
    await forwarder.caughtUp();
    expect(numbersIn(bucket.versions.flatMap(({ body }) => parseLines(String(gunzipSync(body)))))).toEqual(
      range(1, 9),
    );
    expect(bucket.versions[0].key).toMatch(/^trail\/\d{4}\/\d\d\/\d\d\/[\w-]+\.ndjson\.gz$/);
    expect(bucket.requests[0].headers["x-amz-security-token"]).toBe("t0ken");
  });

  it("verifies by the command, after a purge too, and not once an object is changed or gone", async () => {
    const bucket = await startBucket();
    const { seed, run } = workplace(s3Environment(bucket.s3));
    await seed(many(9).map((record, index) => ({ ...record, tenant_id: index === 4 ? "gone" : "acme" })));
    expect(await run("purge --tenant gone --by kim --reason left --yes")).toMatchObject({ code: 0 });
    const place = "s3://audit/trail";
    expect(await run(`forward --name archive --url ${place} --batch-size 2 --once`)).toMatchObject({
      code: 0,
    });
    const verify = () => run(`verify --file ${place}`);
    expect(await verify()).toMatchObject({ code: 0 });

    const { key, body } = bucket.versions[1];
    bucket.put(key, gzipSync(String(gunzipSync(body)).replace("user-", "other-")));
    expect(await verify()).toMatchObject({ code: 1 });
    bucket.put(key, body.subarray(0, 40));
    expect(await verify()).toMatchObject({ code: 2, stderr: expect.stringContaining("is damaged") });
    bucket.delete(key);
    expect(await verify()).toMatchObject({ code: 1 });
  });
});

describe("kept checkpoints", () => {
  async function keepThree(place) {
    const { service } = scratchService();
    const checkpoints = [];
    const warnings = [];
    for (const n of range(1, 3)) {
      await logNumbers(service, [n]);
      checkpoints.push(await service.checkpoint());
      warnings.push(await keepCheckpoint(checkpoints.at(-1), place));
    }
    return { checkpoints, warning: warnings[0] };
  }

  it("are locked, and read from every version when one is hidden and one replaced", async () => {
    const bucket = await startBucket();
    const { checkpoints, warning } = await keepThree({ to: TO, s3: bucket.s3, lockDays: 30 });
    const [first, second] = bucket.versions;
    expect([warning, first.lock.mode]).toEqual([undefined, "COMPLIANCE"]);
    expect(Math.round((Date.parse(first.lock.until) - Date.now()) / 86_400_000)).toBe(30);
    const notes = [expect.stringContaining("in compliance mode")];
    expect(await readKeptCheckpoints(TO, bucket.s3)).toEqual({ checkpoints, problems: [], notes });

    bucket.delete(first.key);
    bucket.put(second.key, first.body);
    const problems = [{ reason: "hidden_checkpoint" }, { reason: "replaced_checkpoint" }];
    expect(await readKeptCheckpoints(TO, bucket.s3)).toMatchObject({ checkpoints, problems });
  });

  it.each([
    [{ locking: "pretend" }, "only pretends to lock", "only pretends to lock"],
    [{ locking: "none" }, "has no Object Lock", "has no Object Lock"],
    [{ locking: "unversioned" }, "has no Object Lock", "has no Object Lock"],
    [{ locking: "secret" }, "does not show its locks", "does not show its locks"],
    [{ defaultRetention: true }, "^$", "governance mode"],
  ])("say what a bucket with %j is worth", async (kind, warned, noted) => {
    const { s3 } = await startBucket(kind);
    const { checkpoints, warning = "" } = await keepThree({ to: TO, s3 });
    expect(warning).toMatch(new RegExp(warned));
    expect(await readKeptCheckpoints(TO, s3)).toMatchObject({
      checkpoints,
      notes: [expect.stringContaining(noted)],
    });
  });

  it("go to the folder in SEALTRAIL_CHECKPOINTS, where a new line end is no replacement", async () => {
    const folder = join(scratchFolder(), "kept");
    vi.stubEnv("SEALTRAIL_CHECKPOINTS", folder);
    onTestFinished(() => vi.unstubAllEnvs());
    await scratchService().service.close();
    const file = join(folder, readdirSync(folder)[0]);
    const text = readFileSync(file, "utf8");
    writeFileSync(file, `\ufeff${text.trim()}\r\n`);
    writeFileSync(join(folder, "README.txt"), "notes");
    expect(await readKeptCheckpoints(folder)).toMatchObject({
      checkpoints: [JSON.parse(text)],
      problems: [],
    });
    writeFileSync(file, "{}");
    expect((await readKeptCheckpoints(folder)).problems).toMatchObject([{ reason: "replaced_checkpoint" }]);
  });

  it("are kept by a service, which warns of a bucket that refuses them", async () => {
    const bucket = await startBucket();
    await scratchService({ checkpoints: { to: TO, s3: bucket.s3 } }).service.close();
    expect(bucket.versions).toHaveLength(1);
    const s3 = { ...bucket.s3, credentials: { ...CREDENTIALS, accessKeyId: "wrong" } };
    const { service, warnings } = scratchService({ checkpoints: { to: TO, s3 } });
    await service.close();
    expect(warnings.join()).toContain("403 (InvalidAccessKeyId)");
  });

  it("are kept and checked by the command", async () => {
    const bucket = await startBucket();
    const { seed, run } = workplace(s3Environment(bucket.s3));
    const verify = () => run("verify --checkpoints s3://audit/kept");
    await seed(many(3));
    expect(await verify()).toMatchObject({ code: 2, stderr: expect.stringContaining("holds no checkpoint") });
    expect(await run("checkpoint --to s3://audit/kept")).toMatchObject({ code: 0 });
    expect(await verify()).toMatchObject({ code: 0, stdout: expect.stringContaining("Object Lock") });
    bucket.delete(bucket.versions[0].key);
    expect(await verify()).toMatchObject({ code: 1, stdout: expect.stringContaining("delete marker") });
  });

  it.each([
    [{}, "`to` or `onCheckpoint`"],
    [{ to: "gs://audit" }, "a folder or in s3://"],
    [{ to: "s3://audit/../other" }, "s3://bucket/prefix"],
    [{ to: "s3://audit", s3: { endpoint: "127.0.0.1:9000", credentials: CREDENTIALS } }, "http or https"],
    [{ to: "s3://audit", s3: { endpoint: "http://127.0.0.1:9000" } }, "AWS_ACCESS_KEY_ID"],
  ])("refuse the option %j at the start", (checkpoints, words) => {
    vi.stubEnv("AWS_ACCESS_KEY_ID", "");
    onTestFinished(() => vi.unstubAllEnvs());
    expect(() => scratchService({ checkpoints })).toThrow(words);
  });
});

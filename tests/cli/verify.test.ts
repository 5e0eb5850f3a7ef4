import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { createAuditService, sqliteSink } from "sealtrail";
import { describe, expect, it } from "vitest";
import { runSql } from "../support/raw-sqlite.ts";
import { collectingLogger, SECRET_KEY } from "../support/scratch.ts";
import { many, NO_KEY, OTHER_KEY, workplace } from "./run.ts";

const AUDIT = "verify --file trail.ndjson --checkpoint checkpoint.json --public-key public.pem";
const says = (code, words) => ({ code, stdout: expect.stringContaining(words) });
const fails = (words) => ({ code: 2, stdout: "", stderr: expect.stringContaining(words) });

async function sixRecords() {
  const cli = workplace();
  await cli.seed(many(6));
  return cli;
}

let evidence = null;
/** Three files in a folder with no store and no key, from a trail with an erasure in it. */
async function auditor() {
  evidence ??= (async () => {
    const { run } = await sixRecords();
    await run("subject erase user-1 --yes");
    const output = async (line) => (await run(line)).stdout;
    return {
      "trail.ndjson": await output("export"),
      "checkpoint.json": await output("checkpoint"),
      "public.pem": await output("public-key"),
    };
  })();
  const files = await evidence;
  const cli = workplace(NO_KEY);
  for (const [name, text] of Object.entries(files)) cli.save(name, text);
  const edit = (name, change) => cli.save(name, change(files[name]));
  return {
    ...cli,
    files,
    edit,
    editLines: (change) => edit("trail.ndjson", (text) => change(text.split("\n")).join("\n")),
  };
}

describe("a store", () => {
  it("exits 0 when intact, and 1 with the record's name after an edit", async () => {
    const { run, path, start } = await sixRecords();
    expect(await run("verify")).toMatchObject(says(0, "Intact: 6 records"));
    runSql(path, "UPDATE audit_log SET actor = replace(actor, 'user-2', 'user-9') WHERE seq = 3");
    expect(await run("verify")).toMatchObject(says(1, "Record 3 of trail:default"));
    expect(JSON.parse((await run("verify --json")).stdout)).toMatchObject({ verdict: "tampered", ok: false });
    expect((await run("prune --older-than 0s --yes")).code).toBe(1);

    const { child, ended } = start("verify");
    child.stdout.destroy();
    expect(await ended).toMatchObject({ code: 1, stderr: "" });
  });

  it("shows a cut-off end against a checkpoint", async () => {
    const { run, path, save } = await sixRecords();
    save("checkpoint.json", (await run("checkpoint")).stdout);
    runSql(path, "DELETE FROM audit_log WHERE seq > 4");
    expect(await run("verify --checkpoint checkpoint.json")).toMatchObject(says(1, "cut_off"));
  });

  it("exits 2 for a missing or unknown key, unless there is tampering too", async () => {
    const { run, path } = await sixRecords();
    const rotated = { SEALTRAIL_SECRET_KEY: OTHER_KEY };
    expect(await run("verify", NO_KEY)).toMatchObject(fails("SEALTRAIL_SECRET_KEY"));
    expect(await run("verify", rotated)).toMatchObject(says(2, "SEALTRAIL_PREVIOUS_KEYS"));
    expect((await run("checkpoint", rotated)).code).toBe(2);
    expect((await run("verify", { ...rotated, SEALTRAIL_PREVIOUS_KEYS: SECRET_KEY })).code).toBe(0);
    runSql(path, "DELETE FROM audit_log WHERE seq = 3");
    expect(await run("verify", rotated)).toMatchObject(says(1, "missing"));
  });

  it("uses the generated key, for a live store and for its export", async () => {
    const { run, path } = workplace(NO_KEY);
    const service = createAuditService({ sink: sqliteSink({ path }), logger: collectingLogger() });
    await service.log({ action: "note.added" });
    expect(await run("verify")).toMatchObject(says(0, "Runs that have not stopped"));
    expect((await run("verify --file -", {}, (await run("export")).stdout)).code).toBe(0);
    await service.close();
  });

  it("counts the records that wait in a journal, and is intact all the same", async () => {
    const { run, json, path } = await sixRecords();
    const refused = createAuditService({
      sink: sqliteSink({ path }),
      secretKey: OTHER_KEY,
      logger: collectingLogger(),
    });
    refused.log({ action: "note.added" });
    await refused.close({ timeoutMs: 200 });
    expect(await run("verify")).toMatchObject(says(0, "Run `sealtrail replay`"));
    expect((await json("verify"))[0].waiting.unclaimed).toBeGreaterThan(0);
  });

  it("exits 2 for a file that is no store", async () => {
    const { run, save } = workplace();
    save("notes.db", "no database ".repeat(100));
    expect(await run("verify --db notes.db")).toMatchObject(fails("no SQLite database"));
  });
});

describe("an export", () => {
  it("verifies with a checkpoint and the public key alone, also from standard input", async () => {
    const { run, cwd, files } = await auditor();
    expect(await run(AUDIT)).toMatchObject(says(0, "Intact: 7 records"));
    expect((await run(AUDIT.replace("trail.ndjson", "-"), {}, files["trail.ndjson"])).code).toBe(0);
    expect(readdirSync(cwd).sort()).toEqual(Object.keys(files).sort());
  });

  it.each([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["CR", (text) => text.replaceAll("\n", "\r")],
    ["a BOM", (text) => `\ufeff${text}`],
    ["blank lines", (text) => `\n${text.replaceAll("\n", "\n \t\n")}`],
    ["no last line end", (text) => text.trimEnd()],
    [
      "UTF-16, as by Windows PowerShell",
      (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    ],
    ["big-endian UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["gzip", (text) => gzipSync(text)],
  ])("verifies the same when all three files are saved with %s", async (_, change) => {
    const { run, edit, files } = await auditor();
    const clean = await run(AUDIT);
    for (const name of Object.keys(files)) edit(name, change);
    expect(await run(AUDIT)).toEqual(clean);
  });

  it.each([
    ["edited", (lines) => lines.map((line) => line.replace("user-3", "user-9"))],
    ["missing", (lines) => lines.toSpliced(2, 1)],
    ["cut_off", (lines) => lines.slice(0, 5)],
    ["Line 1 gives a field twice", (lines) => lines.with(0, lines[0].replace("{", '{"action":"forged",'))],
    ["Line 2 gives a field twice", (lines) => lines.with(1, lines[1].replace("{", '{"\\u0061ction":"\\"",'))],
    ["Line 3 is not JSON", (lines) => lines.toSpliced(2, 0, "{oops")],
    ["Line 3 is not a Sealtrail record", (lines) => lines.toSpliced(2, 0, "null")],
    ["Line 3 is longer than any record", (lines) => lines.toSpliced(2, 0, "x".repeat(3 * 2 ** 20))],
  ])("exits 1 and says %s", async (words, change) => {
    const { run, editLines } = await auditor();
    editLines(change);
    expect(await run(AUDIT)).toMatchObject(says(1, words));
  });

  it("takes every public key of a file that has several", async () => {
    const { run, edit } = await auditor();
    const other = await run("public-key", { SEALTRAIL_SECRET_KEY: OTHER_KEY });
    edit("public.pem", (text) => other.stdout + text);
    expect(await run(AUDIT)).toMatchObject(says(0, "Intact"));
  });

  it("names the damage in a file that ends mid-record, and reads the rest", async () => {
    const { run, edit } = await auditor();
    edit("trail.ndjson", (text) => text.slice(0, -40));
    const { code, stdout } = await run(`${AUDIT} --json`);
    const { checked, problems } = JSON.parse(stdout);
    expect([code, checked]).toEqual([1, 6]);
    expect(problems[0].message).toBe("The file ends in the middle of a record, on line 7.");
  });

  it("exits 2 when there is nothing to judge by", async () => {
    const { run, save, files } = await auditor();
    const keyed = { SEALTRAIL_SECRET_KEY: SECRET_KEY };
    save("other.pem", (await run("public-key", { SEALTRAIL_SECRET_KEY: OTHER_KEY })).stdout);
    save("cut.gz", gzipSync(files["trail.ndjson"]).subarray(0, -20));
    save("secret.key", SECRET_KEY);
    expect(await run(AUDIT.replace("public.pem", "other.pem"))).toMatchObject(says(2, "add its public key"));
    expect(await run("verify --file trail.ndjson")).toMatchObject(fails("--public-key"));
    expect(await run("verify --file -", keyed, "")).toMatchObject(says(2, "nothing_checked"));
    expect(await run(AUDIT.replace("trail", "absent"))).toMatchObject(fails("Cannot read the export"));
    expect(await run(AUDIT.replace("trail.ndjson", "cut.gz"))).toMatchObject(fails("Cannot read the export"));
    const mixedUp = await run(AUDIT.replace("checkpoint.json", "secret.key"));
    expect(mixedUp).toMatchObject(fails("Invalid checkpoint"));
    expect(mixedUp.stderr).not.toContain(SECRET_KEY);
  });

  it("exits 1 for a checkpoint that the known key did not sign", async () => {
    const { run, edit } = await auditor();
    edit("checkpoint.json", (text) => text.replace('"seq":6', '"seq":5'));
    const result = await run("verify --file trail.ndjson --checkpoint checkpoint.json", {
      SEALTRAIL_SECRET_KEY: SECRET_KEY,
    });
    expect(result).toMatchObject(says(1, "bad_checkpoint"));
  });

  it("is taken for the whole trail unless it is called a selection", async () => {
    const { run, files } = await auditor();
    const lines = files["trail.ndjson"].split("\n").slice(1);
    const verify = (flags, ...some) =>
      run(`verify --file -${flags}`, { SEALTRAIL_SECRET_KEY: SECRET_KEY }, some.join("\n"));
    expect(await verify("", lines[0], lines[3])).toMatchObject(says(1, "add --selection"));
    expect(await verify(" --selection", lines[3], lines[0])).toMatchObject(
      says(0, "Completeness was not checked"),
    );
    expect(await verify(" --selection", lines[1])).toMatchObject(
      says(2, "cannot show that an erasure was recorded"),
    );
    expect(await verify(" --selection", lines[3].replace("user-3", "user-9"))).toMatchObject(
      says(1, "edited"),
    );
  });
});

describe("evidence over time", () => {
  it("is not called tampered after a pruning or an erasure, and verifies with a newer checkpoint too", async () => {
    const { run, save } = await sixRecords();
    const keep = async (name, line) => save(name, (await run(line)).stdout);
    await keep("checkpoint.json", "checkpoint");
    await keep("public.pem", "public-key");
    await run("subject erase user-1 --yes --by dpo --reason R-7");
    await run("prune --older-than 0s --principal user-3 --yes");
    await keep("trail.ndjson", "export");
    expect(await run(AUDIT, NO_KEY)).toMatchObject(says(2, "Verify with a newer checkpoint"));
    await keep("new.json", "checkpoint");
    const both = await run(`${AUDIT} --checkpoint new.json`, NO_KEY);
    expect(both).toMatchObject(says(0, "proves that 6 of its records are unchanged"));
    expect(both.stdout).toContain("1 record erased in trail:default, by dpo: R-7");
    expect(both.stdout).toContain("1 record removed from trail:default");
  });

  it("proves a selection in one gzipped file, also against an earlier checkpoint", async () => {
    const { run, save, seed } = await sixRecords();
    save("old.json", (await run("checkpoint")).stdout);
    save("public.pem", (await run("public-key")).stdout);
    await seed(many(3));
    expect(
      (await run("export --proof --principal user-2 --checkpoint old.json -o proof.ndjson.gz")).code,
    ).toBe(0);
    const result = await run(
      "verify --file proof.ndjson.gz --public-key public.pem --checkpoint old.json",
      NO_KEY,
    );
    expect(result).toMatchObject(says(0, "Intact: 2 records"));
    expect(result.stdout).toMatch(/"principal_id":"user-2".*proves that 6 of.*signer's word/s);
    expect(await run("export --proof --format csv")).toMatchObject(fails("A proof is NDJSON"));
  });

  it("reads a folder of a forwarder's objects", async () => {
    const { run, cwd, files, save } = await auditor();
    const lines = files["trail.ndjson"].trimEnd().split("\n");
    mkdirSync(join(cwd, "copy/2027/01"), { recursive: true });
    save("copy/2027/01/a.ndjson.gz", gzipSync(lines.slice(3).join("\n")));
    save("copy/2027/01/b.ndjson.gz", gzipSync(lines.slice(0, 5).join("\n")));
    save("copy/2027/01/c.ocsf.ndjson.gz", gzipSync("{}"));
    expect(await run(AUDIT.replace("trail.ndjson", "copy"))).toMatchObject(says(0, "Intact: 7 records"));
  });

  it("goes on after an acknowledgement, and after a key is retired", async () => {
    const { run, json, path, seed } = await sixRecords();
    runSql(path, "DELETE FROM audit_log WHERE seq = 3");
    const order = "--by ops --reason failover";
    expect(await run(`acknowledge ${order} --dry-run`)).toMatchObject(
      says(0, "Record 3 of trail:default is missing"),
    );
    expect(await run(`acknowledge ${order}`)).toMatchObject(fails("add --yes"));
    expect((await run("verify")).code).toBe(1);
    expect(await run(`acknowledge ${order} --yes`)).toMatchObject(says(0, "Acknowledged 1 problem"));
    expect(await run("verify")).toMatchObject(says(0, "by ops: failover"));

    const [{ key_id }] = await json("public-key");
    const rotated = { SEALTRAIL_SECRET_KEY: OTHER_KEY };
    await seed(many(1), { secretKey: OTHER_KEY, previousKeys: [SECRET_KEY] });
    expect(await run(`retire-key ${key_id} ${order} --yes`)).toMatchObject({ code: 2 });
    const retired = await run(`retire-key ${key_id} ${order} --yes`, {
      ...rotated,
      SEALTRAIL_PREVIOUS_KEYS: SECRET_KEY,
    });
    expect(retired).toMatchObject(says(0, "is retired"));
    expect(await run("verify", rotated)).toMatchObject(says(0, "1 acknowledged problem"));
  });
});

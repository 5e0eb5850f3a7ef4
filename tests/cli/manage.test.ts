import { spawnSync } from "node:child_process";
import { postgresSink } from "sealtrail/postgres";
import { describe, expect, it, vi } from "vitest";
import { range, startReceiver } from "../forward/receiver.ts";
import { describeMissing, describePostgres } from "../support/postgres.ts";
import { CLI, DAY_MS, many, NO_KEY, seed, workplace } from "./run.ts";

const daysAgo = (...days) => days.map((count) => ({ at: Date.now() - count * DAY_MS }));
const refusal = (words) => ({ code: 2, stdout: "", stderr: expect.stringContaining(words) });

describe("subject", () => {
  async function clinic() {
    const cli = workplace();
    await cli.seed([
      { principal_id: "u_a", tenant_id: "north", path: "/own" },
      { principal_id: "u_a", tenant_id: "south" },
      { principal_id: "u_b", tenant_id: "north", target: { type: "user", id: "u_a" } },
      { principal_id: "u_b", tenant_id: "north", target: { type: "patient", id: "u_a" } },
    ]);
    return cli;
  }

  it("exports by tenant and by subject type, and refuses an id of several tenants", async () => {
    const { run, json } = await clinic();
    const seqs = async (flags) =>
      (await json(`subject export u_a ${flags}`))[0].records.map(({ seq }) => seq);
    expect(await run("subject export u_a")).toMatchObject(refusal("--all-tenants"));
    expect(await run("subject erase u_a --yes")).toMatchObject(refusal("--tenant"));
    expect(await seqs("--tenant north")).toEqual([1, 3]);
    expect(await seqs("--all-tenants --subject-types user,patient")).toEqual([1, 2, 3, 4]);
  });

  it("exports a proof that the public key verifies, and erases one part", async () => {
    const { run, json, save, read } = await clinic();
    await json("subject export u_a --tenant north --proof -o proof.ndjson");
    save("public.pem", (await run("public-key")).stdout);
    expect((await run("verify --file proof.ndjson --public-key public.pem", NO_KEY)).code).toBe(0);
    expect(read("proof.ndjson")).toContain("/own");
    expect(read("proof.ndjson")).not.toMatch(/u_b|south/);
    await json("subject erase u_a --tenant north --parts actor --yes");
    expect((await json("query --path /own")).map(({ principal_id }) => principal_id)).toEqual([undefined]);
  });

  it("erases only when told to, and the trail still verifies", async () => {
    const { run, json } = await clinic();
    const erase = "subject erase u_a --tenant north";
    expect(await run(erase, {}, "yes\n")).toMatchObject(refusal("from 2 records"));
    expect(await run(`${erase} --yes`, NO_KEY)).toMatchObject(refusal("SEALTRAIL_SECRET_KEY"));
    expect(await json(`${erase} --dry-run --yes`)).toMatchObject([{ dry_run: true, erased: 2 }]);
    expect(await json("query --principal u_a")).toHaveLength(2);
    expect(await json(`${erase} --yes`)).toMatchObject([{ erased: 2, as_principal: 1, as_target: 1 }]);
    expect(await json("query --principal u_a")).toMatchObject([{ tenant_id: "south" }]);
    expect((await run("query")).stdout).toContain("(erased)");
    expect((await run("verify")).code).toBe(0);
  });
});

describe("holds and purges", () => {
  it("hold a tenant against every removal, and purge it after the release", async () => {
    const { seed, run, json } = workplace();
    await seed(
      ["acme", "globex"].map((tenant_id) => ({ ...daysAgo(100)[0], tenant_id, principal_id: "u_a" })),
    );
    const acme = "--tenant acme --by legal --reason case-114";
    expect(await run("hold --tenant acme --by legal")).toMatchObject(refusal("--reason"));
    expect(await json(`hold ${acme} --dry-run`)).toMatchObject([{ dry_run: true }]);
    expect(await json(`hold ${acme}`)).toMatchObject([{ hold: 1, tenant_id: "acme" }]);
    expect((await run("holds")).stdout).toMatch(/1 .* tenant acme +legal +case-114/);
    expect(await run(`purge ${acme} --yes`)).toMatchObject(refusal("legal hold"));
    expect(await run("subject erase u_a --tenant acme --yes")).toMatchObject(refusal("legal hold"));
    expect((await run("prune --older-than 90d --tenant acme --yes")).stdout).toContain(
      "Kept: 1 record under a legal",
    );

    await json(`release ${acme}`);
    expect(await run(`purge ${acme}`)).toMatchObject(refusal("To delete 1 record"));
    expect(await json(`purge ${acme} --yes`)).toEqual([{ purged: 1 }]);
    expect(await json("query")).toMatchObject([{ tenant_id: "globex" }]);
    expect((await run("verify")).code).toBe(0);
  });
});

describe("prune", () => {
  it("takes only what its filters match, and records who ordered it", async () => {
    const { seed, json } = workplace();
    await seed(daysAgo(100, 100, 1).map((record, index) => ({ ...record, method: index ? "GET" : "POST" })));
    expect(await json("prune --older-than 90d --method get --by ops --reason policy --yes")).toMatchObject([
      { pruned: 1 },
    ]);
    expect(await json("query --kind system --action audit.removed")).toMatchObject([
      { system: { by: "ops", reason: "policy", rule: [{ match: { method: "GET" } }] } },
    ]);
  });

  it("shows its plan by chain, and prunes the one that is named", async () => {
    const { seed, run, json } = workplace();
    await seed(daysAgo(100, 95, 1), { instance: "api" });
    await seed(daysAgo(100, 1), { instance: "jobs" });
    const unconfirmed = await run("prune --older-than 90d");
    expect(unconfirmed).toMatchObject(refusal("--yes"));
    expect(unconfirmed.stderr).toMatch(/To delete 3 records.*\ntrail:api +2 +1 +2\ntrail:jobs +1 +1 +1\n/s);
    expect(await run("prune --older-than 90d --instance apo --yes")).toMatchObject(
      refusal("It has: api, jobs"),
    );
    expect(await json("prune --older-than 90d --instance api --yes")).toMatchObject([{ pruned: 2 }]);
    expect(await json("query --until 90d")).toMatchObject([{ instance_id: "jobs" }]);
    expect(await json("prune --before 2001-01-01")).toMatchObject([{ pruned: 0 }]);
    expect((await run("verify")).code).toBe(0);
  });

  if (!spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux")) {
    describeMissing("Confirmation on a terminal", "install util-linux's script.");
    return;
  }
  it.each([
    ["yes\n", 0, 1],
    ["no\n", 2, 2],
    ["\n", 2, 2],
    ["\u0004", 2, 2],
  ])("asks on a terminal, and takes %j", async (input, code, left) => {
    const { seed, json, cwd, env } = workplace();
    await seed(daysAgo(100, 1));
    const line = `"${process.execPath}" "${CLI}" prune --older-than 90d`;
    const options = { cwd, input, env: { ...process.env, ...env }, encoding: "utf8", timeout: 30_000 };
    const { status, stdout } = spawnSync("script", ["-qec", line, "/dev/null"], options);
    expect([status, stdout]).toEqual([code, expect.stringContaining("cannot be undone")]);
    expect(await json("query")).toHaveLength(left);
  });
});

describe("forward", () => {
  const env = { SEALTRAIL_FORWARD_HEADERS: "Authorization: Basic a:b\r\n\r\nX-Team: audit\n" };

  it("catches up once, and later goes on from there until it is stopped", async () => {
    const { seed, json, start } = workplace(env);
    await seed(many(5));
    const receiver = await startReceiver();
    expect(await json(`forward --name siem --url ${receiver.url} --once`)).toEqual([
      { name: "siem", lag: 0, skipped: 0 },
    ]);
    expect(receiver.requests[0].headers).toMatchObject({ authorization: "Basic a:b", "x-team": "audit" });

    const { child, ended, output } = start("forward --name siem", { SEALTRAIL_FORWARD_URL: receiver.url });
    await vi.waitFor(() => expect(output.stderr).toContain("Forwarding"), { timeout: 20_000 });
    await seed(many(2));
    const sent = [...many(5), ...many(2)];
    await vi.waitFor(() => expect(receiver.accepted).toMatchObject(sent), {
      timeout: 20_000,
    });
    child.kill("SIGTERM");
    expect((await ended).code).toBe(0);
  });

  it("exits 2 with --once if records are unsent or skipped", async () => {
    const { seed, run } = workplace(env);
    await seed(many(5));
    const receiver = await startReceiver(() => 401);
    const line = `forward --name siem --url ${receiver.url} --once`;
    const refused = await run(`${line} --patience 2`);
    expect(refused).toMatchObject({ code: 2, stdout: "5 records left to send, 0 records skipped.\n" });
    expect(refused.stderr).toContain("401");
    expect(refused.stderr).not.toMatch(/a:b|127\.0/);
    receiver.answer = ({ body }) => (body.includes("user-2") ? 400 : 200);
    expect(await run(line)).toMatchObject({ code: 2, stderr: expect.stringContaining("skipped record 3") });
    expect(await run(line, { SEALTRAIL_FORWARD_HEADERS: "hunter2" })).toMatchObject(refusal("Name: value"));
  });
});

describePostgres("the command on PostgreSQL", (postgres) => {
  it("migrates, reads, proves, forwards, erases and prunes", async () => {
    const schema = postgres.newSchema();
    const { run, json, save } = workplace({ SEALTRAIL_DB: postgres.url });
    const inSchema = (line) => json(`${line} --schema ${schema}`);
    expect(await run(`query --schema ${schema}`)).toMatchObject(refusal("no audit store"));
    expect(await inSchema("migrate")).toMatchObject([{ created: true, sealed: true }]);
    expect(await inSchema("migrate")).toMatchObject([{ created: false }]);
    await seed(postgresSink({ connectionString: postgres.url, schema }), [...daysAgo(100), ...many(3)]);

    const url = new URL(postgres.url);
    const PGPASSWORD = decodeURIComponent(url.password);
    url.password = "";
    expect(await json(`query --db ${url} --schema ${schema}`, { PGPASSWORD })).toHaveLength(4);
    expect(await inSchema("stats")).toMatchObject([{ records: 4 }]);
    expect((await run(`stats --schema ${schema}`)).stdout).toMatch(/^PostgreSQL at [^@]*\n4 records/);
    const receiver = await startReceiver();
    await inSchema(`forward --name siem --url ${receiver.url} --once`);
    expect(receiver.seqs()).toEqual(range(1, 4));
    expect(await inSchema("subject erase user-1 --yes")).toMatchObject([{ erased: 1 }]);
    expect(await inSchema("prune --older-than 90d --yes")).toMatchObject([{ pruned: 1 }]);
    save("checkpoint.json", JSON.stringify((await inSchema("checkpoint"))[0]));
    await inSchema("export -o trail.ndjson");
    expect(await inSchema("verify --checkpoint checkpoint.json")).toMatchObject([{ verdict: "intact" }]);
    expect(await json("verify --file trail.ndjson --checkpoint checkpoint.json")).toMatchObject([
      { ok: true },
    ]);
    expect(await run(`verify --schema ${schema}`, NO_KEY)).toMatchObject(refusal("SEALTRAIL_SECRET_KEY"));
  });

  it("keeps a password out of its errors", async () => {
    const url = Object.assign(new URL(postgres.url), { username: "nobody_here", password: "hunter2" });
    const result = await workplace().run(`verify --db ${url}`);
    expect(result).toMatchObject(refusal("error: "));
    expect(result.stderr).not.toContain("hunter2");
  });
});

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { itKeepsTransactions, started, UNDO } from "../outbox/fixtures.ts";
import { actionsIn } from "../postgres/fixtures.ts";
import { describePostgres } from "../support/postgres.ts";

const SCHEMA = `
generator client {
  provider = "prisma-client-js"
  output   = "./client"
}
datasource db {
  provider = "postgresql"
}
model Session {
  id Int @id
}
`;

describePostgres("an event in a transaction of Prisma", (postgres) => {
  const folder = mkdtempSync(join(tmpdir(), "sealtrail-prisma-"));
  const load = createRequire(join(folder, "app.js"));
  // Generating a client does not use the schema engine. Naming any file as it keeps Prisma from downloading one.
  const env = { ...process.env, CHECKPOINT_DISABLE: "1", PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
  const run = (program, ...args) => promisify(execFile)(program, args, { cwd: folder, env });

  beforeAll(async () => {
    writeFileSync(join(folder, "package.json"), "{}");
    writeFileSync(join(folder, "schema.prisma"), SCHEMA);
    const packages = ["prisma@7", "@prisma/client@7", "@prisma/adapter-pg@7"];
    await run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", ...packages);
    await run(join(folder, "node_modules/.bin/prisma"), "generate", "--schema", "schema.prisma");
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  function connect(connectionString) {
    const { PrismaPg } = load("@prisma/adapter-pg");
    const root = new (load("./client").PrismaClient)({ adapter: new PrismaPg({ connectionString }) });
    onTestFinished(() => root.$disconnect());
    const runSql = (tx, text) => tx.$executeRawUnsafe(text);
    return {
      root,
      run: runSql,
      transaction: (work) => root.$transaction(work),
      savepoint: (tx, work) => tx.$transaction(work),
    };
  }

  itKeepsTransactions(postgres, connect);

  it("keeps a call that is not awaited with its transaction, however soon that ends", async () => {
    const { transaction } = connect(postgres.url);
    const { service } = await started(postgres);
    // Prisma's statements take some microtasks to start, so the transaction's end can overtake one.
    const race = (action, microtasks) =>
      transaction(async (tx) => {
        service.log({ action }, { tx });
        for (let n = 0; n < microtasks; n++) await null;
        if (action === "undone") throw UNDO;
      });
    const delays = [...Array(60).keys()];
    for (const microtasks of delays) await race("kept", microtasks);
    expect(await actionsIn(service)).toHaveLength(delays.length);
    for (const microtasks of delays) await expect(race("undone", microtasks)).rejects.toBe(UNDO);
    expect(await actionsIn(service)).not.toContain("undone");
  });
});

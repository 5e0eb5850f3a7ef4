// npm run demo
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative, resolve } from "node:path";
import { createInterface } from "node:readline";

const folder = resolve(".audit/demo");
const store = join(folder, "audit.db");
const command = join(import.meta.dirname, "../dist/cli.js");
const SECRET = "demo-secret";

// Whatever store and key the shell names, the demo uses its own.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("SEALTRAIL_")),
);

function step(title) {
  console.log(`\n== ${title}`);
}

function check(holds, otherwise) {
  if (!holds) throw new Error(otherwise);
}

function sealtrail(...args) {
  console.log(`$ sealtrail ${args.join(" ")}`);
  return spawnSync(process.execPath, [command, ...args], {
    env: { ...env, SEALTRAIL_DIR: folder },
    stdio: "inherit",
  }).status;
}

async function sendTraffic(framework) {
  const app = spawn(process.execPath, [join(import.meta.dirname, `${framework}.js`)], {
    env: { ...env, SEALTRAIL_DIR: folder, PORT: "0" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [origin] = await once(createInterface({ input: app.stdout }), "line");
  const send = async (method, path, token, body) => {
    const headers = {
      authorization: `Bearer ${token}`,
      cookie: `sid=${SECRET}`,
      "content-type": "application/json",
    };
    const response = await fetch(origin + path, { method, headers, body: JSON.stringify(body) });
    await response.text();
    return response.status;
  };
  const statuses = [
    await send("GET", `/invites/${SECRET}?utm=mail&access_token=${SECRET}`, "none"),
    await send("PATCH", "/users/u_2", `${SECRET}-1`, { plan: "team", password: SECRET }),
    await send("POST", "/payouts", `${SECRET}-2`, { amount: 120, apiKey: SECRET }),
    await send("POST", "/payouts", `${SECRET}-stolen`, { amount: 9000 }),
  ];
  console.log(`${framework} answered ${statuses.join(", ")}`);
  // No shutdown code: what is still queued is stored as the signal ends the process.
  app.kill("SIGTERM");
  await once(app, "exit");
}

function blameAnotherUser(path) {
  const { DatabaseSync } =
    process.getBuiltinModule("node:sqlite") ?? createRequire(import.meta.url)("@photostructure/sqlite");
  const database = new DatabaseSync(path);
  database.exec(`
    UPDATE audit_log SET actor = replace(actor, 'u_2', 'u_1') WHERE (chain, seq) = (
      SELECT chain, seq FROM audit_records WHERE route = '/payouts' AND status = 201 LIMIT 1)`);
  database.close();
}

rmSync(folder, { recursive: true, force: true });

step(`Three apps get requests with "${SECRET}" in the path, query, headers and body`);
for (const framework of ["hono", "fastify", "express"]) await sendTraffic(framework);

step("The trail");
check(sealtrail("query") === 0, "The trail could not be read.");
check(!readFileSync(store).includes(SECRET), "A secret was stored.");
console.log(`"${SECRET}" is nowhere in the store's bytes.`);

step("It verifies");
check(sealtrail("verify") === 0, "The trail did not verify.");

step("In a copy, a payout is put down to another user");
const copy = join(folder, "edited");
mkdirSync(copy);
for (const file of ["audit.db", "secret.key"]) copyFileSync(join(folder, file), join(copy, file));
blameAnotherUser(join(copy, "audit.db"));
check(sealtrail("verify", "--db", relative(".", join(copy, "audit.db"))) === 1, "The edit was not caught.");

step("Open the trail in the viewer");
// In the checkout, `npx sealtrail` would first build the whole package again.
console.log(`node ${relative(".", command)} view --db ${relative(".", store)}`);

step("Start an app whose customers each have an audit log, with a month of sample records");
console.log(`node ${relative(".", join(import.meta.dirname, "saas/main.js"))}`);

import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { listen } from "../loopback.ts";
import { POSTGRES_URL } from "./place.ts";

function binDir(): string {
  const { stdout, status } = spawnSync("pg_config", ["--bindir"], { encoding: "utf8" });
  if (status !== 0) throw new Error(`pg_config was not found. Install PostgreSQL, or set ${POSTGRES_URL}.`);
  return stdout.trim();
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const name = spawnSync("id", ["postgres"]).status === 0 ? "postgres" : "nobody";
  const id = (flag: string): number => Number(execFileSync("id", [flag, name], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

async function freePort(): Promise<number> {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}

/** Starts a cluster with PostgreSQL's default durability, gone when this process ends. Gives its URL. */
export async function startCluster(parent: string): Promise<string> {
  const bin = binDir();
  const user = unprivilegedUser();
  const dir = mkdtempSync(join(parent, "sealtrail-bench-pg-"));
  if (user) chownSync(dir, user.uid, user.gid);
  const run = (program: string, ...args: string[]): void =>
    void execFileSync(join(bin, program), ["-D", "data", ...args], { ...user, cwd: dir, stdio: "pipe" });
  let started = false;
  process.on("exit", () => {
    if (started) run("pg_ctl", "-m", "immediate", "stop");
    rmSync(dir, { recursive: true });
  });

  const password = randomBytes(16).toString("hex");
  writeFileSync(join(dir, "password"), password);
  run("initdb", "-U", "bench", "-A", "scram-sha-256", "--pwfile=password", "-E", "UTF8", "--no-locale", "-N");
  const port = await freePort();
  run("pg_ctl", "-l", "log", "-o", `-h 127.0.0.1 -p ${port} -k ''`, "start");
  started = true;
  return `postgres://bench:${password}@127.0.0.1:${port}/postgres`;
}

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { buildProgram, startProgram } from "../support/child.ts";
import { scratchFolder } from "../support/scratch.ts";

const SOURCE = `
  import { rmSync, writeFileSync } from "node:fs";
  import express from "express";
  import { auditExpress, auditGate } from "sealtrail/express";

  const workers = [];
  process.on("worker", (worker) => workers.push(worker));
  const filler = process.env.SEALTRAIL_DIR + "/filler";
  const fillDisk = () => { try { writeFileSync(filler, Buffer.alloc(16 << 20)); } catch {} };
  const realNow = Date.now;
  const audit = auditExpress({ gate: { timeoutMs: 1000 } });
  const { service } = audit;
  let dispatched = 0;
  const controls = {
    state: () => ({ ...service.health(), dispatched }),
    flush: () => service.flush(),
    verify: () => service.verifyChainIntegrity(),
    paths: async () => (await service.query({ route: "/read/:n" })).records.map(({ path }) => path).sort(),
    fillDisk,
    freeDisk: () => rmSync(filler),
    crashWorker: () => void workers[0].terminate(),
    stepBack: () => { Date.now = () => realNow() - 3_600_000; },
  };

  const app = express();
  app.get("/control/:name", async (req, res) => res.json((await controls[req.params.name]()) ?? null));
  app.use(audit, (req, res, next) => { req.user = { id: "u_1" }; next(); });
  app.get("/read/:n", (req, res) => res.send("read"));
  app.post("/write", auditGate(), (req, res) => res.send(String(++dispatched)));
  const server = app.listen(0, "127.0.0.1", () => console.log(server.address().port));
`;

const program = await buildProgram(SOURCE);

/** Root ignores permissions unless it gives up the right to. */
export const OBEYING_PERMISSIONS =
  process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] : [];

/** Gives the app a 4 MiB disk of its own at SEALTRAIL_DIR. */
export const ON_A_SMALL_DISK = [
  "unshare",
  "-rm",
  "sh",
  "-c",
  'mount -t tmpfs -o size=4m none "$SEALTRAIL_DIR" && exec "$@"',
  "sh",
];

export function requireWrapper(wrapper, context) {
  const [command, ...args] = [...wrapper, "true"];
  if (spawnSync(command, args, { env: { ...process.env, SEALTRAIL_DIR: scratchFolder() } }).status === 0)
    return;
  const missing = `${command} does not work here`;
  if (process.env.SEALTRAIL_TEST_NO_SKIP) throw new Error(missing);
  context.skip(missing);
}

/** An app on the default store, with one observed and one gated route. */
export async function startApp({ folder = scratchFolder(), env, wrapper } = {}) {
  const running = startProgram(program, { wrapper, env: { SEALTRAIL_DIR: folder, ...env } });
  const origin = `http://127.0.0.1:${await running.nextLine()}`;
  const control = async (name) => (await fetch(`${origin}/control/${name}`)).json();
  const logged = (words) => running.output.stderr.split("\n").filter((line) => words.test(line));
  let reads = 0;

  async function read() {
    const response = await fetch(`${origin}/read/${++reads}`);
    expect([response.status, await response.text()]).toEqual([200, "read"]);
  }

  async function write() {
    const response = await fetch(`${origin}/write`, { method: "POST" });
    return `${response.status} ${response.headers.get("audit-status")}`;
  }

  return {
    folder,
    path: join(folder, "audit.db"),
    control,
    logged,
    read,
    write,

    async stop() {
      running.child.kill("SIGTERM");
      await running.ended;
    },

    /** Requests are answered, the gate refuses, and the cause is in the log once and in `health()`. */
    async expectFault(reason, words) {
      const { dispatched } = await control("state");
      await read();
      expect(await write()).toBe("503 unavailable");
      await vi.waitFor(async () => expect((await control("state")).error?.reason).toBe(reason), 10_000);
      await read();
      expect(await write()).toBe("503 unavailable");
      expect(await control("state")).toMatchObject({
        ok: false,
        dispatched,
        error: { message: expect.stringMatching(words) },
      });
      expect(logged(words)).toHaveLength(1);
    },

    /** Without a restart, the gate admits again and every request made meanwhile is stored once. */
    async expectRecovery({ earlier = [] } = {}) {
      await vi.waitFor(async () => expect(await write()).toBe("200 complete"), 10_000);
      const made = Array.from({ length: reads }, (_, index) => `/read/${index + 1}`);
      expect(await control("paths")).toEqual([...earlier, ...made].sort());
      expect(await control("state")).toMatchObject({ ok: true, dropped: 0 });
      expect((await control("verify")).problems).toEqual([]);
    },
  };
}
